package steward.trials.chaos;

/** What a mail says and to whom: the arguments of {@code send_email}. */
record Letter(String to, String subject, String body) {}
