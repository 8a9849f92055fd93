package steward.features.brand;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.people.Directory;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.people.QuietHours;
import steward.domain.people.Workspace;
import steward.features.records.Author;
import steward.features.records.Records;
import steward.features.records.Storage;
import steward.features.records.Stored;
import steward.features.snapshot.Section;

/** The one brand context of a business. */
@Operations
@Order(10)
public final class Brands extends Records<Brand> implements Section {
    /** The brand together with what the workspace holds of it. Until the first edit, it is blank and at version 1. */
    public record Context(
            String name,
            ZoneId timeZone,
            @Nullable QuietHours quietHours,
            @JsonUnwrapped Brand brand,
            int version) {}

    private final Directory directory;

    Brands(Storage storage, Directory directory) {
        super(Brand.class, storage);
        this.directory = directory;
    }

    public Context context() {
        Workspace workspace = directory.workspace();
        Optional<Stored<Brand>> stored = stored();
        return new Context(
                workspace.name(),
                workspace.timeZone(),
                workspace.quietHours(),
                stored.map(Stored::fields).orElseGet(this::blank),
                stored.map(Stored::version).orElse(1));
    }

    @Operation(
            name = "get_brand",
            effect = Effect.READ,
            route = "GET /brand",
            description = "Read the brand context: the owner, offer, ideal customer, voice and working style.")
    Context read(NoInput none) {
        return context();
    }

    @Operation(
            name = "list_brand_versions",
            effect = Effect.READ,
            route = "GET /brand/versions",
            description = "List the versions of the brand context, newest first.")
    Page<Stored<Brand>> history(Listing.All all) {
        return stored().map(brand -> versions(brand.id(), all)).orElse(new Page<>(List.of(), null));
    }

    Context change(Author author, Function<Stored<Brand>, Brand> change) {
        return db.transaction(() -> {
            update(createOnce("brand", blank(), Author.STEWARD).id(), author, change);
            return context();
        });
    }

    @Override
    protected Brand settle(Brand wanted, @Nullable Stored<Brand> before, Author author) {
        return valid(wanted);
    }

    static Brand valid(Brand brand) {
        if (Currency.getAvailableCurrencies().stream()
                .noneMatch(known -> known.getCurrencyCode().equals(brand.currency()))) {
            throw Refusal.invalid("currency", "must be an ISO 4217 code, such as USD or EUR.");
        }
        return brand;
    }

    @Override
    public String title() {
        return "Business";
    }

    @Override
    public List<String> lines(LocalDate today) {
        return stored().map(Stored::fields).stream()
                .flatMap(brand -> Stream.of(
                        line("Owner", brand.ownerName()),
                        line("Offer", brand.offer()),
                        line("Ideal customer", brand.idealCustomer()),
                        line("Current focus", brand.currentFocus())))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Stored<Brand>> stored() {
        return where("true").stream().findFirst();
    }

    private static Optional<String> line(String label, @Nullable String value) {
        return Optional.ofNullable(value).filter(text -> !text.isBlank()).map(text -> label + ": " + text);
    }
}
