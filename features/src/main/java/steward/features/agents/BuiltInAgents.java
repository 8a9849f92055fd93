package steward.features.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Component;
import steward.dispatch.Json;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The files of {@code agents/}: front matter for the fields, and the prompt below it. The file's name is the id. */
@Component
public final class BuiltInAgents {
    private static final Pattern LAYOUT = Pattern.compile("---\\R(.*?)\\R---\\R(.*)", Pattern.DOTALL);

    /** Added to the {@code more_tools} of every file that grants a tool at all. */
    private static final List<String> COMMON_TOOLS = List.of(
            "search_documents",
            "read_document",
            "read_file",
            "list_wiki_entries",
            "get_wiki_entry",
            "get_brand",
            "recall_memory",
            "save_memory",
            "update_memory",
            "calculate_date",
            "load_skill",
            "scratchpad_read",
            "scratchpad_write",
            "todo_write");

    private static final List<String> LEADS_TOOLS =
            List.of("emit_event", "subscribe_to_event", "set_reminder", "create_schedule", "list_schedules");

    private final List<Agent> agents;

    BuiltInAgents() throws IOException {
        var found = new ArrayList<Agent>();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources("classpath*:agents/*.md")) {
            found.add(parse(requireNonNull(file.getFilename()), file.getContentAsString(UTF_8)));
        }
        agents = List.copyOf(found);
    }

    public List<Agent> all() {
        return agents;
    }

    private static Agent parse(String file, String text) {
        Matcher parts = LAYOUT.matcher(text);
        if (!parts.matches() || !(YAMLMapper.shared().readTree(parts.group(1)) instanceof ObjectNode fields)) {
            throw new IllegalStateException(
                    "agents/" + file + " must start with front matter between two lines of ---");
        }
        if (fields.has("tools")) {
            COMMON_TOOLS.forEach(fields.withArrayProperty("more_tools")::add);
        }
        if (fields.path("role_id").asString("").equals("lead")) {
            LEADS_TOOLS.forEach(fields.withArrayProperty("more_tools")::add);
        }
        return Json.convert(
                fields.put("id", file.replace(".md", ""))
                        .put("prompt", parts.group(2).strip()),
                Agent.class);
    }
}
