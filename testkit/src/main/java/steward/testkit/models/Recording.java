package steward.testkit.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static steward.testkit.models.Dialect.require;

import java.net.URI;
import steward.testkit.Form;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Transcription, as OpenAI and Gemini offer it. A recording here is Ogg's mark followed by the words. */
public final class Recording {
    public static final int SECONDS = 3;
    private static final String OGG = "OggS";

    private Recording() {}

    public static byte[] of(String words) {
        return (OGG + words).getBytes(UTF_8);
    }

    static boolean isAskedFor(WireFormat format, URI path) {
        return (format == WireFormat.OPENAI && path.getPath().equals("/v1/audio/transcriptions"))
                || (format == WireFormat.GEMINI && path.getPath().endsWith(":generateContent"));
    }

    static JsonNode transcribe(WireFormat format, byte[] body) {
        ObjectNode reply = Dialect.object();
        if (format == WireFormat.OPENAI) {
            Form form = Form.read(body);
            require(form.text("model").matches("whisper-1|.*-transcribe"), "This model does not transcribe.");
            require(
                    form.part("file").filename().matches(".+\\.(flac|m4a|mp3|mp4|mpeg|mpga|oga|ogg|wav|webm)"),
                    "Invalid file format.");
            reply.put("text", words(form.part("file").content()));
            reply.putObject("usage").put("type", "duration").put("seconds", SECONDS);
        } else {
            JsonNode sound = Dialect.JSON.readTree(body).findPath("inlineData");
            require(Dialect.text(sound, "mimeType").startsWith("audio/"), "Unsupported MIME type.");
            reply.putArray("candidates")
                    .addObject()
                    .put("finishReason", "STOP")
                    .putObject("content")
                    .putArray("parts")
                    .addObject()
                    .put("text", words(sound.path("data").binaryValue()));
            reply.putObject("usageMetadata")
                    .put("promptTokenCount", 32 * SECONDS)
                    .put("candidatesTokenCount", 10);
        }
        return reply;
    }

    private static String words(byte[] recording) {
        String text = new String(recording, UTF_8);
        require(text.startsWith(OGG), "The audio file could not be decoded.");
        return text.substring(OGG.length());
    }
}
