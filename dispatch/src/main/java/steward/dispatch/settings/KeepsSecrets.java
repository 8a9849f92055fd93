package steward.dispatch.settings;

/** Whatever stores what the {@link Vault} seals says where, so that a new key can take over from a retired one. */
public interface KeepsSecrets {
    /** @param context an SQL expression over the row, for the context that its value was sealed with */
    record SealedColumn(String table, String column, String context) {}

    SealedColumn sealedColumn();
}
