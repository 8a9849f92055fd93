package steward.app.cli.client;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;

/** Tells what happens in a mission as it happens, each thing once, and carries on across a restart of the server. */
public final class MissionFeed {
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final Api api;
    private final String id;
    private final Terminal terminal;
    private final Style style;
    private final Set<Object> told = new HashSet<>();

    /** A mission at one moment. The lists are oldest first. */
    public record Snapshot(Mission mission, List<Run> runs, List<Approval> pending, List<Mission.Report> reports) {
        /** Its status changes a moment before its last report is written. */
        public boolean over() {
            return reports.stream().anyMatch(report -> report.kind().equals("final"));
        }

        /** Whether the latest work cycle ended in an error. */
        public boolean leadFailed() {
            return runs.reversed().stream()
                    .filter(run -> run.parentId() == null)
                    .limit(1)
                    .anyMatch(run -> run.status().equals("failed"));
        }
    }

    record Event(String event, JsonNode data) {}

    public enum Style {
        /** One {@link Event} a line. */
        JSON,
        WORDS,
        /** Each card also says which commands decide it. */
        WORDS_WITH_COMMANDS
    }

    public MissionFeed(Api api, String id, Terminal terminal, Style style) {
        this.api = api;
        this.id = id;
        this.terminal = terminal;
        this.style = style;
    }

    public Snapshot until(Predicate<Snapshot> done) {
        boolean reachable = true;
        while (true) {
            try {
                var now = look();
                reachable = true;
                if (done.test(now)) {
                    return now;
                }
            } catch (ApiFailure failure) {
                if (!failure.isPassing()) {
                    throw failure;
                }
                if (reachable) {
                    terminal.warn("Steward does not answer. Waiting for it to come back; nothing is lost.");
                }
                reachable = false;
            }
            Uninterruptibles.sleepUninterruptibly(INTERVAL);
        }
    }

    /** Tells what is new. Effects are fetched before their causes and told after them, so the order is never odd. */
    public Snapshot look() {
        var reports = list("/missions/%s/reports");
        var approvals = list("/approvals?status=pending&mission_id=%s");
        var questions = list("/questions?status=pending&mission_id=%s");
        var runs = list("/runs?mission_id=%s");
        var mission = api.get(Api.path("/missions/%s", id));
        var now = new Snapshot(
                tell(
                                "mission",
                                List.of(mission),
                                Mission.class,
                                m -> Arrays.asList(m.status(), m.plan(), m.lacks()),
                                this::plan)
                        .getFirst(),
                tell("run", runs, Run.class, run -> List.of(run.id(), run.ended()), this::progress),
                tell("approval", approvals, Approval.class, Approval::id, this::card),
                tell(
                        "report",
                        reports,
                        Mission.Report.class,
                        Mission.Report::id,
                        report -> terminal.quote("Report", report.text())));
        tell("question", questions, Question.class, Question::id, question -> question.showOn(terminal));
        return now;
    }

    private List<JsonNode> list(String template) {
        return api.all(Api.path(template, id)).reversed();
    }

    private <T> List<T> tell(
            String event, List<JsonNode> items, Class<T> type, Function<T, Object> identity, Consumer<T> inWords) {
        var values = new ArrayList<T>();
        for (var item : items) {
            var value = Json.convert(item, type);
            values.add(value);
            if (told.add(List.of(event, identity.apply(value)))) {
                if (style == Style.JSON) {
                    terminal.json(new Event(event, item));
                } else {
                    inWords.accept(value);
                }
            }
        }
        return values;
    }

    private void plan(Mission mission) {
        if (mission.plan() != null && told.add(mission.plan())) {
            mission.showPlanOn(terminal);
        }
        mission.lacks().stream().filter(told::add).forEach(lack -> terminal.quote("Lacks", lack));
    }

    private void progress(Run run) {
        if (told.add(run.id())) {
            terminal.quote(
                    run.agent() + " starts", run.parentId() == null ? "a work cycle" : Terminal.brief(run.input()));
        }
        if (run.ended()) {
            var result = requireNonNullElse(run.error(), Terminal.brief(requireNonNullElse(run.output(), "")));
            terminal.quote(run.agent() + " " + run.status(), result);
        }
    }

    private void card(Approval approval) {
        terminal.say("");
        approval.showOn(terminal);
        if (style == Style.WORDS_WITH_COMMANDS) {
            terminal.say(approval.howToDecide());
        }
    }
}
