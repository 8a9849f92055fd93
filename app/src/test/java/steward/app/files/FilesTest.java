package steward.app.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static steward.app.Api.id;
import static steward.app.Staff.callsThenEchoes;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import steward.app.Api;
import steward.app.TestSteward;
import steward.app.people.Colleague;
import steward.domain.FileData;
import steward.testkit.models.Answer;
import tools.jackson.databind.JsonNode;

class FilesTest {
    private static final byte[] PRICES = "Rye loaf: 4 €\n".getBytes(UTF_8);

    private final TestSteward steward = TestSteward.shared();
    private final Api api = steward.newWorkspace();
    private final Uploads uploads = new Uploads(api);

    @Test
    void aFileOfTheLargestSizeComesBackByteForByte() {
        byte[] content = new byte[FileData.MAX_BYTES];
        new Random(1).nextBytes(content);

        JsonNode file = uploads.form("/files", "Preisliste März.pdf", "application/octet-stream", content)
                .ok();

        assertThat(file.path("name").asString()).isEqualTo("Preisliste März.pdf");
        assertThat(file.path("media_type").asString()).isEqualTo("application/pdf");
        assertThat(file.path("origin").asString()).isEqualTo("upload");
        assertThat(Arrays.equals(uploads.download(id(file)).body(), content)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/csv", "application/x-www-form-urlencoded"})
    void aFileMayBeTheWholeBody(String type) {
        JsonNode file = uploads.raw("/files?filename=prices.csv&agent=sdr", type, PRICES)
                .ok();

        assertThat(file.path("media_type").asString()).isEqualTo("text/csv");
        assertThat(file.path("agent").asString()).isEqualTo("sdr");
        assertThat(uploads.download(id(file)).body()).isEqualTo(PRICES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/html", "image/svg+xml", "application/xhtml+xml", "text/javascript"})
    void aDownloadIsNeverActiveContent(String type) {
        String file = id(uploads.form("/files", "../../a\u202Eb;.html", type, "<script>".getBytes(UTF_8))
                .ok());

        var headers = uploads.download(file).headers();

        assertThat(headers.firstValue("Content-Type")).hasValue("application/octet-stream");
        assertThat(headers.firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment;")
                .endsWith("''ab%3B.html");
        assertThat(headers.firstValue("X-Content-Type-Options")).hasValue("nosniff");
        assertThat(headers.firstValue("Content-Security-Policy").orElseThrow()).contains("sandbox");
    }

    @Test
    void badUploadsAreRefusedAndLeaveNothing() {
        assertThat(uploads.form("/files", "big.bin", "a/b", new byte[FileData.MAX_BYTES + 1])
                        .refused(413))
                .contains("'big.bin'", "20 MiB");
        assertThat(uploads.form("/files", "blank.txt", "text/plain", new byte[0])
                        .refused(422))
                .contains("'blank.txt' is empty");
        assertThat(uploads.form("/files", "a.txt", "text/plain", PRICES, "agent", "nobody")
                        .refused(422))
                .contains("no agent 'nobody'");
        assertThat(uploads.raw(
                                "/files",
                                "multipart/form-data; boundary=x",
                                "--x\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\ncut"
                                        .getBytes(UTF_8))
                        .refused(400))
                .contains("cut short");
        assertThat(uploads.raw("/files", "multipart/form-data", PRICES).refused(400))
                .contains("-F file=@");
        assertThat(uploads.raw("/files", "application/json", "{}".getBytes(UTF_8))
                        .refused(422))
                .contains("file: is required");
        assertThat(api.items("/files")).isEmpty();
    }

    @Test
    void aFileThatIsSaidToBeTooLargeIsRefusedBeforeItIsSent() throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), api.port())) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream()
                    .write(("POST /api/v1/files HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + api.token()
                                    + "\r\nContent-Type: application/pdf\r\nContent-Length: 5000000000\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine())
                    .contains("413");
        }
    }

    @Test
    void filesListByAgentAndComeBackAfterDeletion() {
        String prices = uploads.store("prices.txt", PRICES, "agent", "sdr");
        String brief = uploads.store("brief.txt", PRICES, "agent", "copywriter");
        assertThat(api.items("/files")).extracting(Api::id).containsExactly(brief, prices);
        assertThat(api.items("/files?agent=sdr")).extracting(Api::id).containsExactly(prices);

        api.send("DELETE", "/files/" + prices, null).ok();
        assertThat(api.items("/files")).extracting(Api::id).containsExactly(brief);
        assertThat(api.send("GET", "/files", Map.of("hidden", true)).ok().path("items"))
                .extracting(Api::id)
                .containsExactly(prices);
        assertThat(uploads.download(prices).statusCode()).isEqualTo(404);

        api.post("/files/" + prices + "/restore", null);
        assertThat(uploads.download(prices).body()).isEqualTo(PRICES);
    }

    @Test
    void aPrivateFileExistsForNobodyElseNorTheirAgentsUntilItIsShared() {
        Api member = Colleague.add(api, "member").api();
        String file = new Uploads(member).store("payslip.txt", PRICES);
        String reader =
                steward.staff.hire(api, callsThenEchoes(Answer.call("read_file", Map.of("id", file))), "read_file");

        assertThat(api.items("/files")).isEmpty();
        assertThat(uploads.download(file).statusCode()).isEqualTo(404);
        api.send("DELETE", "/files/" + file, null).refused(404);
        assertThat(api.run(reader, "Read it").path("output").asString()).contains("There is no file");
        assertThat(member.run(reader, "Read it").path("output").asString()).contains("Rye loaf: 4 €");

        member.send("PATCH", "/files/" + file, Map.of("shared", true)).ok();
        assertThat(uploads.download(file).body()).isEqualTo(PRICES);
        api.send("PATCH", "/files/" + file, Map.of("shared", false)).refused(403);
    }

    @Test
    void aGuestsAgentCannotReadEvenASharedFile() {
        String file = uploads.store("prices.txt", PRICES, "shared", "true");
        String reader =
                steward.staff.hire(api, callsThenEchoes(Answer.call("read_file", Map.of("id", file))), "read_file");

        assertThat(Colleague.add(api, "member")
                        .api()
                        .run(reader, "Read it")
                        .path("output")
                        .asString())
                .contains("Rye loaf");
        assertThat(Colleague.guestOf(api)
                        .api()
                        .run(reader, "Read it")
                        .path("output")
                        .asString())
                .contains("There is no file");
    }

    @Test
    void anAgentWritesTextFilesButNoPretendDocuments() {
        String writer = steward.staff.hire(
                api,
                callsThenEchoes(
                        Answer.call("write_file", Map.of("name", "plan.md", "text", "# Plan\nBake more.")),
                        Answer.call("write_file", Map.of("name", "plan.docx", "text", "Bake more."))),
                "write_file");

        JsonNode run = api.run(writer, "Plan");

        assertThat(run.path("output").asString()).contains("not plain text");
        assertThat(api.items("/files?run_id=" + id(run))).singleElement().satisfies(file -> {
            assertThat(file.path("origin").asString()).isEqualTo("generated");
            assertThat(file.path("agent").asString()).isEqualTo(writer);
            assertThat(uploads.download(id(file)).body()).asString(UTF_8).isEqualTo("# Plan\nBake more.");
        });
    }
}
