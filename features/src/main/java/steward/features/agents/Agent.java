package steward.features.agents;

import com.google.common.base.Ascii;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.dispatch.Json;
import steward.domain.Describe;

/** An agent's definition: the body of its routes, and the front matter and text of its file. */
public record Agent(
        @Describe("In snake_case.") @Pattern(regexp = "^[a-z][a-z0-9_]{0,63}$")
        String id,

        @NotBlank @Size(max = 200) String name,
        @NotBlank @Size(max = 64) String roleId,
        @NotBlank @Size(max = 100_000) String prompt,

        @Describe("Its job in a line. Other agents find it by this.") @Size(max = 1000) @Nullable
        String description,

        @Size(max = 64) @Nullable String department,
        @Size(max = 20) @Nullable List<String> aliases,

        @Describe("Granted, and offered to the model directly.") @Size(max = 100) @Nullable
        List<String> tools,

        @Describe("Granted, and reached through find_tools. A name may end in *.") @Size(max = 500) @Nullable
        List<String> moreTools,

        @Describe("provider/model, or a tier.") @Nullable String model,

        @Describe("The most model replies in one run; 25 by default.") @Min(1) @Max(1000) @Nullable
        Integer maxSteps,

        @Size(max = 20_000) @Nullable String identity,
        @Size(max = 20_000) @Nullable String context,
        @Size(max = 50) @Nullable List<String> responsibilities,
        @Size(max = 50) @Nullable List<String> constraints,
        @Size(max = 2000) @Nullable String communicationStyle,
        @Size(max = 50) @Nullable List<String> capabilities) {

    /** One that is stored nowhere, and has only a prompt. */
    public static Agent improvised(String id, String prompt) {
        return Json.convert(
                Json.object()
                        .put("id", id)
                        .put("name", id)
                        .put("role_id", "specialist")
                        .put("prompt", prompt),
                Agent.class);
    }

    /** Ids and aliases match without regard to case, and with {@code -} for {@code _}. */
    static String canonical(String name) {
        return Ascii.toLowerCase(name.strip()).replace('-', '_');
    }

    List<String> otherNames() {
        return orNone(aliases).stream().map(Agent::canonical).distinct().toList();
    }

    static List<String> orNone(@Nullable List<String> list) {
        return list == null ? List.of() : list;
    }
}
