package steward.api.openai;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.EntityResponse;
import org.springframework.web.servlet.function.ServerResponse;
import steward.api.Problems;
import steward.dispatch.Json;
import tools.jackson.databind.JsonNode;

/** An error as OpenAI's clients read it. */
record OpenAiError(Detail error) {
    /** Not a 5xx, which clients retry by themselves: that would repeat the run's work and its cost. */
    static final HttpStatus RUN_FAILED = HttpStatus.FAILED_DEPENDENCY;

    record Detail(
            String message,
            String type,
            @Nullable String param,
            @Nullable String code) {}

    static OpenAiError ofRun(String reason) {
        return new OpenAiError(new Detail(reason, "server_error", null, "run_failed"));
    }

    /** The REST API's problem, in the other shape. */
    static ServerResponse replyTo(Throwable failure) {
        var problem = (EntityResponse<?>) Problems.of(failure);
        JsonNode fields = Json.MAPPER.readTree((byte[]) problem.entity());
        int status = problem.statusCode().value();
        String param = fields.path("field").asString(null);
        String code = switch (status) {
            case 401 -> "invalid_api_key";
            case 404 -> "model".equals(param) ? "model_not_found" : null;
            case 429 -> "rate_limit_exceeded";
            default -> null;
        };
        String type = status >= 500 ? "server_error" : status == 429 ? "rate_limit_error" : "invalid_request_error";
        return ServerResponse.status(status == 422 ? 400 : status)
                .headers(headers -> headers.addAll(problem.headers()))
                .contentType(MediaType.APPLICATION_JSON)
                .body(Json.MAPPER.writeValueAsBytes(
                        new OpenAiError(new Detail(fields.path("detail").asString(), type, param, code))));
    }
}
