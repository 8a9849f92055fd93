package steward.app.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.List;

/** Valkey, in memory only: it holds nothing that must survive. */
final class Valkey extends Service {
    static final String SETTING = "STEWARD_REDIS_URL";

    private final Toolchain toolchain;
    private final int port;

    Valkey(Home home, Toolchain toolchain, Ports ports) {
        super(home, Part.VALKEY.toString());
        this.toolchain = toolchain;
        this.port = ports.valkey();
    }

    String url() {
        return "redis://:%s@%s:%d".formatted(Secret.VALKEY_PASSWORD.value(home), Ports.LOOPBACK, port);
    }

    @Override
    List<Integer> ports() {
        return List.of(port);
    }

    @Override
    void prepare() {
        Secret.VALKEY_PASSWORD.keep(home);
        Disk.write(home.data(Part.VALKEY).resolve("valkey.conf"), "requirepass " + Secret.VALKEY_PASSWORD.value(home));
    }

    @Override
    Program program() {
        return Program.of(List.of(
                        toolchain.program("valkey-server"),
                        "valkey.conf",
                        "--bind",
                        Ports.LOOPBACK,
                        "--port",
                        Integer.toString(port),
                        "--save",
                        "",
                        "--proc-title-template",
                        "valkey-server " + daemon.marker()))
                .in(home.data(Part.VALKEY));
    }

    @Override
    boolean answers() {
        try (var socket = new Socket()) {
            socket.connect(Ports.address(port), 2_000);
            socket.setSoTimeout(2_000);
            socket.getOutputStream().write(("AUTH " + Secret.VALKEY_PASSWORD.value(home) + "\r\n").getBytes(UTF_8));
            return "+OK".equals(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine());
        } catch (IOException _) {
            return false;
        }
    }
}
