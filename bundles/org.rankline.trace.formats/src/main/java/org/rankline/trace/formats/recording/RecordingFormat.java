package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.core.Failures;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.run.RankHeader;
import org.rankline.trace.formats.recording.symbols.Symbols;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceReader;

/** Rankline's own recording: the folder of the ranks' files, or that folder saved as a zip. */
public final class RecordingFormat implements TraceFormat {
  /** Of a saved recording. */
  public static final String EXTENSION = ".rankline";

  private final Optional<Manifest> known;
  private final Optional<Symbols> resolved;

  public RecordingFormat() {
    known = Optional.empty();
    resolved = Optional.empty();
  }

  /** For a folder of whose run the caller knows what a saved recording would add. */
  public RecordingFormat(Manifest manifest, Symbols symbols) {
    known = Optional.of(manifest);
    resolved = Optional.of(symbols);
  }

  @Override
  public String name() {
    return "Rankline";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return Manifest.begins(head) || RankHeader.version(head) >= 0;
  }

  @Override
  public Optional<Path> folderOf(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      boolean ours =
          RecordingFile.paths(path).stream()
              .anyMatch(
                  file -> RecordingFile.isOfRank(file) || file.endsWith(RecordingFile.PACKED));
      return ours ? Optional.of(path) : Optional.empty();
    }
    Path folder = path.getParent() == null ? Path.of(".") : path.getParent();
    return RecordingFile.isOfRank(path) ? Optional.of(folder) : Optional.empty();
  }

  @Override
  public List<Path> members(Path folder) throws IOException {
    return RecordingFile.paths(folder);
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    List<String> warnings = new ArrayList<>();
    List<RecordingFile> files;
    if (file.size() == 0) {
      try {
        files = RecordingFile.inFolder(file.path());
      } catch (IOException e) {
        throw new TraceFormatException(file.path(), Failures.describe(e));
      }
    } else if (Manifest.begins(file.read(0, HEAD_BYTES))) {
      files = RecordingFile.inZip(file, warnings::add);
    } else {
      files = List.of(RecordingFile.of(file));
    }
    // Nothing writes into a zip, whatever has become of its manifest.
    Manifest manifest =
        known
            .or(() -> Manifest.among(files, warnings::add))
            .orElse(new Manifest("", file.size() > 0));
    return new RecordingReader(file.path(), files, manifest, resolved, warnings);
  }
}
