package steward.dispatch.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.stereotype.Component;
import steward.domain.Refusal;

/** AES-256-GCM for secrets at rest. It seals with the current key and opens with that or any retired one. */
@Component
public final class Vault {
    public static final String KEY = "STEWARD_SECRET_KEY";
    public static final String RETIRED_KEYS = "STEWARD_RETIRED_SECRET_KEYS";

    private static final String MEND = "Use 32 random bytes in base64, as `openssl rand -base64 32` prints.";
    private static final int NONCE_BYTES = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final List<SecretKeySpec> keys;

    public Vault(Settings settings) {
        keys = Stream.concat(
                        Stream.of(key(KEY, settings.require(KEY, MEND))),
                        Splitter.on(',')
                                .trimResults()
                                .omitEmptyStrings()
                                .splitToStream(settings.find(RETIRED_KEYS).orElse(""))
                                .map(text -> key(RETIRED_KEYS, text)))
                .toList();
    }

    /** A new unguessable string that is safe in a URL. */
    public static String randomSecret() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(randomBytes(32));
    }

    /** @param context names the secret's place, so that a sealed value copied to another row does not open */
    public String seal(String secret, String context) {
        byte[] nonce = randomBytes(NONCE_BYTES);
        try {
            byte[] sealed =
                    cipher(Cipher.ENCRYPT_MODE, keys.getFirst(), nonce, context).doFinal(secret.getBytes(UTF_8));
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    public String open(String sealed, String context) {
        byte[] bytes = Base64.getDecoder().decode(sealed);
        for (SecretKeySpec key : keys) {
            try {
                return new String(
                        cipher(Cipher.DECRYPT_MODE, key, Arrays.copyOf(bytes, NONCE_BYTES), context)
                                .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES),
                        UTF_8);
            } catch (AEADBadTagException _) {
                // Sealed with another of the keys.
            } catch (GeneralSecurityException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        throw Refusal.unavailable("A stored secret was sealed with a key that Steward no longer has. Put that key in "
                + RETIRED_KEYS + ", or store the secret again.");
    }

    private static Cipher cipher(int mode, SecretKeySpec key, byte[] nonce, String context)
            throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(128, nonce));
        cipher.updateAAD(context.getBytes(UTF_8));
        return cipher;
    }

    private static SecretKeySpec key(String setting, String text) {
        if (!text.matches("[A-Za-z0-9+/]{43}=?")) {
            throw new BadSetting(setting, "is not a key. " + MEND);
        }
        return new SecretKeySpec(Base64.getDecoder().decode(text), "AES");
    }

    private static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
