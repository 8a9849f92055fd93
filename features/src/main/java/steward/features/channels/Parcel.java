package steward.features.channels;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import steward.dispatch.channels.Post;
import steward.domain.FileId;
import steward.domain.Id;
import steward.domain.Texts;
import steward.features.files.StoredFile;

/**
 * A message of any length. Its footer and buttons go on the last part.
 *
 * @param key a parcel with the same key reaches an address only once, and must have the same text
 * @param about the approval or notice
 * @param file one to send, with the post as its caption
 */
public record Parcel(
        String key,
        Purpose purpose,
        @Nullable UUID about,
        Post post,
        String footer,
        @Nullable FileId file) {
    public enum Purpose {
        CARD,
        REMINDER,
        NOTICE,
        DIGEST,
        /** Asks for a reply about an approval. */
        PROMPT,
        ANSWER
    }

    public Parcel(String key, Purpose purpose, @Nullable UUID about, Post post, String footer) {
        this(key, purpose, about, post, footer, null);
    }

    static Parcel of(StoredFile file) {
        return new Parcel(
                "file:" + file.id(), Purpose.ANSWER, null, Post.of(file.name()).in(Post.Manner.SILENT), "", file.id());
    }

    public static Parcel about(Id subject, Purpose purpose, Post post, String footer) {
        return new Parcel(Texts.word(purpose) + ":" + subject, purpose, subject.value(), post, footer);
    }

    public Parcel silent() {
        return new Parcel(key, purpose, about, post.in(Post.Manner.SILENT), footer, file);
    }
}
