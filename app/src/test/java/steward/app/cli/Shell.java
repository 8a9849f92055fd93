package steward.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import steward.app.cli.client.Terminal;
import steward.app.stack.Daemon;
import steward.app.stack.Deployment;
import steward.app.stack.Part;
import steward.app.stack.Ports;
import steward.dispatch.Json;
import steward.dispatch.settings.Settings;
import tools.jackson.databind.JsonNode;

/** An owner's shell: an environment with its own data folder and ports, in which commands are typed. */
public final class Shell {
    private final Map<String, String> environment = new HashMap<>();

    public record Result(int exit, String out, String err) {
        public String succeeded() {
            assertThat(exit).as(out + err).isZero();
            return out;
        }

        JsonNode json() {
            return Json.MAPPER.readTree(succeeded());
        }
    }

    public Shell(Path home) {
        export("STEWARD_HOME", home.toString());
        export("STEWARD_PORT", "" + Ports.free().app());
        export("STEWARD_CACHE", System.getenv().getOrDefault("STEWARD_CACHE", ""));
        export("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    }

    public void export(String name, String value) {
        environment.put(name, value);
    }

    int port() {
        return Integer.parseInt(environment.get("STEWARD_PORT"));
    }

    Daemon daemon(Part part) {
        return new Deployment(new Settings(environment), _ -> {}).daemon(part);
    }

    Result steward(String... arguments) {
        return typing("", arguments);
    }

    public Result typing(String input, String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int exit = new Cli(Map.copyOf(environment), new Terminal(new StringReader(input), out, err)).execute(arguments);
        return new Result(exit, out.toString(), err.toString());
    }
}
