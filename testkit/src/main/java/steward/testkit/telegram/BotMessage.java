package steward.testkit.telegram;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * A message from the bot as it looked when it was read.
 *
 * @param markup the text as it was sent, with its tags
 * @param keyboard each button's label and callback data
 */
public record BotMessage(
        long id,
        String text,
        String markup,
        Map<String, String> keyboard,
        boolean asksForReply,
        boolean silent,
        boolean linkPreviews) {
    public List<String> buttons() {
        return List.copyOf(keyboard.keySet());
    }

    static BotMessage of(long id, JsonNode request) {
        JsonNode markup = request.path("reply_markup");
        return new BotMessage(
                id,
                textOf(request),
                request.path("text").asString(""),
                keyboardOf(markup),
                markup.path("force_reply").asBoolean(false),
                request.path("disable_notification").asBoolean(false),
                !request.path("link_preview_options").path("is_disabled").asBoolean(false));
    }

    private static String textOf(JsonNode request) {
        String raw = request.path("text").asString("");
        if (!UTF_8.newEncoder().canEncode(raw)) {
            throw ApiError.badRequest("text must be encoded in UTF-8");
        }
        if (raw.getBytes(UTF_8).length > 32_768) {
            throw ApiError.badRequest("text is too long");
        }
        String text = switch (request.path("parse_mode").asString("")) {
            case "" -> raw.strip();
            case "HTML" -> Html.text(raw).strip();
            default -> throw ApiError.badRequest("unsupported parse_mode");
        };
        if (text.isEmpty()) {
            throw ApiError.badRequest("message text is empty");
        }
        if (text.codePointCount(0, text.length()) > 4096) {
            throw ApiError.badRequest("message is too long");
        }
        return text;
    }

    private static Map<String, String> keyboardOf(JsonNode markup) {
        var keyboard = new LinkedHashMap<String, String>();
        for (JsonNode row : markup.path("inline_keyboard")) {
            for (JsonNode button : row) {
                String label = button.path("text").asString("");
                if (label.isBlank() || !button.has("callback_data")) {
                    throw ApiError.badRequest(
                            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard");
                }
                String data = button.path("callback_data").asString();
                if (data.isEmpty() || data.getBytes(UTF_8).length > 64) {
                    throw ApiError.badRequest("BUTTON_DATA_INVALID");
                }
                keyboard.put(label, data);
            }
        }
        if (keyboard.size() > 100) {
            throw ApiError.badRequest("reply markup is too long");
        }
        return Collections.unmodifiableMap(keyboard);
    }
}
