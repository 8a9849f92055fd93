package steward.domain;

/** A person's standing in a workspace, from least to most trusted. */
public enum Role {
    GUEST,
    MEMBER,
    OWNER;

    public boolean atLeast(Role needed) {
        return compareTo(needed) >= 0;
    }
}
