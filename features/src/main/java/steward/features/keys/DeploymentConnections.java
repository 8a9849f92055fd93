package steward.features.keys;

import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import steward.dispatch.people.Directory;
import steward.dispatch.settings.Connections;
import steward.dispatch.settings.Settings;

/** Every workspace uses the deployment's model keys. Its mail account is for the operator's workspace alone. */
@Component
final class DeploymentConnections implements Connections {
    private final Settings settings;
    private final Directory directory;

    DeploymentConnections(Settings settings, Directory directory) {
        this.settings = settings;
        this.directory = directory;
    }

    @Override
    public Connection resolve(List<String> names) {
        boolean withheld = names.contains("SMTP_URL") && !directory.workspace().operator();
        return withheld ? new Connection(new Settings(Map.of()), false) : new Connection(settings, true);
    }
}
