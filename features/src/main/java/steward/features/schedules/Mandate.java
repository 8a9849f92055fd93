package steward.features.schedules;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import steward.domain.Effect;
import steward.domain.PersonId;
import steward.domain.ScheduleId;
import steward.domain.budget.Account;
import steward.domain.budget.Budget;
import steward.features.chat.ChatId;

/**
 * For whom a schedule works, and within what bounds. One that a run set has that run's bounds.
 *
 * @param person null for a default schedule, which works for the owners
 * @param budget for each firing
 * @param payer the budget out of which all its firings come
 * @param chat the chat that asked for it
 * @param family the schedule or run from which it descends, or else its own id
 * @param wakers the agents whose scheduled runs led to it
 */
public record Mandate(
        @Nullable PersonId person,
        Effect allow,
        boolean rehearsal,
        @Nullable Budget budget,
        @Nullable Payer payer,
        @Nullable ChatId chat,
        UUID family,
        List<String> wakers) {
    public record Payer(Account.Kind kind, UUID id) {}

    public static Mandate of(@Nullable PersonId person, Effect allow, ScheduleId schedule) {
        return new Mandate(person, allow, false, null, null, null, schedule.value(), List.of());
    }

    Mandate with(Effect ceiling, boolean rehearsing, @Nullable Budget each) {
        return new Mandate(person, ceiling, rehearsing, each, payer, chat, family, wakers);
    }

    Mandate wokenBy(List<String> agents) {
        return new Mandate(
                person,
                allow,
                rehearsal,
                budget,
                payer,
                chat,
                family,
                Stream.concat(wakers.stream(), agents.stream()).distinct().toList());
    }

    /** Whether setting this to work gives the holder of the other nothing that it lacks. */
    boolean within(Mandate other) {
        return allow.within(other.allow)
                && (rehearsal || !other.rehearsal)
                && (other.payer == null || other.payer.equals(payer));
    }
}
