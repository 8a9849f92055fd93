package steward.features.records;

import java.time.Clock;
import org.springframework.stereotype.Component;
import steward.dispatch.Audit;
import steward.dispatch.db.Database;
import steward.features.search.Search;

/** All that a kind needs from outside, so that its constructor passes on one thing. */
@Component
public record Storage(Database db, Audit audit, Search search, Clock clock) {}
