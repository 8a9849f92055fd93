package steward.features.mail;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.catalog.Action;
import steward.dispatch.catalog.Action.NotDone;
import steward.dispatch.http.AddressRule;
import steward.dispatch.settings.Connections;
import steward.dispatch.settings.Settings;
import steward.domain.Refusal;
import steward.domain.approval.Preview;
import steward.testkit.mail.Mail;
import steward.testkit.mail.Mailbox;
import steward.testkit.mail.Mailbox.Fault;

class SendEmailTest {
    private static final UUID KEY = UUID.randomUUID();
    private static final SendEmail.Input HELLO = new SendEmail.Input("ada@example.com", "Hello", "Hello, Ada.");
    private static SSLContext localhostTls;

    @AutoClose
    private final Mailbox mailbox = new Mailbox();

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("keys.p12");
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=dns:localhost",
                        "-storepass",
                        "secret",
                        "-keystore",
                        file.toString())
                .start()
                .waitFor();
        var store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, "secret".toCharArray());
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        localhostTls = SSLContext.getInstance("TLS");
        localhostTls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    @Test
    void theMailThatArrivesIsTheMailThatWasShown() throws Exception {
        String body = "Grüße 🌱\n.\n..two dots\n" + "long ".repeat(500) + "end";
        var action = resolve(mailbox.settings(), new SendEmail.Input("Ada Løvlie <Ada@Example.com>", "Café ☕", body));

        assertThat(action.preview().fields())
                .extracting(Preview.Field::value)
                .containsExactly("shop@example.com", "\"Ada Løvlie\" <Ada@Example.com>", "Café ☕", body);
        assertThat(mailbox.accepted()).isEmpty();

        String id = "<" + KEY + "@example.com>";
        assertThat(action.deed().carryOut(KEY)).isEqualTo(new SendEmail.Receipt(id, "ada@example.com", "250 Queued"));
        assertThat(mailbox.accepted())
                .containsExactly(new Mail(List.of("Ada@Example.com"), "shop@example.com", "Café ☕", body, id, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ada",
                "eve@other.test, ada@example.com",
                "eve@other.test ada@example.com",
                "<eve@other.test> ada@example.com",
                "team: eve@other.test;",
                "eve%other.test@example.com",
                "\"eve@other.test\"@example.com",
                "ada@example.com <eve@other.test>",
                "eve@other.test (@example.com",
                "ada@example.com\r\nBcc: eve@other.test"
            })
    void anythingButOneAddressIsRefused(String to) {
        assertThatThrownBy(() -> resolve(mailbox.settings(), new SendEmail.Input(to, "Hello", "Hello")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("once for each recipient");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Hello\r\nBcc: eve@other.test", "=?UTF-8?B?T3RoZXI=?="})
    void aSubjectIsOnePlainLine(String subject) {
        assertThatThrownBy(() -> resolve(mailbox.settings(), new SendEmail.Input("ada@example.com", subject, "Hello")))
                .hasMessageStartingWith("subject:");
    }

    @ParameterizedTest
    @CsvSource({"BUSY,true,421", "DEFER_MAIL,true,451", "NO_SUCH_USER,false,550", "REFUSE_MAIL,false,554"})
    void aRefusedMailIsCertainlyNotSent(Fault fault, boolean worthRetrying, String code) {
        mailbox.failNext(fault);
        NotDone notDone = notDone(resolve(mailbox.settings(), HELLO));
        assertThat(notDone).hasMessageContaining(code);
        assertThat(notDone.worthRetrying()).isEqualTo(worthRetrying);
        assertThat(mailbox.accepted()).isEmpty();
    }

    @Test
    void aRefusedConnectionIsWorthRetrying() {
        mailbox.close();
        assertThat(notDone(resolve(mailbox.settings(), HELLO)).worthRetrying()).isTrue();
    }

    @Test
    void aServerThatNeverGreetsIsGivenUpOnAtTheDeadline() {
        mailbox.failNext(Fault.STALL);
        assertThat(catchThrowableOfType(NotDone.class, this::submitImpatiently).worthRetrying())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"RECORD_THEN_DROP", "RECORD_THEN_STALL"})
    void silenceAfterTheDataLeavesTheOutcomeUnknown(Fault fault) {
        mailbox.failNext(fault);
        assertThatThrownBy(this::submitImpatiently).isInstanceOf(IOException.class);
        assertThat(mailbox.accepted()).hasSize(1);
    }

    @Test
    void aSendThatResumesAfterItsDeadlineDeliversNothing() {
        assertThat(catchThrowableOfType(
                                NotDone.class, () -> submitBy(Instant.now().minusSeconds(1)))
                        .worthRetrying())
                .isTrue();
        assertThat(mailbox.accepted()).isEmpty();
    }

    @Test
    void aFailedGoodbyeDoesNotUndoTheAcceptance() throws Exception {
        mailbox.failNext(Fault.DROP_AT_QUIT);
        assertThat(resolve(mailbox.settings(), HELLO).deed().carryOut(KEY).serverReply())
                .isEqualTo("250 Queued");
    }

    @ParameterizedTest
    @ValueSource(strings = {"smtps", "smtp"})
    void aPasswordTravelsOnlyToAServerWhoseCertificateIsTrustedAndItsOwn(String scheme) throws Exception {
        SSLContext usual = SSLContext.getDefault();
        try (var secure =
                new Mailbox(new Mailbox.Security("shop@example.com", "p+ss:/", localhostTls, scheme.equals("smtp")))) {
            Function<String, Action<SendEmail.Receipt>> through =
                    rest -> resolve(account(scheme + "://shop%40example.com:" + rest + ":" + secure.port()), HELLO);

            assertThat(notDone(through.apply("p+ss%3A%2F@localhost")).worthRetrying())
                    .isFalse();
            SSLContext.setDefault(localhostTls);
            assertThat(notDone(through.apply("p+ss%3A%2F@127.0.0.1")).worthRetrying())
                    .isFalse();
            assertThat(notDone(through.apply("guess@localhost")))
                    .hasMessageContaining("535")
                    .hasMessageNotContaining("guess");
            assertThat(secure.accepted()).isEmpty();

            through.apply("p+ss%3A%2F@localhost").deed().carryOut(KEY);
            assertThat(secure.accepted()).extracting(Mail::encrypted).containsExactly(true);
        } finally {
            SSLContext.setDefault(usual);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "smtp://u:p@mail.example.com,true,587",
        "smtp://u:p@127.0.0.1.example.com:25,true,25",
        "smtp://u:p@[::1],false,587",
        "smtp://mail.example.com,false,25",
        "smtps://u:p@mail.example.com,false,465"
    })
    void startTlsIsRequiredWhenAPasswordWouldLeaveTheMachineInTheClear(String url, boolean required, int port) {
        MailSettings account = MailSettings.of(new Settings(account(url))).orElseThrow();
        assertThat(account.requiresStartTls()).isEqualTo(required);
        assertThat(account.port()).isEqualTo(port);
    }

    @Test
    void aServerThatAWorkspaceChoseFallsUnderTheAddressRule() {
        var chosen = new SendEmail(
                _ -> new Connections.Connection(new Settings(mailbox.settings()), false), new Settings(Map.of()));
        NotDone notDone = notDone(chosen.send(HELLO, null));
        assertThat(notDone).hasMessageContaining(AddressRule.ALLOW_SETTING);
        assertThat(notDone.worthRetrying()).isFalse();
        assertThat(mailbox.accepted()).isEmpty();
    }

    @Test
    void missingAndBadSettingsAreNamed() {
        assertThatThrownBy(() -> resolve(Map.of(), HELLO))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("SMTP_URL and MAIL_FROM");
        assertThatThrownBy(() -> MailSettings.check(new Settings(Map.of("SMTP_URL", "smtp://127.0.0.1"))))
                .hasMessageStartingWith("MAIL_FROM");
        assertThatThrownBy(() -> MailSettings.check(new Settings(account("http://u:hunter2@127.0.0.1"))))
                .hasMessageStartingWith("SMTP_URL")
                .hasMessageNotContaining("hunter2");
    }

    private void submitImpatiently() throws Exception {
        submitBy(Instant.now().plusSeconds(2));
    }

    private void submitBy(Instant deadline) throws Exception {
        MailSettings account = MailSettings.of(new Settings(mailbox.settings())).orElseThrow();
        new SmtpServer(account, _ -> true, deadline)
                .submit(new Letter(account.from(), account.from(), "Hello", "Hello"), "<1@example.com>");
    }

    private static Map<String, String> account(String url) {
        return Map.of("SMTP_URL", url, "MAIL_FROM", "shop@example.com");
    }

    private static Action<SendEmail.Receipt> resolve(Map<String, String> values, SendEmail.Input input) {
        var settings = new Settings(values);
        return new SendEmail(_ -> new Connections.Connection(settings, true), settings).send(input, null);
    }

    private static NotDone notDone(Action<?> action) {
        return requireNonNull(
                catchThrowableOfType(NotDone.class, () -> action.deed().carryOut(KEY)), "The mail was sent.");
    }
}
