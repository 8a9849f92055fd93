package steward.dispatch.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import steward.dispatch.settings.Settings;

/** The rule alone, on literal addresses: nothing is resolved or connected to. */
class AddressRuleTest {
    private final AddressRule rule = new AddressRule(new Settings(Map.of()));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.255.255.255",
                "100.64.0.0",
                "100.127.255.255",
                "127.0.0.1",
                "127.9.9.9",
                "169.254.0.1",
                "172.16.0.0",
                "172.31.255.255",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fe80::1",
                "fd00::1",
                "ff02::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                "2001:0:a00:1::"
            })
    void whatIsNotPublicIsRefused(String literal) {
        assertThat(rule.permits("host.invalid", InetAddress.ofLiteral(literal))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "11.0.0.0",
                "100.63.255.255",
                "100.128.0.0",
                "128.0.0.0",
                "169.255.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "192.169.0.0",
                "223.255.255.255",
                "2001:1::1",
                "2a00::1",
                "::ffff:11.0.0.0"
            })
    void itsPublicNeighboursArePermitted(String literal) {
        assertThat(rule.permits("host.invalid", InetAddress.ofLiteral(literal))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "nas.LAN,10.0.0.9,true",
        "other.lan,10.0.0.5,true",
        "other.lan,10.0.0.50,false",
        "sub.nas.lan,10.0.0.9,false"
    })
    void theOperatorCanListAHostOrAnAddress(String host, String literal, boolean permitted) {
        var listing = new AddressRule(new Settings(Map.of(AddressRule.ALLOW_SETTING, "NAS.lan, 10.0.0.5")));

        assertThat(listing.permits(host, InetAddress.ofLiteral(literal))).isEqualTo(permitted);
    }
}
