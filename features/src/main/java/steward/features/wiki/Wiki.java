package steward.features.wiki;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import steward.domain.Refusal;
import steward.features.records.Author;
import steward.features.records.Records;
import steward.features.records.Storage;
import steward.features.records.Stored;
import steward.features.snapshot.Section;

@Component
@Order(60)
final class Wiki extends Records<WikiEntry> implements Section {
    Wiki(Storage storage) {
        super(WikiEntry.class, storage);
    }

    /** Rewriting a stale entry makes it current, unless the same edit gives a new reason. */
    @Override
    protected WikiEntry settle(WikiEntry wanted, @Nullable Stored<WikiEntry> before, Author author) {
        WikiEntry old = before == null ? null : before.fields();
        boolean written = old == null || !wanted.saysTheSameAs(old);
        if (author.byAgent() && !wanted.sourced() && (written || (old != null && old.sourced()))) {
            throw Refusal.invalid(
                    "sources",
                    "is required. Give the URLs, documents or people that the entry rests on, or source_notes.");
        }
        boolean mended = old != null && written && Objects.equals(wanted.staleBecause(), old.staleBecause());
        return wanted.withStaleness(mended ? null : wanted.staleBecause());
    }

    @Override
    public String title() {
        return "Wiki";
    }

    @Override
    public List<String> lines(LocalDate today) {
        long entries = count("true");
        return entries == 0 ? List.of() : List.of("Entries: " + entries + ", stale: " + count("stale"));
    }
}
