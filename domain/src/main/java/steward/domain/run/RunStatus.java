package steward.domain.run;

public enum RunStatus {
    RUNNING,
    WAITING,
    COMPLETED,
    FAILED,
    CANCELLED;

    public boolean ended() {
        return this != RUNNING && this != WAITING;
    }
}
