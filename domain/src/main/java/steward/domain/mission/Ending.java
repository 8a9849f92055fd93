package steward.domain.mission;

public enum Ending {
    GOAL_MET,
    OUT_OF_TIME,
    CANCELLED
}
