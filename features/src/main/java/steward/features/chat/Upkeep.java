package steward.features.chat;

import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.jobs.JobHandler;
import steward.dispatch.jobs.JobKind;
import steward.dispatch.jobs.JobTry;
import steward.dispatch.jobs.Priority;

/** What follows a new message and need not hold it up: it becomes searchable, and its chat gets a title. */
@Component
final class Upkeep implements JobHandler<Upkeep.Of> {
    static final JobKind<Of> KIND = new JobKind<>("chat_upkeep", Of.class, Priority.LOW);

    record Of(ChatId chat) {}

    private final Database db;
    private final ChatSearch search;
    private final Titles titles;

    Upkeep(Database db, ChatSearch search, Titles titles) {
        this.db = db;
        this.search = search;
        this.titles = titles;
    }

    @Override
    public JobKind<Of> kind() {
        return KIND;
    }

    @Override
    public void run(Of of, JobTry job) {
        job.completeWith(() -> db.find(Chat.class, "select * from chats where id = ? for no key update", of.chat())
                .ifPresent(chat -> {
                    search.index(chat);
                    titles.askIfUntitled(chat);
                }));
    }
}
