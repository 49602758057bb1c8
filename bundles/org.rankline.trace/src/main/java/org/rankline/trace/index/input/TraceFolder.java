package org.rankline.trace.index.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.read.TraceFormat;

/** A folder that is a trace, with no anchor file. */
public record TraceFolder(Path path, TraceFormat format) {
  /** The one that this path is, or is a file of. */
  public static Optional<TraceFolder> of(Path path, List<TraceFormat> formats) throws IOException {
    List<TraceFormat> candidates =
        Files.isDirectory(path) ? formats : TraceFiles.find(path, formats).stream().toList();
    for (TraceFormat format : candidates) {
      Optional<Path> folder = format.folderOf(path);
      if (folder.isPresent()) {
        return Optional.of(new TraceFolder(folder.get(), format));
      }
    }
    return Optional.empty();
  }

  /** The files that it is read from. */
  public List<Path> files() throws IOException {
    return format.members(path);
  }
}
