package steward.api.openai;

import java.io.IOException;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import steward.api.Arguments;
import steward.api.Authentication;
import steward.dispatch.Caller;
import steward.dispatch.Json;
import steward.dispatch.db.Database;
import steward.dispatch.db.Listing;
import steward.domain.Refusal;
import steward.domain.Texts;
import steward.features.agents.Agent;
import steward.features.agents.Agents;
import steward.features.chat.Turn;

/** OpenAI's chat API with each agent as a model, for front ends that know nothing of Steward. */
@Configuration(proxyBeanMethods = false)
@Profile("api")
final class OpenAiRoutes {
    private static final String DOOR = "openai";
    private static final int MAX_BODY_BYTES = 32 << 20;

    private record Model(String id, String object, long created, String ownedBy, String name) {
        Model(String id, String name) {
            this(id, "model", 0, "steward", name);
        }
    }

    private record ModelList(String object, List<Model> data) {}

    private final Authentication authentication;
    private final Database db;
    private final Agents agents;
    private final Completions completions;

    OpenAiRoutes(Authentication authentication, Database db, Agents agents, Completions completions) {
        this.authentication = authentication;
        this.db = db;
        this.agents = agents;
        this.completions = completions;
    }

    @Bean
    @Order(0)
    RouterFunction<ServerResponse> openAiApi() {
        return RouterFunctions.route()
                .GET("/v1/models", this::models)
                .GET("/v1/models/{id}", request -> {
                    Agent agent = agent(request.pathVariable("id"), authentication.of(request, DOOR));
                    return json(new Model(agent.id(), agent.name()));
                })
                .POST("/v1/chat/completions", this::complete)
                .route(RequestPredicates.path("/v1/**"), request -> {
                    authentication.of(request, DOOR);
                    throw new Refusal(
                            Refusal.Kind.NOT_FOUND,
                            null,
                            "Steward offers only GET /v1/models and POST /v1/chat/completions here.");
                })
                .onError(Exception.class, (failure, _) -> OpenAiError.replyTo(failure))
                .build();
    }

    private ServerResponse models(ServerRequest request) {
        List<Agent> all =
                db.in(authentication.of(request, DOOR).workspace(), () -> agents.search("", Listing.MAX_LIMIT));
        return json(new ModelList(
                "list",
                all.stream().map(agent -> new Model(agent.id(), agent.name())).toList()));
    }

    private ServerResponse complete(ServerRequest request) throws IOException, InterruptedException {
        Caller.Person person = authentication.of(request, DOOR);
        var asked = CompletionRequest.of(Arguments.body(request, MAX_BODY_BYTES));
        Turn turn = completions.start(
                person, agent(asked.model(), person), asked, request.headers().firstHeader("Idempotency-Key"));
        return asked.streams() ? completions.stream(person, turn, asked) : completions.whole(person, turn, asked);
    }

    private Agent agent(String model, Caller.Person person) {
        return db.in(person.workspace(), () -> agents.find(model))
                .orElseThrow(() -> new Refusal(
                        Refusal.Kind.NOT_FOUND,
                        "model",
                        "There is no agent '" + Texts.shorten(model, 80)
                                + "'. Each agent is a model, and GET /v1/models lists them."));
    }

    static ServerResponse json(Object body) {
        return ServerResponse.ok().contentType(MediaType.APPLICATION_JSON).body(Json.MAPPER.writeValueAsBytes(body));
    }
}
