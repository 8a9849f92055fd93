package steward.app.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A command with its whole environment. It inherits nothing, so no part sees the owner's keys or PGPORT. */
record Program(List<String> command, Map<String, String> environment, Path folder) {
    record Result(boolean succeeded, String output) {}

    static Program of(List<String> command) {
        return new Program(command, Map.of("PATH", "/usr/bin:/bin", "LC_ALL", "C"), Path.of("/"));
    }

    Program in(Path otherFolder) {
        return new Program(command, environment, otherFolder);
    }

    Program with(Map<String, String> otherEnvironment) {
        return new Program(command, otherEnvironment, folder);
    }

    ProcessBuilder builder() {
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    Result attempt() {
        return attempt("");
    }

    private Result attempt(String input) {
        try {
            var process = builder().start();
            try (var stdin = process.outputWriter(UTF_8)) {
                stdin.write(input);
            }
            var output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue() == 0, output.strip());
        } catch (IOException e) {
            throw new StackFailure("Could not run " + command.getFirst() + ".", e);
        }
    }

    /** @param purpose completes "Could not ..." */
    String run(String purpose) {
        return run(purpose, "");
    }

    String run(String purpose, String input) {
        var result = attempt(input);
        if (!result.succeeded()) {
            throw new StackFailure("Could not " + purpose + ":\n" + result.output());
        }
        return result.output();
    }
}
