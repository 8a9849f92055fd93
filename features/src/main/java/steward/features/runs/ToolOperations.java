package steward.features.runs;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import jakarta.validation.constraints.Size;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Capability;
import steward.dispatch.catalog.Catalog;
import steward.dispatch.catalog.NoInput;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.runs.Runs;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;
import steward.domain.Role;
import steward.domain.Texts;
import steward.domain.run.Prefix;
import steward.domain.run.ToolNames;
import tools.jackson.databind.node.ObjectNode;

/** How agents and people find tools. */
@Operations
final class ToolOperations {
    private static final int FOUND = 5;
    private static final Splitter WORDS = Splitter.onPattern("[^\\p{L}\\p{N}]+").omitEmptyStrings();

    record Query(
            @Describe("What you need to do.") @Size(max = 500)
            String query) {}

    record Call(String name, @Nullable ObjectNode arguments) {}

    record Tool(String name, String description, Effect effect, ObjectNode schema) {
        static Tool of(Capability capability) {
            return new Tool(
                    capability.name(),
                    capability.description(),
                    capability.effect(),
                    capability.input().json());
        }
    }

    private final Catalog catalog;
    private final Runs runs;

    ToolOperations(Catalog catalog, Runs runs) {
        this.catalog = catalog;
        this.runs = runs;
    }

    @Operation(
            name = "list_tools",
            effect = Effect.READ,
            route = "GET /tools",
            description = "List the tools that an agent can be granted, by name.")
    Page<Tool> list(Listing.All all, Caller.Person person) {
        int limit = Listing.limit(all);
        String after = requireNonNullElse(all.cursor(), "");
        return Listing.cut(
                        catalog.tools().stream()
                                .filter(tool -> tool.name().compareTo(after) > 0)
                                .sorted(Comparator.comparing(Capability::name))
                                .toList(),
                        limit,
                        Capability::name)
                .map(Tool::of);
    }

    @Operation(
            name = ToolNames.FIND_TOOLS,
            effect = Effect.READ,
            role = Role.GUEST,
            description = "Find more of your tools. Use one with call_tool.")
    List<Tool> find(Query query, Caller.Agent caller) {
        Prefix prefix = runs.prefixOf(caller.run().id());
        List<String> words = WORDS.splitToList(query.query().toLowerCase(Locale.ROOT));
        return catalog.tools().stream()
                .filter(tool -> prefix.reaches(tool.name()) && tool.usableIn(caller.run()))
                .sorted(Comparator.comparingLong(
                        tool -> -(2 * hits(tool.name(), words) + hits(tool.description(), words))))
                .limit(FOUND)
                .map(Tool::of)
                .toList();
    }

    /** The dispatcher unwraps this call before its checks, so only a wrapper inside a wrapper arrives here. */
    @SuppressWarnings("DoNotCallSuggester")
    @Operation(
            name = ToolNames.CALL_TOOL,
            effect = Effect.READ,
            role = Role.GUEST,
            description = "Call a tool that find_tools returned.")
    NoInput call(Call call, Caller.Agent caller) {
        throw Refusal.invalid(
                "name", "call_tool cannot call itself. Name " + Texts.shorten(call.name(), 80) + " directly.");
    }

    private static long hits(String text, List<String> words) {
        return words.stream().filter(text.toLowerCase(Locale.ROOT)::contains).count();
    }
}
