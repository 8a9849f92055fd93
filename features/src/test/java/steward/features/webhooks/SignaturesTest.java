package steward.features.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SignaturesTest {
    @Test
    void gitHubsPublishedVectorHolds() {
        assertThat(Signatures.github("It's a Secret to Everybody", "Hello, World!".getBytes(UTF_8)))
                .isEqualTo("sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17");
    }

    @Test
    void anyChangedBitChangesTheSignature() {
        var random = new Random(6);
        String secret = Signatures.newSecret();
        for (int round = 0; round < 200; round++) {
            byte[] body = new byte[1 + random.nextInt(300)];
            random.nextBytes(body);
            String header = "v1,old " + Signatures.standard(secret, "id", "1", body);
            assertThat(Signatures.offered(Signatures.standard(secret, "id", "1", body), header))
                    .isTrue();
            body[random.nextInt(body.length)] ^= (byte) (1 << random.nextInt(8));
            assertThat(Signatures.offered(Signatures.standard(secret, "id", "1", body), header))
                    .isFalse();
        }
    }
}
