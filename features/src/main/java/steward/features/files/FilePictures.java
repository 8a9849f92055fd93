package steward.features.files;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.coobird.thumbnailator.Thumbnails;
import net.coobird.thumbnailator.filters.Canvas;
import net.coobird.thumbnailator.geometry.Positions;
import org.springframework.stereotype.Component;
import steward.dispatch.db.Database;
import steward.dispatch.models.Pictures;
import steward.domain.FileData;
import steward.domain.Refusal;
import steward.domain.model.Picture;

/** Files as images that every provider takes: small enough, and PNG, JPEG or WebP. */
@Component
public final class FilePictures implements Pictures {
    /** Providers shrink anything larger, or refuse it. */
    private static final int LONGEST_SIDE = 1568;

    private static final int MOST_BYTES = 1_500_000;
    /** Decoding takes up to four bytes a pixel, however small the file. */
    private static final long MOST_PIXELS = 51_000_000;

    private final Database db;
    private final StoredFiles files;
    private final Semaphore decoding = new Semaphore(1);

    FilePictures(Database db, StoredFiles files) {
        this.db = db;
        this.files = files;
    }

    /** @throws Refusal that says why no model can be shown this file */
    public Picture prepare(StoredFile file) {
        if (!db.exists("select from files where id = ? and picture is not null", file.id())) {
            db.update("update files set picture = ? where id = ?", fit(files.data(file)), file.id());
        }
        return new Picture(file.id(), file.name());
    }

    @Override
    public Optional<FileData> load(Picture picture) {
        return db.find(
                        byte[].class,
                        "select picture from files where id = ? and picture is not null and hidden_at is null",
                        picture.file())
                .map(bytes -> new FileData(
                        picture.name(),
                        isWebp(bytes) ? "image/webp" : bytes[1] == 'P' ? "image/png" : "image/jpeg",
                        bytes));
    }

    private byte[] fit(FileData image) {
        byte[] bytes = image.content();
        if (isWebp(bytes) && bytes.length <= MOST_BYTES) {
            return bytes;
        }
        decoding.acquireUninterruptibly();
        try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            ImageReader reader = ImageIO.getImageReaders(in).next();
            reader.setInput(in);
            int side = Math.max(reader.getWidth(0), reader.getHeight(0));
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MOST_PIXELS) {
                throw Refusal.invalid(
                        "file", "'" + image.name() + "' has more than 50 megapixels. Send a smaller copy.");
            }
            boolean fits = side <= LONGEST_SIDE
                    && bytes.length <= MOST_BYTES
                    && reader.getFormatName().matches("(?i)png|jpeg");
            if (!fits) {
                return asJpeg(bytes, Math.min(side, LONGEST_SIDE));
            }
            // A damaged image would have the provider refuse every later request of its chat.
            reader.read(0);
            return bytes;
        } catch (IOException | NoSuchElementException | IllegalArgumentException | IndexOutOfBoundsException _) {
            throw Refusal.invalid("file", "'" + image.name() + "' cannot be read as an image. Send it as PNG or JPEG.");
        } finally {
            decoding.release();
        }
    }

    private static byte[] asJpeg(byte[] image, int side) throws IOException {
        BufferedImage small =
                Thumbnails.of(new ByteArrayInputStream(image)).size(side, side).asBufferedImage();
        var jpeg = new ByteArrayOutputStream();
        // JPEG has no transparency, and on the black that it would leave, dark text is lost.
        Thumbnails.of(small)
                .scale(1)
                .addFilter(new Canvas(small.getWidth(), small.getHeight(), Positions.CENTER, java.awt.Color.WHITE))
                .outputFormat("jpeg")
                .outputQuality(0.85)
                .toOutputStream(jpeg);
        return jpeg.toByteArray();
    }

    /** The JDK has no reader for it. */
    private static boolean isWebp(byte[] bytes) {
        return bytes.length > 12 && new String(bytes, 8, 4, java.nio.charset.StandardCharsets.US_ASCII).equals("WEBP");
    }
}
