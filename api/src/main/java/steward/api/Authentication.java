package steward.api;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerRequest;
import steward.dispatch.Caller;
import steward.dispatch.people.RateLimits;
import steward.domain.Refusal;
import steward.features.workspaces.Tokens;

/** Who sent a request. Every door that takes a token asks here, which also counts the request against their rate limit. */
@Component
public final class Authentication {
    private final Tokens tokens;
    private final RateLimits limits;

    Authentication(Tokens tokens, RateLimits limits) {
        this.tokens = tokens;
        this.limits = limits;
    }

    public Caller.Person of(ServerRequest request) {
        return of(request, "api");
    }

    /** @param via the door's name */
    public Caller.Person of(ServerRequest request, String via) {
        String header = requireNonNullElse(request.headers().firstHeader("Authorization"), "");
        Caller.Person person = Optional.of(header)
                .filter(_ -> header.regionMatches(true, 0, "Bearer ", 0, 7))
                .flatMap(_ -> tokens.authenticate(header.substring(7).strip(), via))
                .orElseThrow(
                        () -> new Refusal(
                                Refusal.Kind.UNAUTHENTICATED,
                                null,
                                "Send a valid token as 'Authorization: Bearer TOKEN'. The owner's is STEWARD_TOKEN; `steward token` replaces a lost one."));
        limits.admit(person);
        return person;
    }
}
