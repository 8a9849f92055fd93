package steward.features.snapshot;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;

@Component
@Order(40)
final class WorkSection implements Section {
    private final Database db;

    WorkSection(Database db) {
        this.db = db;
    }

    @Override
    public String title() {
        return "Missions and approvals";
    }

    @Override
    public List<String> lines(LocalDate today) {
        long waiting = db.one(Long.class, "select count(*) from approvals where status = 'pending'");
        return Stream.concat(
                        waiting == 0 ? Stream.empty() : Stream.of("Waiting for a person: " + waiting),
                        db
                                .list(
                                        String.class,
                                        "select 'Mission: ' || goal from missions where ended_at is null order by id")
                                .stream())
                .toList();
    }
}
