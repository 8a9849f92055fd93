package steward.app.stack;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;

/** The values that a stack makes up for itself, each kept in a file of mode 0600. */
public enum Secret {
    POSTGRES_PASSWORD("postgres-password"),
    VALKEY_PASSWORD("valkey-password"),
    STEWARD_TOKEN("token"),
    STEWARD_SECRET_KEY("secret-key");

    private static final SecureRandom RANDOM = new SecureRandom();

    private final String file;

    Secret(String file) {
        this.file = file;
    }

    public Path file(Home home) {
        return home.root().resolve("secrets").resolve(file);
    }

    public Optional<String> find(Home home) {
        return Disk.read(file(home));
    }

    /** Until {@link #keep} has run this is a throwaway, so that settings can be checked before anything is written. */
    String value(Home home) {
        return find(home).orElseGet(this::generate);
    }

    /** Call it under the folder's lock. */
    void keep(Home home) {
        if (find(home).isEmpty()) {
            Disk.write(file(home), generate());
        }
    }

    private String generate() {
        var bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return this == STEWARD_SECRET_KEY
                ? Base64.getEncoder().encodeToString(bytes)
                : HexFormat.of().formatHex(bytes);
    }
}
