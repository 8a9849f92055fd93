package steward.api;

import static java.util.Objects.requireNonNullElse;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;
import steward.features.webhooks.Reception;

/** Where webhooks arrive. The signature stands in for a token. There is no rate limit, since GitHub never sends again. */
@Configuration(proxyBeanMethods = false)
@Profile("api")
final class WebhookRoute {
    @Bean
    @Order(0)
    RouterFunction<ServerResponse> inboundWebhooks(Reception reception) {
        return RouterFunctions.route()
                .POST(
                        Reception.PATH + "{id}",
                        request -> RestRoutes.json(
                                HttpStatus.OK,
                                reception.receive(
                                        request.pathVariable("id"),
                                        name -> requireNonNullElse(
                                                request.headers().firstHeader(name), ""),
                                        Arguments.bytes(request, Arguments.MAX_BODY_BYTES))))
                .onError(Exception.class, (failure, _) -> Problems.of(failure))
                .build();
    }
}
