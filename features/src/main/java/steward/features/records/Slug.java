package steward.features.records;

/** The form of a slug, for {@code @Pattern} and {@code @Size}. */
public final class Slug {
    public static final String PATTERN = "^[a-z0-9][a-z0-9-]*$";
    public static final int LONGEST = 80;

    private Slug() {}
}
