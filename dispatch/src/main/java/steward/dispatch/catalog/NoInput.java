package steward.dispatch.catalog;

/** The input of an operation that takes none. */
public record NoInput() {}
