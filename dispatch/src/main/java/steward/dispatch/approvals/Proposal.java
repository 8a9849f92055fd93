package steward.dispatch.approvals;

import steward.dispatch.Digests;
import steward.domain.approval.Preview;
import tools.jackson.databind.node.ObjectNode;

/** What a card is about, and the digest that binds a decision to it. */
public record Proposal(String operation, ObjectNode arguments, Preview preview) {
    public String digest() {
        return Digests.ofValues(operation, arguments, preview);
    }
}
