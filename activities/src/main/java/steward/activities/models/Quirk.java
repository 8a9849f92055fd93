package steward.activities.models;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A demand that a server makes known only by refusing a request. The request is then sent again to suit it. */
enum Quirk {
    COMPLETION_TOKENS("(?s).*max_tokens.*max_completion_tokens.*"),
    NO_REASONING_WITH_TOOLS("(?s)(?=.*reasoning_effort).*tools.*"),
    NO_STREAM_OPTIONS("(?s).*stream_options.*"),
    SHORT_CALL_IDS("(?s).*(tool_calls\\S*\\.id|tool_call_id)\\W.{0,20}(too long|pattern).*");

    private final Pattern complaint;

    Quirk(String complaint) {
        this.complaint = Pattern.compile(complaint);
    }

    static List<Quirk> shownBy(String error) {
        return Stream.of(values())
                .filter(quirk -> quirk.complaint.matcher(error).matches())
                .toList();
    }
}
