package steward.app.demo;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import steward.app.stack.Ports;

/** A mail server on loopback that keeps what it is given and passes nothing on. */
final class Mailbox implements AutoCloseable {
    private final GreenMail server = new GreenMail(new ServerSetup(0, Ports.LOOPBACK, ServerSetup.PROTOCOL_SMTP));

    record Email(String to, String subject, String body) {}

    Mailbox() {
        if (LoggerFactory.getLogger("com.icegreen") instanceof Logger chatter) {
            chatter.setLevel(Level.WARN);
        }
        server.start();
    }

    String url() {
        return "smtp://" + Ports.LOOPBACK + ":" + server.getSmtp().getPort();
    }

    List<Email> received() {
        return Stream.of(server.getReceivedMessages()).map(Mailbox::read).toList();
    }

    private static Email read(MimeMessage message) {
        try {
            return new Email(
                    message.getHeader("To", ", "),
                    message.getSubject(),
                    message.getContent().toString().strip());
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException("The mailbox holds an email that cannot be read.", e);
        }
    }

    @Override
    public void close() {
        server.stop();
    }
}
