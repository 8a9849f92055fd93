package steward.domain.model;

import steward.domain.FileId;

/** An image in a message. The journal keeps this reference, and the bytes are loaded for each request. */
public record Picture(FileId file, String name) {}
