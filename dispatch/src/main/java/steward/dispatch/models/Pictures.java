package steward.dispatch.models;

import java.util.Optional;
import steward.domain.FileData;
import steward.domain.model.Picture;

/** Where the gateway gets the bytes of an image, in the workspace in scope. */
public interface Pictures {
    /** In a format and size that every provider takes. Empty once the file has been deleted. */
    Optional<FileData> load(Picture picture);
}
