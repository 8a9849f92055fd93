package steward.app.cli.client;

/** A request that was refused or got no answer. The message is for the user. */
public final class ApiFailure extends RuntimeException {
    private final boolean passing;

    ApiFailure(String message, boolean passing) {
        super(message);
        this.passing = passing;
    }

    /** Whether the server or one of its parts is down, so that the same request may work later. */
    boolean isPassing() {
        return passing;
    }
}
