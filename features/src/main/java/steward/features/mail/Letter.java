package steward.features.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.List;
import steward.domain.approval.Preview;

/** A plain-text mail to one person. */
record Letter(InternetAddress from, InternetAddress to, String subject, String body) {
    Preview preview() {
        return new Preview(
                "Send an email",
                List.of(
                        new Preview.Field("From", from.toUnicodeString()),
                        new Preview.Field("To", to.toUnicodeString()),
                        new Preview.Field("Subject", subject),
                        new Preview.Field("Body", body)));
    }

    MimeMessage toMime(Session session, String messageId) throws MessagingException {
        var message = new MimeMessage(session);
        message.setFrom(from);
        message.setRecipient(Message.RecipientType.TO, to);
        message.setSubject(subject, UTF_8.name());
        message.setText(body, UTF_8.name());
        message.saveChanges();
        // Saving invents an id, so ours comes after it.
        message.setHeader("Message-ID", messageId);
        return message;
    }
}
