package steward.features.missions;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.domain.MissionId;
import steward.domain.mission.MissionState.ReportKind;

/**
 * @param summary the lead's own words, which nothing has checked
 * @param text the whole report, as it is sent to people
 */
record Report(
        UUID id,
        MissionId missionId,
        int cycle,
        ReportKind kind,
        Figures figures,
        @Nullable String summary,
        String text,
        Instant createdAt) {}
