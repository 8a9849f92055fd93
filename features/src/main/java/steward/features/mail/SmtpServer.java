package steward.features.mail;

import com.google.common.base.Throwables;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import javax.net.ssl.SSLHandshakeException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import steward.dispatch.catalog.Action.NotDone;
import steward.dispatch.http.AddressRule;
import steward.domain.Texts;

/**
 * Hands a letter to the mail server and says what is certain about it. Only the full stop that ends the data can make
 * a server accept a mail, so a failure before it means "not sent", and silence after it means "unknown".
 */
record SmtpServer(MailSettings account, Predicate<InetAddress> permitted, Instant deadline) {
    /** Returns the server's words of acceptance. */
    String submit(Letter letter, String messageId) throws NotDone, IOException {
        var socket = new GuardedSocket();
        // A timeout per read would let a slow server go on for ever.
        Thread watchdog = Thread.ofVirtual().start(() -> closeAtDeadline(socket));
        var session = Session.getInstance(properties(socket));
        var conversation = new Conversation(session, deadline);
        try (conversation) {
            conversation.connect(account.host(), account.port(), account.user(), account.password());
            var message = letter.toMime(session, messageId);
            conversation.sendMessage(message, message.getAllRecipients());
        } catch (MessagingException failure) {
            if (!conversation.accepted()) {
                throw explain(conversation, failure);
            }
        } finally {
            watchdog.interrupt();
        }
        return conversation.verdict;
    }

    private NotDone explain(Conversation conversation, MessagingException failure) throws IOException {
        if (conversation.verdict.startsWith("4") || conversation.verdict.startsWith("5")) {
            return new NotDone(
                    "The mail server refused the mail: " + conversation.verdict, conversation.verdict.startsWith("4"));
        }
        if (conversation.dataEnded) {
            throw new IOException(
                    "The mail server got the whole mail, but did not say whether it accepted it.", failure);
        }
        List<Throwable> causes = Throwables.getCausalChain(failure);
        boolean needsMending =
                causes.stream().anyMatch(cause -> cause instanceof SSLHandshakeException || cause instanceof Forbidden);
        boolean lineFailed = causes.getLast() instanceof IOException || conversation.getLastReturnCode() == -1;
        return new NotDone(
                "The mail was not handed to " + account.host() + ":" + account.port() + " (" + MailSettings.URL + "): "
                        + causes.getLast().getMessage(),
                lineFailed && !needsMending);
    }

    private void closeAtDeadline(Socket socket) {
        try (socket) {
            Thread.sleep(Duration.between(Instant.now(), deadline));
        } catch (InterruptedException | IOException _) {
            // The conversation is over either way.
        }
    }

    private Properties properties(Socket socket) {
        var properties = new Properties();
        properties.put("mail.smtp.socketFactory", new OneSocket(socket));
        Map.of(
                        "socketFactory.fallback",
                        false,
                        "ssl.checkserveridentity",
                        true,
                        "ssl.enable",
                        account.encryptedFromStart(),
                        "starttls.enable",
                        account.triesStartTls(),
                        "starttls.required",
                        account.requiresStartTls(),
                        "quitwait",
                        false)
                .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value.toString()));
        // Without these the library looks up this machine's name, and tells the server.
        properties.setProperty("mail.smtp.localhost", account.domain());
        properties.setProperty("mail.from", account.from().getAddress());
        return properties;
    }

    private static final class Conversation extends SMTPTransport {
        private final Instant deadline;
        private boolean dataEnded;
        /** The first refusal, or else the answer to the end of the data. */
        private String verdict = "";

        Conversation(Session session, Instant deadline) {
            super(session, new URLName("smtp", null, -1, null, null, null));
            this.deadline = deadline;
        }

        boolean accepted() {
            return verdict.startsWith("2");
        }

        @Override
        protected void finishData() throws IOException, MessagingException {
            // A process that thaws can get here before its watchdog wakes, when the owner may have ordered a second
            // mail.
            if (!Instant.now().isBefore(deadline)) {
                throw new IOException("The deadline has passed.");
            }
            dataEnded = true;
            verdict = "";
            super.finishData();
        }

        @Override
        protected int readServerResponse() throws MessagingException {
            int code = super.readServerResponse();
            if (verdict.isEmpty() && (dataEnded || code >= 400)) {
                verdict = code < 0
                        ? "no answer"
                        : Texts.shorten(getLastServerResponse().strip(), 300);
            }
            return code;
        }
    }

    /** Checks the very address that it connects to, so a name cannot resolve differently in between. */
    private final class GuardedSocket extends Socket {
        @Override
        public void connect(SocketAddress endpoint, int timeout) throws IOException {
            if (endpoint instanceof InetSocketAddress target
                    && !target.isUnresolved()
                    && !permitted.test(target.getAddress())) {
                throw new Forbidden();
            }
            super.connect(endpoint, timeout);
        }
    }

    private static final class Forbidden extends IOException {
        Forbidden() {
            super("It is a private, loopback or link-local address. The operator can list it in "
                    + AddressRule.ALLOW_SETTING + ".");
        }
    }
}
