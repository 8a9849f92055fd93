package steward.app.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import steward.app.cli.client.Api;
import steward.app.cli.client.ChatReply;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.domain.FileData;
import steward.domain.Refusal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "ask", description = "Write to your staff, and see the reply as it comes.")
final class Ask extends ClientCommand {
    @Parameters(
            paramLabel = "TEXT",
            description =
                    "Your message. A lone - stands for standard input, which is also read when nothing else is given.")
    List<String> words = new ArrayList<>();

    @Option(
            names = {"-a", "--agent"},
            description = "Who answers. By default the front door picks.")
    @Nullable
    String agent;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Attach a document, an image or a recording. May be repeated.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--chat", paramLabel = "NAME", description = "The chat to write in. A new name opens one.")
    @Nullable
    String chat;

    @Option(
            names = {"-c", "--continue"},
            description = "Write in your latest chat.")
    boolean latest;

    @Option(
            names = "--follow",
            description = "Write nothing, and show the rest of the chat's reply, as after an approval.")
    boolean follow;

    @Option(names = "--stop", description = "Stop the chat's reply.")
    boolean stop;

    @Override
    boolean run() {
        if ((follow || stop) && !(words.isEmpty() && files.isEmpty())) {
            throw mistake("--follow and --stop take no message.");
        }
        if (stop) {
            return show(
                    api().post("/chat/stop", Map.of("id", chatName())),
                    JsonNode.class,
                    reply -> terminal().say(reply.path("stopped").asBoolean() ? "Stopped." : "Nothing was at work."));
        }
        ObjectNode request = follow ? null : request();
        String name = chatName();
        var reply = new ChatReply(name, json() ? null : terminal());
        api().stream(
                request == null ? Api.path("/chat/%s/stream", name) : "/chat",
                request == null ? null : request.put("id", name),
                reply::hear);
        ChatReply.Outcome outcome = reply.end(api());
        if (json()) {
            terminal().json(outcome);
        }
        return outcome.error() == null;
    }

    private String chatName() {
        if (chat != null) {
            return chat;
        }
        if (!(latest || follow || stop)) {
            return Ids.next().toString();
        }
        JsonNode newest = api().get("/chats?limit=1").at("/items/0/id");
        if (newest.isMissingNode()) {
            throw mistake("You have no chat yet. Start one with `steward ask TEXT`.");
        }
        return newest.asString();
    }

    private ObjectNode request() {
        String text = (words.isEmpty() && files.isEmpty() ? List.of("-") : words)
                .stream()
                        .map(word -> word.equals("-") ? "\n" + terminal().readAll() + "\n" : word)
                        .collect(joining(" "))
                        .strip();
        if (text.isEmpty() && files.isEmpty()) {
            throw mistake("Give a message, such as `steward ask \"What is due this week?\"`.");
        }
        ObjectNode request = Json.object().put("agent", agent);
        ArrayNode parts = request.putArray("messages")
                .addObject()
                .put("id", Ids.next().toString())
                .put("role", "user")
                .putArray("parts");
        parts.addObject().put("type", "text").put("text", text);
        files.stream()
                .map(this::read)
                .forEach(file -> parts.addObject()
                        .put("type", "file")
                        .put("filename", file.name())
                        .put(
                                "url",
                                "data:" + file.mediaType() + ";base64,"
                                        + Base64.getEncoder().encodeToString(file.content())));
        return request;
    }

    private FileData read(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            return new FileData(path.toString(), null, in.readNBytes(FileData.MAX_BYTES + 1));
        } catch (IOException _) {
            throw mistake("'" + path + "' is not a file that can be read. Check its path.");
        } catch (Refusal tooLarge) {
            throw mistake(tooLarge.getMessage());
        }
    }
}
