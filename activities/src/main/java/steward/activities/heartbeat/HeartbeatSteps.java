package steward.activities.heartbeat;

import io.temporal.activity.Activity;
import java.util.concurrent.TimeUnit;
import org.springframework.context.annotation.Profile;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import steward.features.heartbeat.Presence;
import steward.features.heartbeat.Pulse;
import steward.workflows.HeartbeatActivities;

@Component
@Profile("worker")
final class HeartbeatSteps implements HeartbeatActivities {
    private final Pulse pulse;
    private final Presence presence;

    HeartbeatSteps(Pulse pulse, Presence presence) {
        this.pulse = pulse;
        this.presence = presence;
    }

    @Override
    public void beginHeartbeats() {
        pulse.beatEverywhere(workspace -> Activity.getExecutionContext().heartbeat(workspace.toString()));
    }

    @Scheduled(fixedDelay = Presence.RENEW_SECONDS, timeUnit = TimeUnit.SECONDS)
    void showPresence() {
        presence.announce();
    }
}
