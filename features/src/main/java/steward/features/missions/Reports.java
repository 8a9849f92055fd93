package steward.features.missions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Clock;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.dispatch.db.Page;
import steward.dispatch.notices.Notices;
import steward.dispatch.runs.Run;
import steward.dispatch.runs.Runs;
import steward.domain.MissionId;
import steward.domain.Texts;
import steward.domain.mission.MissionState.Cycle;
import steward.domain.mission.MissionState.ReportKind;
import steward.domain.mission.Target;

/** Writes a mission's reports and sends them to the owners. */
@Component
final class Reports {
    private static final int GOAL_SHOWN = 300;

    private final Database db;
    private final Measurements measurements;
    private final Runs runs;
    private final Notices notices;
    private final Clock clock;

    Reports(Database db, Measurements measurements, Runs runs, Notices notices, Clock clock) {
        this.db = db;
        this.measurements = measurements;
        this.runs = runs;
        this.notices = notices;
        this.clock = clock;
    }

    /** Each kind is written once for a cycle, however often this is called. */
    void write(Mission mission, @Nullable Cycle cycle, ReportKind kind) {
        Instant now = clock.instant();
        Figures figures = measurements.figures(mission);
        Run lead = cycle == null ? null : runs.get(cycle.leadRunId());
        int number = cycle == null ? 0 : cycle.number();
        String title = title(mission, number, kind, now);
        String text = Stream.of(
                        "Goal: " + Texts.shorten(mission.goal(), GOAL_SHOWN),
                        figures.inWords(),
                        claim(mission, kind),
                        lead == null ? "" : account(lead))
                .filter(part -> !part.isEmpty())
                .collect(joining("\n\n"));
        db.update(
                "insert into reports (mission_id, id, cycle, kind, figures, summary, text, created_at) values (?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing",
                mission.id(),
                Ids.next(),
                number,
                kind,
                figures,
                lead == null ? null : lead.output(),
                title + "\n\n" + text,
                now);
        notices.post("report:" + mission.id() + ":" + number + ":" + Texts.word(kind), title, text, mission.id(), null);
    }

    Page<Report> list(MissionId mission, Listing.Paged paged) {
        return new Listing("select * from reports")
                .where("mission_id = ?", mission)
                .page(db, Report.class, paged, Report::id);
    }

    private static String title(Mission mission, int cycle, ReportKind kind, Instant now) {
        String day = "day " + mission.dayAt(now) + " of " + mission.days();
        return switch (kind) {
            case INTERIM -> "Mission report, " + day + ": cycle " + cycle + " is still at work";
            case CYCLE -> "Mission report, " + day + ": cycle " + cycle;
            case FINAL ->
                "Final report, " + day + ": "
                        + switch (requireNonNull(mission.ending())) {
                            case GOAL_MET -> "the goal is met" + caveat(mission);
                            case OUT_OF_TIME -> "time is up";
                            case CANCELLED -> "the mission was cancelled";
                        };
        };
    }

    private static String caveat(Mission mission) {
        if (mission.targets().isEmpty()
                || mission.targets().stream()
                        .anyMatch(tracked -> tracked.target().measure() == Target.Measure.REPORTED)) {
            return ", as reported by the agent";
        }
        return mission.ownersTargets() ? "" : ", by the targets that the lead set";
    }

    private static String claim(Mission mission, ReportKind kind) {
        return kind == ReportKind.FINAL && mission.claimedComplete() != null
                ? "Why it is complete, as reported by the agent:\n" + mission.claimedComplete()
                : "";
    }

    private static String account(Run lead) {
        return switch (lead.status()) {
            case COMPLETED -> "Reported by the agent " + lead.agent() + ":\n" + lead.output();
            case FAILED -> "The lead's run failed: " + lead.error();
            case CANCELLED -> "The lead's run was stopped before it answered.";
            case RUNNING, WAITING ->
                "The lead is " + (lead.waitingOn() == null ? "working." : "waiting on " + lead.waitingOn() + ".");
        };
    }
}
