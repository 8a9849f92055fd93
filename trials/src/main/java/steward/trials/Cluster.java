package steward.trials;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import steward.app.stack.Deployment;
import steward.app.stack.Disk;
import steward.app.stack.Home;
import steward.app.stack.Part;
import steward.app.stack.Ports;
import steward.app.stack.Stack;
import steward.dispatch.settings.Settings;

/** Real PostgreSQL, Temporal and Valkey with servers on top, on free ports, in a temporary folder. */
public final class Cluster implements AutoCloseable {
    private static final String DATABASE_URL = "STEWARD_DATABASE_URL";
    private static final Map<Part, String> ADDRESSES = Map.of(
            Part.POSTGRES, DATABASE_URL, Part.TEMPORAL, "STEWARD_TEMPORAL_ADDRESS", Part.VALKEY, "STEWARD_REDIS_URL");

    private final Path folder;
    private final Ports ports = Ports.free();
    private final String token = UUID.randomUUID().toString();
    private final Map<String, String> shared = new ConcurrentHashMap<>();
    private final Map<Part, Node> parts = new ConcurrentHashMap<>();
    private final List<Node> servers = new CopyOnWriteArrayList<>();
    private volatile boolean keepFolder;
    private boolean closed;

    private Cluster() throws IOException {
        folder = Files.createTempDirectory("steward-trial-");
        // The processes are detached, so Ctrl-C would not reach them.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        var key = new byte[32];
        new SecureRandom().nextBytes(key);
        shared.put("STEWARD_SECRET_KEY", Base64.getEncoder().encodeToString(key));
        shared.put("STEWARD_TOKEN", token);
        shared.put("STEWARD_TIME_ZONE", "UTC");
        // Or a trial that runs at 07:30 would meet a morning brief.
        shared.put("STEWARD_DEFAULT_SCHEDULES", "off");
    }

    /** Returns when the three parts answer. It has no server yet. */
    public static Cluster start() throws IOException {
        var cluster = new Cluster();
        ADDRESSES.keySet().forEach(cluster::addPart);
        cluster.awaitUp();
        return cluster;
    }

    /**
     * Starts a server in the background. The first is the one that {@link #rest} calls, and there is room for four.
     *
     * @param role api, worker or all
     * @param settings its model and mail account, and perhaps JDK_JAVA_OPTIONS
     */
    public Node addServer(String name, String role, Map<String, String> settings) {
        int port = servers.isEmpty() ? ports.app() : ports.valkey() + servers.size();
        var deployment =
                new Deployment(own(name, port).with(shared).with(settings).with(Map.of("STEWARD_ROLE", role)), _ -> {});
        var server = new Node(name, deployment.daemon(Part.APP), deployment::up, deployment::down);
        servers.add(server);
        server.startAfter(Duration.ZERO);
        return server;
    }

    public Node part(Part part) {
        return requireNonNull(parts.get(part));
    }

    public void awaitUp() {
        nodes().forEach(Node::awaitUp);
    }

    public Rest rest() {
        return new Rest(URI.create("http://" + Ports.LOOPBACK + ":" + ports.app()), token);
    }

    /** Runs SQL as the database's owner. */
    public void execute(String sql) throws SQLException {
        try (var connection = connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The one number that a query gives. */
    public double number(String query) throws SQLException {
        try (var connection = connect();
                var statement = connection.createStatement();
                var row = statement.executeQuery(query)) {
            row.next();
            return row.getDouble(1);
        }
    }

    public String address(Part part) {
        return requireNonNull(shared.get(ADDRESSES.get(part)));
    }

    public Path temporalFile() {
        return Home.of(own(Part.TEMPORAL.toString(), ports.app()))
                .data(Part.TEMPORAL)
                .resolve("temporal.db");
    }

    private Connection connect() throws SQLException {
        URI url = URI.create(address(Part.POSTGRES));
        List<String> login = Splitter.on(':').splitToList(url.getUserInfo());
        return DriverManager.getConnection(
                "jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + url.getPath(),
                login.getFirst(),
                login.getLast());
    }

    /** Leaves the logs and data in place when the cluster closes, and says where. */
    public Path keepFolder() {
        keepFolder = true;
        return folder;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            nodes().forEach(Node::close);
            if (!keepFolder) {
                Disk.remove(folder);
            }
        }
    }

    /** A stack of one part, in a data folder of its own, shares no lock with the others. */
    private void addPart(Part part) {
        var others = new HashMap<String, String>();
        ADDRESSES.forEach((other, setting) -> others.put(setting, other == part ? "" : "elsewhere"));
        var stack = new Stack(own(part.toString(), ports.app()).with(others), _ -> {});
        Runnable start = () -> {
            stack.ensureRunning();
            shared.putAll(stack.connections());
        };
        var node = new Node(part.toString(), stack.daemon(part), start, stack::stop);
        parts.put(part, node);
        node.startAfter(Duration.ZERO);
    }

    private Settings own(String name, int port) {
        return new Settings(Map.of(
                "STEWARD_HOME", folder.resolve(name).toString(),
                "STEWARD_PORT", Integer.toString(port),
                "STEWARD_CACHE", System.getenv().getOrDefault("STEWARD_CACHE", "")));
    }

    private Stream<Node> nodes() {
        return Stream.concat(servers.stream(), parts.values().stream());
    }
}
