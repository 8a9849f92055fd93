package steward.features.documents;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Ids;
import steward.dispatch.catalog.Action;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.approval.Preview;
import steward.features.documents.SiteImports.SiteImport;

@Operations
final class SiteOperations {
    private static final int PAGES = 50;

    record Site(
            @NotBlank @Size(max = 2000) String url,

            @Describe("50 by default; 1 reads only this address.") @Min(1) @Max(1000) @Nullable
            Integer maxPages) {
        int pages() {
            return Objects.requireNonNullElse(maxPages, PAGES);
        }
    }

    record One(UUID id) {}

    private final SiteImports imports;

    SiteOperations(SiteImports imports) {
        this.imports = imports;
    }

    @Operation(
            name = "import_site",
            effect = Effect.WRITE,
            route = "POST /site-imports",
            followWith = "get_site_import",
            description = "Read a web site into the business's documents, replacing the pages that were read before.")
    SiteImport start(Site site, Caller.Person person) {
        return imports.start(Ids.next(), Addresses.given(site.url()), site.pages());
    }

    /** External, because an address that a model wrote can carry anything that the model has seen to whoever serves it. */
    @Operation(
            name = "learn_site",
            effect = Effect.EXTERNAL,
            description =
                    "Start reading a web site into the business's documents, once a person has approved its address.")
    Action<SiteImport> propose(Site site) {
        URI url = Addresses.given(site.url());
        return new Action<>(
                new Preview(
                        "Read a web site into the documents",
                        List.of(
                                new Preview.Field("Address", url.toString()),
                                new Preview.Field("Pages at most", String.valueOf(site.pages())))),
                Action.Recovery.KEYED,
                key -> imports.start(key, url, site.pages()));
    }

    @Operation(
            name = "get_site_import",
            effect = Effect.READ,
            route = "GET /site-imports/{id}",
            description = "See how far the reading of a site has come, and which pages it skipped.")
    SiteImport get(One one) {
        return imports.get(one.id());
    }

    @Operation(
            name = "list_site_imports",
            effect = Effect.READ,
            route = "GET /site-imports",
            description = "List the imports of sites, newest first.")
    Page<SiteImport> list(Listing.All all, Caller.Person person) {
        return imports.list(all);
    }

    @Operation(
            name = "cancel_site_import",
            effect = Effect.WRITE,
            route = "POST /site-imports/{id}/cancel",
            description = "Stop reading a site. The pages that were read stay.")
    SiteImport cancel(One one, Caller.Person person) {
        imports.end(one.id(), "Cancelled by a person.");
        return imports.get(one.id());
    }
}
