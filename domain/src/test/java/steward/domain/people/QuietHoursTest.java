package steward.domain.people;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuietHoursTest {
    @ParameterizedTest
    @CsvSource({
        "22:00, 07:00, 2027-03-27T23:00, 2027-03-28T05:00:00Z",
        "22:00, 07:00, 2027-03-27T06:59, 2027-03-27T06:00:00Z",
        "22:00, 07:00, 2027-03-27T07:00,",
        "12:00, 14:00, 2027-03-27T12:00, 2027-03-27T13:00:00Z",
        "12:00, 14:00, 2027-03-27T15:00,",
        "09:00, 09:00, 2027-03-27T09:00,"
    })
    void quietEndsAtTheLocalTimeEvenAcrossAClockChange(
            LocalTime from, LocalTime until, LocalDateTime now, Instant end) {
        assertThat(new QuietHours(from, until).endAfter(now.atZone(ZoneId.of("Europe/Berlin"))))
                .isEqualTo(Optional.ofNullable(end));
    }
}
