package steward.features.channels;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import steward.dispatch.Ids;
import steward.dispatch.Json;
import steward.dispatch.approvals.Approval;
import steward.dispatch.approvals.StandingRule;
import steward.dispatch.channels.Post;
import steward.dispatch.channels.Span;
import steward.dispatch.notices.Notice;
import steward.domain.approval.Limit;
import tools.jackson.databind.JsonNode;

/** Turns a card into the offer of a standing rule, whose bounds the owner reads before anything is allowed. */
@Component
final class AlwaysAllow {
    private static final int DAILY_CAP = 10;
    private static final int DAYS = 30;
    private static final String RECIPIENT = "to";
    private static final Pattern MAIL_ADDRESS = Pattern.compile("[^@\\s<>]+(@[\\w.-]+)");

    private final Offers offers;
    private final Cards cards;

    AlwaysAllow(Offers offers, Cards cards) {
        this.offers = offers;
        this.cards = cards;
    }

    Post propose(Approval card) {
        var choices = new LinkedHashMap<String, List<Limit>>();
        JsonNode recipient = card.arguments().path(RECIPIENT);
        if (recipient.isString()) {
            String to = recipient.stringValue();
            choices.put("Allow only to " + to, List.of(new Limit(RECIPIENT, List.of(to), null, null, null)));
            Matcher address = MAIL_ADDRESS.matcher(to);
            if (address.matches()) {
                choices.put(
                        "Allow to anyone " + address.group(1),
                        List.of(new Limit(RECIPIENT, null, address.group(1), null, null)));
            }
        } else {
            choices.put("Allow, whatever the arguments", List.of());
        }
        String bounds = "\nAction: " + card.operation() + "\n" + cards.origin(card)
                + "At most " + DAILY_CAP + " a day, for " + DAYS + " days.\n\n"
                + "Within these bounds you will not be asked, and will not see the text first. Choosing also approves this card.\n"
                + choices.keySet().stream().map(label -> "\n• " + label).collect(joining());
        return Post.of(List.of(Span.strong("Always allow this?"), Span.plain(bounds)))
                .with(choices.entrySet().stream()
                        .map(choice -> List.of(button(card, choice.getKey(), choice.getValue())))
                        .toList());
    }

    private Post.Button button(Approval card, String label, List<Limit> limits) {
        var terms = new StandingRule.Terms(card.operation(), card.agent(), card.missionId(), limits, DAILY_CAP, DAYS);
        return offers.button(
                Ids.next(), new Notice.Offer(label, StandingRule.Terms.OPERATION, Json.tree(terms)), card.id());
    }
}
