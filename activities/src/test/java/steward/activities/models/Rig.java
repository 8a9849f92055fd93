package steward.activities.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import steward.dispatch.Json;
import steward.dispatch.http.OutboundHttp;
import steward.dispatch.models.Meter;
import steward.dispatch.models.Models;
import steward.dispatch.models.Models.Completion;
import steward.dispatch.settings.Connections;
import steward.dispatch.settings.Settings;
import steward.domain.FileData;
import steward.domain.model.Message;
import steward.domain.model.ModelInfo;
import steward.domain.model.Picture;
import steward.domain.model.ToolCall;
import steward.domain.model.ToolSpec;
import steward.domain.model.Usage;
import steward.testkit.models.Answer;
import steward.testkit.models.ModelStandIn;
import steward.testkit.models.WireFormat;

/** A gateway, the stand-ins that it is pointed at, and a meter that writes down what it is told. */
final class Rig implements Meter, AutoCloseable {
    static final ToolSpec LOOKUP = new ToolSpec(
            "lookup", "Looks up a key.", "{\"type\":\"object\",\"properties\":{\"key\":{\"type\":\"string\"}}}");

    final Map<String, String> settings = new HashMap<>();
    final Map<String, String> workspace = new HashMap<>();
    final List<Object> ledger = new CopyOnWriteArrayList<>();
    final List<Message> messages = new ArrayList<>(List.of(new Message.Said("Find the order.")));
    final Map<Picture, FileData> images = new HashMap<>();
    final List<ModelInfo> reserved = new CopyOnWriteArrayList<>();
    final StringBuilder heard = new StringBuilder();
    String system = "You help.";
    List<ToolSpec> tools = List.of(LOOKUP);
    Instant now = Instant.parse("2027-01-04T09:00:00Z");

    private final List<ModelStandIn> standIns = new ArrayList<>();
    private final OutboundHttp http = new OutboundHttp(new Settings(Map.of()));
    private ModelGateway gateway;

    /** The first becomes the main model, and later ones its fallbacks. */
    ModelStandIn model(WireFormat format, Answer... answers) {
        ModelStandIn standIn = server(format, answers);
        standIn.settings().forEach(settings::putIfAbsent);
        if (standIns.size() > 1) {
            settings.merge("FALLBACK_MODELS", standIn.model(), (earlier, next) -> earlier + "," + next);
        }
        return standIn;
    }

    ModelStandIn server(WireFormat format, Answer... answers) {
        standIns.add(ModelStandIn.start(format, ModelStandIn.inTurn(answers)));
        return standIns.getLast();
    }

    /** An OpenAI-style stand-in behind the settings that start with this prefix. */
    ModelStandIn gatewayAt(String prefix, String model, Answer... answers) {
        ModelStandIn standIn = server(WireFormat.OPENAI, answers);
        settings.putAll(Map.of(
                "AGENT_MODEL", model, prefix + "_BASE_URL", standIn.baseUrl(), prefix + "_API_KEY", standIn.key()));
        return standIn;
    }

    ModelGateway gateway() {
        if (gateway == null) {
            var deployment = new Settings(settings);
            InstantSource time = () -> now;
            gateway = new ModelGateway(
                    deployment,
                    names -> names.stream().anyMatch(settings::containsKey)
                            ? new Connections.Connection(deployment, true)
                            : new Connections.Connection(new Settings(workspace), false),
                    picture -> Optional.ofNullable(images.get(picture)),
                    http,
                    time.withZone(ZoneOffset.UTC));
        }
        return gateway;
    }

    /** Keeps only what a journal would: the conversation, read back from JSON. */
    void restart() {
        gateway = null;
        messages.replaceAll(message -> Json.read(Json.write(message), Message.class));
    }

    Completion ask() throws InterruptedException {
        return ask("standard");
    }

    Completion ask(String choice) throws InterruptedException {
        return gateway()
                .complete(new Models.Request(choice, system, tools, List.copyOf(messages), heard::append), this);
    }

    <T extends Completion> T ask(Class<T> expected) throws InterruptedException {
        Completion completion = ask();
        assertThat(completion).isInstanceOf(expected);
        return expected.cast(completion);
    }

    /** One round of the loop: asks, gives the calls ids, and answers each. */
    Message.Reply step() throws InterruptedException {
        Message.Reply reply = ask(Completion.Answered.class).reply();
        var calls = new ArrayList<ToolCall>();
        for (ToolCall call : reply.calls()) {
            String id = call.id().isEmpty() ? "step_" + messages.size() + "_" + calls.size() : call.id();
            calls.add(new ToolCall(id, call.name(), call.arguments()));
        }
        messages.add(new Message.Reply(reply.text(), calls, reply.signed()));
        calls.forEach(
                call -> messages.add(new Message.Result(call.id(), call.name(), "found " + call.arguments(), false)));
        return reply;
    }

    /** A call that some other model made, and its result. */
    void earlierCall(String id, String tool, String arguments) {
        messages.add(new Message.Reply("", List.of(new ToolCall(id, tool, arguments)), null));
        messages.add(new Message.Result(id, tool, "It did not work.", true));
    }

    @Override
    public int reserve(ModelInfo model) {
        ledger.add("reserve");
        reserved.add(model);
        return model.outputCap();
    }

    @Override
    public void settle(Usage usage) {
        ledger.add(usage);
    }

    @Override
    public void release() {
        ledger.add("release");
    }

    @Override
    public void chargeInFull() {
        ledger.add("in full");
    }

    @Override
    public void close() {
        standIns.forEach(ModelStandIn::close);
        http.close();
    }
}
