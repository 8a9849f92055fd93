package steward.api.chat;

import java.util.Base64;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import steward.dispatch.Caller;
import steward.domain.FileData;
import steward.domain.FileId;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.features.files.StoredFiles;
import tools.jackson.databind.JsonNode;

/** The files of a UI message: sent inside it, or uploaded before. No other address is fetched. */
@Component
public final class FileParts {
    private static final Pattern UPLOADED = Pattern.compile(
            "(?:https?://[^/]+)?/api/v1/files/(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})/content");
    private static final Pattern INLINE = Pattern.compile("data:([^,]{0,200});base64,");

    private final StoredFiles files;

    FileParts(StoredFiles files) {
        this.files = files;
    }

    public FileId store(JsonNode part, Caller.Person person) {
        String url = ChatRequest.text(part, "url");
        String name = part.path("filename").asString("");
        Matcher inline = INLINE.matcher(url);
        Matcher uploaded = UPLOADED.matcher(url);
        if (uploaded.matches()) {
            return new FileId(UUID.fromString(uploaded.group(1)));
        }
        try {
            if (inline.lookingAt()) {
                byte[] content = Base64.getDecoder().decode(url.substring(inline.end()));
                return files.attach(
                                new FileData(name, part.path("mediaType").asString(inline.group(1)), content), person)
                        .id();
            }
        } catch (IllegalArgumentException _) {
            // Refused below, as any other address is.
        }
        throw Refusal.invalid(
                "url",
                "the file '" + Texts.shorten(name, 80)
                        + "' must be a Base64 data: URL, or the /api/v1/files/ID/content of an upload.");
    }
}
