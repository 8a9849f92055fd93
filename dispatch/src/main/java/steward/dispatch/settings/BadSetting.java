package steward.dispatch.settings;

/** A setting that cannot be used. The message starts with its name and ends with the mend. */
public final class BadSetting extends RuntimeException {
    public BadSetting(String name, String problem) {
        super(name + " " + problem);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
