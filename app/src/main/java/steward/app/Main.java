package steward.app;

import steward.app.cli.Cli;
import steward.app.cli.client.Terminal;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new Cli(System.getenv(), Terminal.standard()).execute(arguments));
    }
}
