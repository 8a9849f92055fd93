package steward.features.graph;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.features.records.Author;

/**
 * The framework that every business's graph begins with: definitions, and no figures. It is installed when the graph is
 * first used, as indexing it loads the embedding model, which a server that never searches should not pay for.
 */
@Component
final class StarterFramework {
    private static final String CANVAS = "Business Model Canvas";
    private static final String REVENUE = "Revenue Streams";
    private static final String OKR = "OKR Template";
    private static final String WBR = "WBR Scorecard";

    private static final List<Entity> BLOCKS = List.of(
            entity(
                    "Value Proposition",
                    "bmc_block",
                    "The problem that the business solves, and why customers choose it over the alternatives."),
            entity("Customer Segments", "bmc_block", "The groups of people or organisations that the business serves."),
            entity(REVENUE, "bmc_block", "What each segment pays for, and how: once, by use or by subscription."),
            entity("Cost Structure", "bmc_block", "The fixed and variable costs of making and delivering the offer."));

    private static final List<Entity> OTHERS = List.of(
            entity(CANVAS, "framework", "A one-page account of how a business creates, delivers and earns from value."),
            entity(
                    "ARR",
                    "metric",
                    "The yearly value of all current subscriptions, without one-off sales.",
                    "Annual Recurring Revenue"),
            entity(
                    "CAC",
                    "metric",
                    "A period's sales and marketing spend, divided by the customers won in it.",
                    "Customer Acquisition Cost"),
            entity(
                    "LTV",
                    "metric",
                    "The gross profit expected from a customer for as long as they stay.",
                    "Customer Lifetime Value"),
            entity(
                    "NRR",
                    "metric",
                    "What last year's customers pay now, after upgrades, downgrades and churn, as a share of what they paid then.",
                    "Net Revenue Retention"),
            entity(
                    OKR,
                    "template",
                    "One objective for the quarter, with 3 to 5 measurable results.",
                    "Objectives and Key Results"),
            entity(
                    WBR,
                    "template",
                    "A weekly review in five parts: revenue against plan, pipeline, retention, incidents and cash runway.",
                    "Weekly Business Review"));

    private final Database db;
    private final Entities entities;
    private final Relations relations;

    StarterFramework(Database db, Entities entities, Relations relations) {
        this.db = db;
        this.entities = entities;
        this.relations = relations;
    }

    /** Once for a business, so that what its owner edits or deletes stays so. */
    void install() {
        if (db.exists("select from starter_installs")) {
            return;
        }
        db.atomically(() -> {
            if (db.update("insert into starter_installs default values on conflict do nothing") == 1) {
                Stream.concat(OTHERS.stream(), BLOCKS.stream())
                        .forEach(entity -> entities.save(entity, Author.STEWARD));
                BLOCKS.forEach(block -> relate(CANVAS, "contains_component", block.name(), 1.0));
                relate("CAC", "feeds_into", "LTV", 0.9);
                relate("NRR", "drives_growth", "ARR", 0.95);
                relate(REVENUE, "monetizes", "ARR", 1.0);
                relate(CANVAS, "guides_planning", OKR, 0.8);
                relate(CANVAS, "tracks_execution", WBR, 0.8);
            }
        });
    }

    private void relate(String from, String type, String to, double weight) {
        relations.save(new Relations.Given(from, type, to, weight, null), Author.STEWARD);
    }

    private static Entity entity(String name, String type, String summary, String... aliases) {
        return new Entity(name, type, summary, List.of("starter"), List.of(aliases));
    }
}
