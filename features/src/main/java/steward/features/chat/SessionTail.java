package steward.features.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.redisson.api.RList;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import steward.dispatch.Outage;
import steward.dispatch.db.Database;
import steward.domain.Texts;

/** A person's last words, so that a new chat need not start cold. They are in Valkey, and may be lost. */
@Component
final class SessionTail {
    private static final int SHOWN = 2;
    private static final int LONGEST = 1000;
    private static final Duration KEPT = Duration.ofDays(30);

    /** One more is kept than is shown, as the newest is the new chat's own. */
    private static final String PUSH = """
            redis.call('rpush', KEYS[1], ARGV[1])
            redis.call('ltrim', KEYS[1], -%d, -1)
            redis.call('expire', KEYS[1], %d)""".formatted(SHOWN + 1, KEPT.toSeconds());

    private record Said(ChatId chat, String text) {}

    private final Database db;
    private final RedissonClient valkey;
    private final Outage outage = new Outage("Carrying messages over to new chats");

    SessionTail(Database db, RedissonClient valkey) {
        this.db = db;
        this.valkey = valkey;
    }

    void add(Chat chat, String text) {
        String said = Json.write(new Said(chat.id(), Texts.shorten(text, LONGEST)));
        later(() -> valkey.getScript(StringCodec.INSTANCE)
                .eval(RScript.Mode.READ_WRITE, PUSH, RScript.ReturnType.VALUE, List.of(key(chat)), said));
    }

    /** Oldest first. */
    List<String> before(Chat chat) {
        var texts = new ArrayList<String>();
        outage.tolerate(() -> list(chat).readAll().stream()
                .map(json -> Json.read(json, Said.class))
                .filter(said -> !said.chat().equals(chat.id()))
                .forEach(said -> texts.add(said.text())));
        return texts.subList(Math.max(0, texts.size() - SHOWN), texts.size());
    }

    void forget(Chat chat) {
        later(() -> list(chat).delete());
    }

    private void later(Runnable work) {
        db.afterCommit(() -> Thread.startVirtualThread(() -> outage.tolerate(work)));
    }

    private RList<String> list(Chat chat) {
        return valkey.getList(key(chat), StringCodec.INSTANCE);
    }

    private static String key(Chat chat) {
        return "steward:tail:" + chat.personId();
    }
}
