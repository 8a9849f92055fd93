package steward.testkit.mail;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Properties;

/** An accepted mail as its reader sees it. The recipients are those of the envelope. */
public record Mail(
        List<String> recipients, String from, String subject, String body, String messageId, boolean encrypted) {
    static Mail parse(List<String> recipients, byte[] data, boolean encrypted) throws IOException {
        try {
            var message = new MimeMessage(Session.getInstance(new Properties()), new ByteArrayInputStream(data));
            return new Mail(
                    List.copyOf(recipients),
                    message.getFrom()[0].toString(),
                    message.getSubject(),
                    message.getContent().toString().replace("\r\n", "\n").stripTrailing(),
                    message.getMessageID(),
                    encrypted);
        } catch (MessagingException e) {
            throw new IOException(e);
        }
    }
}
