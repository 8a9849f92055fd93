package steward.app.cli;

import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "pair", description = "Get a one-time link that connects your Telegram account.")
final class Pair extends ClientCommand {
    record Pairing(String code, String link) {}

    @Override
    boolean run() {
        return show(api().post("/telegram/pairing", Map.of()), Pairing.class, pairing -> {
            terminal().say("Open this on your phone and press Start:\n  " + pairing.link());
            terminal().say("Or send your bot: /start " + pairing.code());
        });
    }
}
