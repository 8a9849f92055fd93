package steward.activities.models;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import dev.langchain4j.model.chat.StreamingChatModel;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import steward.activities.models.Outcome.Kind;
import steward.activities.models.Outcome.Setback;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.models.Meter;
import steward.dispatch.models.Models;
import steward.dispatch.models.Pictures;
import steward.domain.model.Message;

/** One model at one address under one key: its client, its health, and the only retries that a model call gets. */
final class Endpoint {
    private static final int TRIES = 3;
    private static final Duration FIRST_BACKOFF = Duration.ofMillis(400);
    /** A longer wait is not spent holding a worker. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private static final Duration IDLE_LIMIT = Duration.ofSeconds(90);
    /** Reasoning models think in silence, and local ones load first. */
    private static final Duration SLOW_IDLE_LIMIT = Duration.ofMinutes(5);

    private static final Pattern BAD_SIGNATURE =
            Pattern.compile("signature|thinking.{0,40}block|encrypted.content", Pattern.CASE_INSENSITIVE);

    private static final Pattern BAD_IMAGE =
            Pattern.compile("image|vision|multi.?modal|content\\W.{0,20}string", Pattern.CASE_INSENSITIVE);

    private record Known(ModelFacts listed, ModelFacts facts) {}

    final Route route;
    final Health health;
    private final String issuer;
    private final Supplier<StreamingChatModel> model;
    private final Supplier<ModelFacts> listing;
    private final ModelSettings settings;
    private final Pictures pictures;
    private final OutboundHttp http;
    private final Clock clock;
    private final Set<Quirk> quirks = ConcurrentHashMap.newKeySet();
    /** The signatures that this endpoint has refused, by identity, each with its reply as it is sent from then on. */
    private final Cache<Message, Message> unsigned =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    /** The messages, by identity, whose images this endpoint has refused. */
    private final Cache<Message, Boolean> unseen =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private volatile @Nullable Known known;

    /** @param listing what a gateway now says of this model */
    Endpoint(
            Route route,
            Supplier<ModelFacts> listing,
            ModelSettings settings,
            Pictures pictures,
            OutboundHttp http,
            Clock clock) {
        this.pictures = pictures;
        this.route = route;
        this.health = new Health(route, clock);
        this.issuer = route.issuer();
        this.model = Suppliers.memoize(() -> route.wire().connect(route));
        this.listing = listing;
        this.settings = settings;
        this.http = http;
        this.clock = clock;
    }

    ModelFacts facts() {
        ModelFacts listed = listing.get();
        Known current = known;
        if (current == null || !current.listed().equals(listed)) {
            current = new Known(listed, settings.registry.facts(route, listed));
            known = current;
        }
        return current.facts();
    }

    Outcome ask(Models.Request request, Meter meter) throws InterruptedException {
        ModelFacts facts = facts();
        if (!request.tools().isEmpty() && !facts.callsTools()) {
            return new Setback(Kind.REJECTED, "it cannot call tools, so choose another model");
        }
        int tries = 0;
        while (true) {
            Set<Quirk> suited = Set.copyOf(quirks);
            Outcome outcome = send(request, facts, suited, meter);
            if (!(outcome instanceof Setback setback)) {
                health.answered();
                return outcome;
            }
            if ((setback.kind() == Kind.REJECTED && adapt(setback.detail(), suited, request.messages()))
                    || dropImages(setback, request.messages())) {
                continue;
            }
            Duration wait = requireNonNullElse(setback.retryAfter(), backoff(tries));
            boolean worthRetrying = setback.kind().passesByItself() || setback.kind() == Kind.GARBLED;
            if (!worthRetrying || ++tries == TRIES || wait.compareTo(LONGEST_WAIT) > 0) {
                health.failed(setback);
                return setback;
            }
            Thread.sleep(wait);
        }
    }

    private Outcome send(Models.Request request, ModelFacts facts, Set<Quirk> suited, Meter meter)
            throws InterruptedException {
        throwIfInterrupted();
        Sight sight = Sight.of(
                sendable(request.messages()),
                message -> facts.maySee() && unseen.getIfPresent(message) == null,
                pictures);
        StreamingChatModel client = model.get();
        int cap = meter.reserve(facts.describe(route.name()).carrying(sight.count() * facts.tokensAnImage()));
        var prompt = new Prompt(route, issuer, facts, suited, request.system(), request.tools(), sight, cap);
        var exchange = new Exchange(prompt, request, http.client(route.trusted()), idleLimit(facts), clock);
        Outcome outcome;
        try {
            outcome = exchange.run(client);
        } finally {
            // The meter may need the database, which an interrupted thread cannot use.
            boolean interrupted = Thread.interrupted();
            exchange.account(meter);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throwIfInterrupted();
        return outcome;
    }

    /** Whether the refusal taught something new, so that another request may be accepted. */
    private boolean adapt(String complaint, Set<Quirk> suited, List<Message> messages) {
        List<Quirk> shown = Quirk.shownBy(complaint);
        quirks.addAll(shown);
        boolean learned = !suited.containsAll(shown);
        if (BAD_SIGNATURE.matcher(complaint).find()) {
            for (Message message : messages) {
                if (message instanceof Message.Reply reply && reply.signed() != null) {
                    learned |= unsigned.asMap().putIfAbsent(reply, reply.unsigned()) == null;
                }
            }
        }
        return learned;
    }

    /** Whether it refused images that it was shown. Ollama does that with a 500, as if it were busy. */
    private boolean dropImages(Setback setback, List<Message> messages) {
        boolean refused = setback.kind() == Kind.REJECTED
                || setback.kind() == Kind.NO_SUCH_MODEL
                || (setback.kind() == Kind.BUSY && route.provider() == Provider.OLLAMA);
        boolean dropped = false;
        if (refused && BAD_IMAGE.matcher(setback.detail()).find()) {
            for (Message message : messages) {
                dropped |= Sight.hasPictures(message) && unseen.asMap().putIfAbsent(message, true) == null;
            }
        }
        return dropped;
    }

    private List<Message> sendable(List<Message> messages) {
        return unsigned.estimatedSize() == 0
                ? messages
                : messages.stream()
                        .map(message -> requireNonNullElse(unsigned.getIfPresent(message), message))
                        .toList();
    }

    private Duration idleLimit(ModelFacts facts) {
        if (!settings.idleLimit.isZero()) {
            return settings.idleLimit;
        }
        return facts.reasons() || route.provider() == Provider.OLLAMA ? SLOW_IDLE_LIMIT : IDLE_LIMIT;
    }

    /** Random, so that runs refused together do not come back together. */
    private static Duration backoff(int tries) {
        long millis = FIRST_BACKOFF.toMillis() << tries;
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis));
    }

    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
