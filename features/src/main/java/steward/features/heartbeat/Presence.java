package steward.features.heartbeat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.springframework.stereotype.Component;
import steward.dispatch.Outage;

/** Whether any worker is alive, as workers say in Valkey. */
@Component
public final class Presence {
    public static final int RENEW_SECONDS = 10;

    private final Outage outage = new Outage("Keeping track of workers");
    private final RedissonClient valkey;

    Presence(RedissonClient valkey) {
        this.valkey = valkey;
    }

    public void announce() {
        outage.tolerate(() -> mark().set("online", Duration.ofSeconds(3L * RENEW_SECONDS)));
    }

    boolean online() {
        var marked = new AtomicBoolean();
        return outage.tolerate(() -> marked.set(mark().isExists())) && marked.get();
    }

    private RBucket<String> mark() {
        return valkey.getBucket("steward:worker", StringCodec.INSTANCE);
    }
}
