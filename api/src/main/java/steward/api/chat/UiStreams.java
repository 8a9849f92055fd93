package steward.api.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import steward.dispatch.Caller;
import steward.dispatch.Json;
import steward.features.chat.Followers;
import steward.features.chat.Turn;
import steward.features.chat.TurnEvent;
import steward.features.chat.Turns;
import steward.features.chat.UiChunks;
import steward.features.chat.UiClient;
import tools.jackson.databind.JsonNode;

/** Follows a turn into a response, as server-sent events. A client that hangs up leaves the turn running. */
@Component
final class UiStreams {
    /** Nothing in the SDK's own requests says which version sent them. */
    static final String SDK_VERSION = "X-AI-SDK-Version";

    private static final Logger LOG = LoggerFactory.getLogger(UiStreams.class);

    private final Followers followers;
    private final Turns turns;

    UiStreams(Followers followers, Turns turns) {
        this.followers = followers;
        this.turns = turns;
    }

    /** @param known the parts of the reply that the client has already */
    ServerResponse stream(ServerRequest request, Caller.Person person, Turn turn, List<JsonNode> known) {
        String version = requireNonNullElse(request.headers().firstHeader(SDK_VERSION), "");
        var client = new UiClient(version.matches("([7-9]|[1-9]\\d)(\\..*)?"), known);
        return ServerResponse.ok()
                .contentType(MediaType.TEXT_EVENT_STREAM)
                .header("Cache-Control", "no-cache")
                .header("X-Vercel-AI-UI-Message-Stream", "v1")
                .header("X-Accel-Buffering", "no")
                .header(ChatRequest.CHAT_ID, turn.chat().key())
                .header(ChatRequest.THREAD_ID, turn.chat().id().toString())
                .header("X-Run-Id", turn.runId().toString())
                .build((_, response) -> {
                    write(response.getOutputStream(), person, turn, client);
                    return null;
                });
    }

    private void write(OutputStream out, Caller.Person person, Turn turn, UiClient client) {
        var chunks = new UiChunks(client, chunk -> send(out, "data: " + Json.write(chunk)));
        try {
            chunks.start(turn);
            TurnEvent.Ending ending = followers.follow(person, turn, event -> {
                if (event instanceof TurnEvent.Quiet) {
                    send(out, ": working");
                }
                chunks.accept(event);
            });
            // The last write comes first, as it may be the one to find that the client has gone.
            send(out, "data: [DONE]");
            if (!(ending instanceof TurnEvent.Waiting)) {
                turns.markSeen(person, turn);
            }
        } catch (UncheckedIOException _) {
            // The client has gone, and can resume.
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException fault) {
            // The client would take a stream that just ends for a whole answer.
            LOG.error("Streaming the reply {} failed", turn.id(), fault);
            chunks.accept(new TurnEvent.Failed("The stream broke off, but the reply goes on. Resume it."));
        }
    }

    private static void send(OutputStream out, String line) {
        try {
            out.write((line + "\n\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException gone) {
            throw new UncheckedIOException(gone);
        }
    }
}
