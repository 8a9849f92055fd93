package steward.testkit.telegram;

/** A refusal in the Bot API's words. */
final class ApiError extends RuntimeException {
    final int status;
    final int retryAfter;

    ApiError(int status, String description, int retryAfter) {
        super(description, null, false, false);
        this.status = status;
        this.retryAfter = retryAfter;
    }

    ApiError(int status, String description) {
        this(status, description, 0);
    }

    static ApiError badRequest(String why) {
        return new ApiError(400, "Bad Request: " + why);
    }
}
