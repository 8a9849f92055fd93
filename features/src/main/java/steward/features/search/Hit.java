package steward.features.search;

/**
 * A passage that a search found.
 *
 * @param id that of the record under which it was put
 * @param ordinal its place among that record's passages, from 0
 * @param score from 0 to 1, and comparable only within one search
 * @param relevant whether it shares a word with the query or is close in meaning, and is not just the nearest there is
 */
public record Hit(String kind, String id, int ordinal, String heading, String text, double score, boolean relevant) {}
