package steward.features.mail;

import com.google.common.base.Ascii;
import jakarta.mail.internet.InternetAddress;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.regex.Pattern;
import steward.dispatch.Caller;
import steward.dispatch.catalog.Action;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.http.AddressRule;
import steward.dispatch.settings.BadSetting;
import steward.dispatch.settings.Connections;
import steward.dispatch.settings.Settings;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.Refusal;

@Operations
final class SendEmail {
    /** Mail readers decode "=?charset?…?=" in a header, so they would show other words than the person approved. */
    private static final Pattern NOT_A_PLAIN_LINE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]|=\\?.*\\?=");

    record Input(
            @Describe("Exactly one address, such as ada@example.com.") @NotBlank @Size(max = 320)
            String to,

            @NotBlank @Size(max = 300) String subject,

            @Describe("The whole mail, in plain text.") @NotBlank @Size(max = 50_000)
            String body) {}

    /** @param serverReply the words with which the mail server accepted it */
    record Receipt(String messageId, String to, String serverReply) {}

    private final Connections connections;
    private final AddressRule addressRule;

    SendEmail(Connections connections, Settings settings) {
        this.connections = connections;
        this.addressRule = new AddressRule(settings);
    }

    @Operation(
            name = "send_email",
            effect = Effect.EXTERNAL,
            description = "Send one plain-text email to one recipient. A person sees it and decides first.")
    Action<Receipt> send(Input input, Caller caller) {
        InternetAddress to = Addresses.parse(input.to())
                .orElseThrow(
                        () -> Refusal.invalid(
                                "to",
                                "must be exactly one address, such as ada@example.com. Call send_email once for each recipient."));
        if (NOT_A_PLAIN_LINE.matcher(input.subject()).find()) {
            throw Refusal.invalid(
                    "subject", "must be one line of plain text, with no line break, tab or encoded word.");
        }
        Connections.Connection connection = connections.resolve(MailSettings.NAMES);
        MailSettings account = account(connection.settings());
        var letter = new Letter(account.from(), to, input.subject(), input.body());
        var server = new SmtpServer(
                account,
                address -> connection.trusted() || addressRule.permits(account.host(), address),
                // From now, which is before the intent, so that no stall can carry a send past the ledger's deadline.
                Instant.now().plus(Action.DEADLINE).minusSeconds(5));
        return new Action<>(letter.preview(), Action.Recovery.AT_MOST_ONCE, key -> {
            String messageId = "<" + key + "@" + account.domain() + ">";
            return new Receipt(messageId, Ascii.toLowerCase(to.getAddress()), server.submit(letter, messageId));
        });
    }

    private static MailSettings account(Settings settings) {
        try {
            return MailSettings.of(settings)
                    .orElseThrow(
                            () -> Refusal.unavailable(
                                    "There is no mail account, so no email can be sent. The owner must set SMTP_URL and MAIL_FROM."));
        } catch (BadSetting bad) {
            throw Refusal.unavailable(bad.getMessage());
        }
    }
}
