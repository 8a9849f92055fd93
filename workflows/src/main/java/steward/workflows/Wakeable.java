package steward.workflows;

import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import steward.domain.work.WorkStatus;

/** What every workflow offers. PostgreSQL holds the facts, so a signal only says "look again". */
public interface Wakeable {
    String WAKE = "wake";
    String STATUS = "status";

    @SignalMethod(name = WAKE)
    void wake();

    @QueryMethod(name = STATUS)
    WorkStatus status();
}
