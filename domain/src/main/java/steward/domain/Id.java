package steward.domain;

import java.util.UUID;

/** A typed id. It is a plain UUID in JSON and in the database. */
public interface Id {
    UUID value();
}
