package steward.app.stack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** PostgreSQL with pgvector, with its default of syncing every commit. */
final class Postgres extends Service {
    static final String SETTING = "STEWARD_DATABASE_URL";
    static final String DATABASE = "steward";
    private static final String USER = "steward";
    private static final int NOBODY = 65_534;

    private final Toolchain toolchain;
    private final int port;

    Postgres(Home home, Toolchain toolchain, Ports ports) {
        super(home, Part.POSTGRES.toString());
        this.toolchain = toolchain;
        this.port = ports.postgres();
    }

    String url(String database) {
        return "postgresql://%s:%s@%s:%d/%s"
                .formatted(USER, Secret.POSTGRES_PASSWORD.value(home), Ports.LOOPBACK, port, database);
    }

    void createDatabase(String database) {
        client("createdb", database).run("create the database " + database);
    }

    @Override
    List<Integer> ports() {
        return List.of(port);
    }

    @Override
    Program program() {
        return server(
                home.data(Part.POSTGRES),
                "postgres",
                "--listen_addresses=" + Ports.LOOPBACK,
                "--port=" + port,
                "--unix_socket_directories=",
                "--max_connections=200",
                "--cluster_name=" + daemon.marker());
    }

    @Override
    boolean answers() {
        return client("pg_isready", "--dbname=" + DATABASE).attempt().succeeded();
    }

    @Override
    void prepare() {
        Secret.POSTGRES_PASSWORD.keep(home);
        var folder = home.data(Part.POSTGRES);
        if (!Files.exists(folder)) {
            initialise(folder);
        }
        killOrphans();
        // Nothing uses the folder now, but PostgreSQL would believe this file if its pid had been reused.
        Disk.remove(folder.resolve("postmaster.pid"));
    }

    /** SIGINT is PostgreSQL's fast shutdown; after SIGTERM it would wait for every client to leave. */
    @Override
    void stop() {
        daemon.stop("INT");
        killOrphans();
    }

    /** A backend in the middle of a query outlives a killed server, and its shared memory blocks the next one. */
    private void killOrphans() {
        var title = "postgres: " + daemon.marker() + ":";
        ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> Host.commandLine(pid).startsWith(title))
                .forEach(daemon::kill);
    }

    /** Works in a draft folder, so that an interrupted first start is not mistaken for a database. */
    private void initialise(Path folder) {
        var draft = Path.of(folder + ".draft");
        Disk.remove(draft);
        Disk.privateFolder(draft);
        if (Host.ROOT) {
            Disk.io(() -> Files.setAttribute(draft, "unix:uid", NOBODY));
        }
        server(
                        draft,
                        "initdb",
                        "--username=" + USER,
                        "--auth=reject",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--locale-provider=builtin",
                        "--builtin-locale=C.UTF-8")
                .run("create PostgreSQL's data folder"
                        + (Host.ROOT ? " as the user nobody, who must be able to read STEWARD_CACHE" : ""));
        server(draft, "postgres", "--single", "--exit_on_error=on", "--log_min_error_statement=panic", "postgres")
                .run(
                        "create the database",
                        "alter role %s password '%s'\ncreate database %s\n"
                                .formatted(USER, Secret.POSTGRES_PASSWORD.value(home), DATABASE));
        Disk.io(() -> {
            Files.writeString(draft.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 scram-sha-256\n");
            return Files.move(draft, folder);
        });
    }

    /**
     * PostgreSQL refuses root, so root runs it as nobody, who may not walk the path to the data. It starts inside the
     * folder and names it through /proc, which needs no right to the folders above: they stay closed.
     */
    private Program server(Path folder, String program, String... arguments) {
        var command = new ArrayList<String>();
        if (Host.ROOT) {
            var setpriv = Host.program("setpriv")
                    .orElseThrow(
                            () -> new StackFailure(
                                    "PostgreSQL cannot run as root. Run Steward as an ordinary user, or install setpriv (util-linux)."));
            command.addAll(List.of(setpriv.toString(), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(toolchain.program(program));
        command.addAll(List.of(arguments));
        var data = Host.ROOT ? "/proc/self/cwd" : folder.toString();
        return new Program(
                command, Map.of("PGDATA", data, "LC_ALL", "C", "TZ", "UTC", "PATH", "/usr/bin:/bin"), folder);
    }

    private Program client(String program, String argument) {
        return Program.of(List.of(toolchain.program(program), argument))
                .with(Map.of(
                        "PGHOST",
                        Ports.LOOPBACK,
                        "PGPORT",
                        Integer.toString(port),
                        "PGUSER",
                        USER,
                        "PGPASSWORD",
                        Secret.POSTGRES_PASSWORD.value(home)));
    }
}
