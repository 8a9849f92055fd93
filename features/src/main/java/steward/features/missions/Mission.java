package steward.features.missions;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.Effect;
import steward.domain.MissionId;
import steward.domain.PersonId;
import steward.domain.Role;
import steward.domain.WorkspaceId;
import steward.domain.mission.Ending;
import steward.domain.mission.Progress;
import steward.domain.mission.Target;

/**
 * A row of {@code missions}.
 *
 * @param ownersTargets whether the owner set the targets, which the lead then cannot change
 * @param claimedComplete the lead's reason for calling the goal met
 */
record Mission(
        WorkspaceId workspaceId,
        MissionId id,
        String goal,
        String lead,
        Duration cadence,
        Effect allow,
        boolean rehearsal,
        PersonId personId,
        Role role,
        @Nullable String plan,
        List<Tracked> targets,
        boolean ownersTargets,
        @Nullable String claimedComplete,
        @Nullable Ending ending,
        Instant startedAt,
        Instant endsAt,
        @Nullable Instant endedAt) {

    /** @param reported the lead's figure, for a target that records cannot count */
    record Tracked(Target target, @Nullable Long reported) {}

    long days() {
        return Duration.between(startedAt, endsAt).toDays();
    }

    long dayAt(Instant now) {
        return Math.clamp(Duration.between(startedAt, now).toDays() + 1, 1, days());
    }

    /** The lead's word can end a mission only once every counted target is met. */
    boolean goalMet(List<Progress> progress) {
        return claimedComplete != null
                ? unmetCounted(progress).isEmpty()
                : !progress.isEmpty() && progress.stream().allMatch(Progress::met);
    }

    static List<Progress> unmetCounted(List<Progress> progress) {
        return progress.stream()
                .filter(each -> each.measure() != Target.Measure.REPORTED && !each.met())
                .toList();
    }
}
