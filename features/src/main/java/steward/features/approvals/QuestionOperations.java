package steward.features.approvals;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Caller;
import steward.dispatch.Json;
import steward.dispatch.approvals.Approval;
import steward.dispatch.approvals.Decisions;
import steward.dispatch.approvals.Gate;
import steward.dispatch.approvals.Proposal;
import steward.dispatch.approvals.Proposals;
import steward.dispatch.catalog.Awaited;
import steward.dispatch.catalog.Operation;
import steward.dispatch.catalog.Operations;
import steward.dispatch.db.Database;
import steward.dispatch.db.Page;
import steward.domain.ApprovalId;
import steward.domain.Describe;
import steward.domain.Effect;
import steward.domain.MissionId;
import steward.domain.Refusal;
import steward.domain.RunId;
import steward.domain.approval.ApprovalStatus;
import steward.domain.approval.Preview;
import tools.jackson.databind.node.ObjectNode;

@Operations
final class QuestionOperations {
    private static final String ASK = "ask_user";

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Ask(
            @NotBlank @Size(max = 3000) String question,

            @Describe("Short answers to pick from.") @Size(max = 10) @Nullable
            List<String> choices) {}

    record Answer(
            ApprovalId id, @NotBlank @Size(max = 10_000) String answer) {}

    record Question(
            ApprovalId id,
            @Nullable RunId runId,
            @Nullable String agent,
            @Nullable MissionId missionId,
            String question,
            List<String> choices,
            ApprovalStatus status,
            @Nullable String answer,
            Instant expiresAt) {
        static Question of(Approval card) {
            Ask ask = Json.convert(card.arguments(), Ask.class);
            return new Question(
                    card.id(),
                    card.runId(),
                    card.agent(),
                    card.missionId(),
                    ask.question(),
                    requireNonNullElse(ask.choices(), List.of()),
                    card.status(),
                    card.status() == ApprovalStatus.ANSWERED ? card.note() : null,
                    card.expiresAt());
        }
    }

    private final Database db;
    private final Proposals proposals;
    private final Decisions decisions;

    QuestionOperations(Database db, Proposals proposals, Decisions decisions) {
        this.db = db;
        this.proposals = proposals;
        this.decisions = decisions;
    }

    /** The dispatcher finds the card again when the run wakes, so this runs once for each question. */
    @Operation(
            name = ASK,
            effect = Effect.READ,
            transactional = true,
            description = "Ask the owner a question, and wait for the answer. It may take days.")
    Awaited<Gate.Verdict> ask(Ask ask, Caller.Agent caller) {
        if (ask.choices() != null
                && ask.choices().stream().anyMatch(choice -> choice.isBlank() || choice.length() > 200)) {
            throw Refusal.invalid("choices", "each must have 1 to 200 characters.");
        }
        var preview = new Preview("A question", List.of(new Preview.Field("Question", ask.question())));
        return Gate.verdict(proposals.propose(
                caller, Approval.Kind.QUESTION, new Proposal(ASK, (ObjectNode) Json.tree(ask), preview)));
    }

    @Operation(
            name = "answer_question",
            effect = Effect.OWNER,
            route = "POST /questions/{id}/answer",
            description = "Answer an agent's question, with one of its choices or in your own words.")
    Question answer(Answer answer, Caller.Person person) {
        return Question.of(decisions.decide(answer.id(), ApprovalStatus.ANSWERED, answer.answer(), null, person));
    }

    @Operation(
            name = "list_questions",
            effect = Effect.READ,
            route = "GET /questions",
            description = "List agents' questions, newest first.")
    Page<Question> list(ApprovalOperations.Filter filter, Caller.Person person) {
        return filter.page(db, "kind = 'question'", person).map(Question::of);
    }
}
