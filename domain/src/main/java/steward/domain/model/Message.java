package steward.domain.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One entry of a conversation, in no provider's format. Stored in the journal, so field names are a stored format. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Message {
    default String words() {
        return switch (this) {
            case Said said -> said.text();
            case Reply reply -> reply.text();
            case Result result -> result.content();
        };
    }
    /** Spoken in the user's role: the task, or a note from Steward. */
    @JsonTypeName("said")
    record Said(
            String text,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Picture> pictures) implements Message {
        public Said(String text, @Nullable List<Picture> pictures) {
            this.text = text;
            this.pictures = pictures == null ? List.of() : List.copyOf(pictures);
        }

        public Said(String text) {
            this(text, null);
        }
    }

    @JsonTypeName("reply")
    record Reply(
            String text, List<ToolCall> calls, @Nullable Signed signed) implements Message {
        /** Some providers send no call ids, or the same one twice. */
        public Reply withCallIds(int turn) {
            var seen = new HashSet<String>();
            List<ToolCall> named = IntStream.range(0, calls.size())
                    .mapToObj(index -> {
                        ToolCall call = calls.get(index);
                        return !call.id().isBlank() && seen.add(call.id())
                                ? call
                                : new ToolCall("call_" + turn + "_" + index, call.name(), call.arguments());
                    })
                    .toList();
            return new Reply(text, named, signed);
        }

        /** Signed reasoning is bound to the messages before it, so it goes once those change. */
        public Reply unsigned() {
            return new Reply(text, calls, null);
        }
    }

    @JsonTypeName("result")
    record Result(String callId, String tool, String content, boolean failed) implements Message {}

    /** Reasoning and signatures that go back unchanged, and only to their issuer. */
    record Signed(String issuer, String opaque) {}
}
