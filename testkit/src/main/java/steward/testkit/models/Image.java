package steward.testkit.models;

import static steward.testkit.models.Dialect.require;
import static steward.testkit.models.Dialect.text;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import tools.jackson.databind.JsonNode;

/**
 * An image in a request.
 *
 * @param mediaType empty for Ollama, which is told none
 */
public record Image(String mediaType, String base64) {
    private static final Pattern DATA_URL = Pattern.compile("data:([^;]+);base64,(.+)");

    /** A picture of noise, which does not compress. */
    public static byte[] noise(String format, int width, int height) {
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                width,
                height,
                new Random(width).ints((long) width * height).toArray(),
                0,
                width);
        var bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public byte[] bytes() {
        return Base64.getDecoder().decode(base64);
    }

    public BufferedImage decoded() {
        try {
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(bytes()));
            if (image != null) {
                return image;
            }
        } catch (IOException _) {
            // Refused below.
        }
        throw new Dialect.Rejected(new Fault.Invalid("Could not process image."));
    }

    /** In any of the four formats. */
    static List<Image> in(JsonNode body) {
        var images = new ArrayList<Image>();
        for (JsonNode message : body.path(body.has("contents") ? "contents" : "messages")) {
            message.path("images").forEach(data -> images.add(new Image("", data.asString())));
            for (JsonNode part : message.path(body.has("contents") ? "parts" : "content")) {
                if (part.has("image_url")) {
                    Matcher url = DATA_URL.matcher(text(part.path("image_url"), "url"));
                    require(url.matches(), "Invalid image URL.");
                    images.add(new Image(url.group(1), url.group(2)));
                } else if (part.has("source")) {
                    images.add(new Image(text(part.path("source"), "media_type"), text(part.path("source"), "data")));
                } else if (part.has("inlineData")) {
                    images.add(new Image(
                            text(part.path("inlineData"), "mimeType"), text(part.path("inlineData"), "data")));
                }
            }
        }
        return images;
    }

    /** The strictest rule of any provider: Anthropic's sizes and check of the type, and Gemini's formats. */
    void requireAcceptable() {
        require(base64.length() <= 5 << 20, "The image exceeds 5 MB.");
        require(mediaType.matches("|image/(png|jpeg|webp)"), "Unsupported image type.");
        if (!mediaType.equals("image/webp")) {
            BufferedImage image = decoded();
            require(Math.max(image.getWidth(), image.getHeight()) <= 8000, "The image exceeds 8000 pixels.");
            require(
                    mediaType.isEmpty() || mediaType.equals("image/png") == (bytes()[1] == 'P'),
                    "The image does not match the given media type.");
        }
    }
}
