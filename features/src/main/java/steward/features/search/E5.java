package steward.features.search;

import static java.util.Objects.requireNonNull;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** The quantised e5-small-v2 network, loaded. It is safe to share, and each call uses one core. */
final class E5 {
    private final OrtEnvironment runtime;
    private final OrtSession session;
    private final HuggingFaceTokenizer tokenizer;

    E5() throws IOException, OrtException {
        // Without these, the tokenizer asks a cloud's metadata service where it runs and reports to its makers.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
        runtime = OrtEnvironment.getEnvironment();
        runtime.setTelemetry(false);
        try (var options = new OrtSession.SessionOptions();
                InputStream weights = resource("/e5-small-v2-q.onnx");
                InputStream vocabulary = resource("/e5-small-v2-q-tokenizer.json")) {
            options.setIntraOpNumThreads(1);
            // An arena would keep the memory of the longest text for good.
            options.setCPUArenaAllocator(false);
            session = runtime.createSession(weights.readAllBytes(), options);
            tokenizer = HuggingFaceTokenizer.newInstance(
                    vocabulary, Map.of("padding", "false", "truncation", "true", "maxLength", "512"));
        }
    }

    /** The sum of the tokens' vectors. */
    float[] embed(String text) throws OrtException {
        Encoding tokens = tokenizer.encode(text);
        try (var ids = tensor(tokens.getIds());
                var mask = tensor(tokens.getAttentionMask());
                var types = tensor(tokens.getTypeIds());
                var result = session.run(Map.of("input_ids", ids, "attention_mask", mask, "token_type_ids", types))) {
            float[][] states = ((float[][][]) result.get(0).getValue())[0];
            var sum = new float[states[0].length];
            for (float[] state : states) {
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += state[i];
                }
            }
            return sum;
        }
    }

    private OnnxTensor tensor(long[] values) throws OrtException {
        return OnnxTensor.createTensor(runtime, new long[][] {values});
    }

    private static InputStream resource(String name) {
        return requireNonNull(E5.class.getResourceAsStream(name), name);
    }
}
