package steward.features.files;

import java.util.Optional;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.domain.Refusal;
import steward.features.documents.TextExtractor;

/** Files as text. It is worked out once and kept beside the bytes. */
@Component
public final class FileTexts {
    private final Database db;
    private final StoredFiles files;

    FileTexts(Database db, StoredFiles files) {
        this.db = db;
        this.files = files;
    }

    /** @throws Refusal that says why the file has no text */
    public String of(StoredFile file) {
        return kept(file).orElseGet(() -> keep(file, extract(file)));
    }

    public Optional<String> kept(StoredFile file) {
        return db.find(String.class, "select text from files where id = ? and text is not null", file.id());
    }

    public String keep(StoredFile file, String text) {
        db.update("update files set text = ? where id = ?", text, file.id());
        return text;
    }

    private String extract(StoredFile file) {
        return TextExtractor.extract(file.name(), files.data(file).content()).text();
    }
}
