package steward.app.stack;

/** A part cannot be installed, started or stopped. The message is for the operator: the cause, then the mend. */
public final class StackFailure extends RuntimeException {
    public StackFailure(String message) {
        super(message);
    }

    StackFailure(String message, Exception cause) {
        super(message + " (" + cause + ")", cause);
    }
}
