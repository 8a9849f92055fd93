package steward.features.brand;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import steward.domain.Default;
import steward.domain.Describe;
import steward.features.records.Kind;

/** Who the business is and how it speaks. Its name, time zone and quiet hours are the workspace's. */
@Kind(
        name = "brand",
        plural = "brands",
        about = "The brand context.",
        versioned = true,
        without = {
            Kind.Verb.CREATE,
            Kind.Verb.GET,
            Kind.Verb.LIST,
            Kind.Verb.UPDATE,
            Kind.Verb.DELETE,
            Kind.Verb.VERSIONS
        })
public record Brand(
        @Size(max = 200) @Nullable String ownerName,
        @Size(max = 2000) @Nullable String ownerBackground,
        @Default("[]") @Size(max = 20) List<@Size(max = 300) String> credentials,

        @Describe("Such as EUR.") @Default("USD") @Pattern(regexp = "^[A-Z]{3}$")
        String currency,

        @Size(max = 300) @Nullable String tagline,
        @Size(max = 2000) @Nullable String offer,
        @Size(max = 2000) @Nullable String idealCustomer,
        @Size(max = 2000) @Nullable String revenueModel,
        @Size(max = 2000) @Nullable String currentFocus,
        @Default("[]") @Size(max = 50) List<@Size(max = 200) String> competitors,

        @Describe("For mail footers.") @Size(max = 500) @Nullable
        String postalAddress,

        @Default("[]") @Size(max = 10) List<@Size(max = 60) String> tone,
        @Default("[]") @Size(max = 10) List<@Size(max = 3000) String> writingSamples,
        @Default("[]") @Size(max = 200) List<@Size(max = 200) String> preferredPhrases,
        @Default("[]") @Size(max = 200) List<@Size(max = 200) String> bannedPhrases,
        @Default("[]") @Size(max = 50) List<@Size(max = 200) String> topicsToOwn,
        @Default("[]") @Size(max = 50) List<@Size(max = 200) String> topicsToAvoid,
        @Default("[]") @Size(max = 50) List<ChannelRule> channelRules,
        @Default("[]") @Size(max = 10) List<@Size(max = 60) String> colours,

        @Describe("A URL or a file's id.") @Size(max = 2000) @Nullable
        String logo,

        @Size(max = 500) @Nullable String publishingRhythm,
        @Size(max = 500) @Nullable String reviewHours,
        @Default("[]") @Size(max = 50) List<@Size(max = 300) String> alwaysAsk,

        @Describe("Guidance only: it lifts no approval.") @Default("[]") @Size(max = 50)
        List<@Size(max = 300) String> neverAsk) {

    public record ChannelRule(
            @NotBlank @Size(max = 60) String channel,
            @NotBlank @Size(max = 1000) String rule) {}
}
