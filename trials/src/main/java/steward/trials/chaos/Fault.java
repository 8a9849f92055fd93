package steward.trials.chaos;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One blow to the cluster.
 *
 * @param lull the time before it
 * @param length until the part is started again, or thawed
 */
record Fault(Kind kind, Moment moment, Duration lull, Duration length) {
    private static final int KILLS_PER_FREEZE = 12;

    enum Kind {
        KILL_WORKER,
        KILL_API,
        KILL_POSTGRES,
        KILL_TEMPORAL,
        KILL_VALKEY,
        FREEZE_WORKER
    }

    enum Moment {
        /** While a model call is under way, and whatever else happens to be. */
        MID_WORK,
        /** A send has its intent on record, and the mailbox has nothing. */
        BEFORE_GREETING,
        /** The mailbox has accepted a mail and not yet said so. */
        BEFORE_ANSWER
    }

    private record Blow(Kind kind, Moment moment) {}

    /** The first five kill each part once, and the first of all is the one that only the ledger survives. */
    private static final List<Blow> ROUND = List.of(
            new Blow(Kind.KILL_WORKER, Moment.BEFORE_ANSWER),
            new Blow(Kind.KILL_VALKEY, Moment.MID_WORK),
            new Blow(Kind.KILL_POSTGRES, Moment.MID_WORK),
            new Blow(Kind.KILL_TEMPORAL, Moment.MID_WORK),
            new Blow(Kind.KILL_API, Moment.MID_WORK),
            new Blow(Kind.KILL_WORKER, Moment.MID_WORK),
            new Blow(Kind.KILL_WORKER, Moment.BEFORE_GREETING),
            new Blow(Kind.KILL_POSTGRES, Moment.BEFORE_ANSWER),
            new Blow(Kind.KILL_WORKER, Moment.MID_WORK),
            new Blow(Kind.KILL_TEMPORAL, Moment.MID_WORK),
            new Blow(Kind.KILL_API, Moment.MID_WORK),
            new Blow(Kind.KILL_VALKEY, Moment.MID_WORK));

    /** One round in order and the rest shuffled, with freezes among them once every part has been killed. */
    static List<Fault> draw(int kills, Random random) {
        var faults = new ArrayList<Fault>();
        for (int kill = 0; kill < kills; kill++) {
            Blow blow = ROUND.get(kill % ROUND.size());
            faults.add(new Fault(blow.kind(), blow.moment(), millis(random, 0, 4000), millis(random, 0, 1500)));
            if (kill % KILLS_PER_FREEZE == 4) {
                faults.add(freeze(Moment.values()[kill / KILLS_PER_FREEZE % Moment.values().length], random));
            }
        }
        Collections.shuffle(faults.subList(Math.min(faults.size(), 6), faults.size()), random);
        return faults;
    }

    /** Past the heartbeat time-out of 10 s. In a send, also past the 30 s after which the owner is asked about it. */
    private static Fault freeze(Moment moment, Random random) {
        Duration length = moment == Moment.MID_WORK ? millis(random, 12_000, 16_000) : millis(random, 32_000, 40_000);
        return new Fault(Kind.FREEZE_WORKER, moment, millis(random, 0, 4000), length);
    }

    private static Duration millis(Random random, int least, int most) {
        return Duration.ofMillis(random.nextInt(least, most));
    }
}
