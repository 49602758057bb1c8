package org.rankline.trace.formats.recording.container;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.rankline.trace.read.TraceFile;

/** One file of a recording, in a folder or in a zip. It holds nothing open. */
public record RecordingFile(String name, Source source) {
  /** In a folder, the zip that ranks' files were being moved into when saving failed. */
  public static final String PACKED = "packed.rankline";

  /** The functions and lines at the addresses in the ranks' files. */
  public static final String SYMBOLS = "rankline.symbols";

  private static final String RANK_SUFFIX = ".rlog";

  /** Opens the file, on any thread. */
  public interface Source {
    FileBytes open() throws IOException;
  }

  public FileBytes open() throws IOException {
    return source.open();
  }

  public boolean isOfRank() {
    return !isOfRun(name);
  }

  private static boolean isOfRun(String name) {
    return name.equals(Manifest.NAME) || name.equals(SYMBOLS);
  }

  /** Whether a file of this name in a folder is a rank's. */
  public static boolean isOfRank(Path file) {
    String name = String.valueOf(file.getFileName());
    // macOS leaves a "._NAME" beside each file on a foreign disk.
    return name.endsWith(RANK_SUFFIX) && !name.startsWith(".");
  }

  /** The file at this path, which goes by that name. */
  public static RecordingFile of(String name, Path path) {
    return new RecordingFile(name, () -> new FileBytes(new TraceFile(path), true));
  }

  /** A file with this content. */
  public static RecordingFile of(String name, byte[] content) {
    return of(new TraceFile(Path.of(name), content));
  }

  /** A file that stays open while it is in use. */
  public static RecordingFile of(TraceFile file) {
    return new RecordingFile(
        String.valueOf(file.path().getFileName()), () -> new FileBytes(file, false));
  }

  /** The paths in a folder that are part of its recording, in order. */
  public static List<Path> paths(Path folder) throws IOException {
    List<Path> paths = new ArrayList<>();
    DirectoryStream.Filter<Path> ours =
        file ->
            isOfRank(file) || isOfRun(String.valueOf(file.getFileName())) || file.endsWith(PACKED);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ours)) {
      files.forEach(paths::add);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    paths.sort(null);
    return paths;
  }

  /** The files of a folder, by name. One that is both loose and packed is taken loose. */
  public static List<RecordingFile> inFolder(Path folder) throws IOException {
    Map<String, RecordingFile> files = new TreeMap<>();
    for (Path path : paths(folder)) {
      if (path.endsWith(PACKED)) {
        // Its end is missing as a rule, and what is cut off there is still loose.
        inZip(path, warning -> {}).forEach(file -> files.putIfAbsent(file.name(), file));
      } else {
        String name = String.valueOf(path.getFileName());
        files.put(name, of(name, path));
      }
    }
    return List.copyOf(files.values());
  }

  /** The files of a zip that stays open while they are in use. */
  public static List<RecordingFile> inZip(TraceFile zip, Consumer<String> warn) throws IOException {
    return entries(zip, warn).stream()
        .map(entry -> new RecordingFile(entry.name(), () -> new FileBytes(zip, false, entry)))
        .toList();
  }

  /** The files of the zip at this path. */
  public static List<RecordingFile> inZip(Path path, Consumer<String> warn) throws IOException {
    try (TraceFile zip = new TraceFile(path)) {
      return entries(zip, warn).stream()
          .map(entry -> new RecordingFile(entry.name(), () -> open(path, entry)))
          .toList();
    }
  }

  private static List<ZipDirectory.Entry> entries(TraceFile zip, Consumer<String> warn)
      throws IOException {
    return ZipDirectory.read(zip, warn).stream()
        .filter(entry -> entry.name().endsWith(RANK_SUFFIX) || isOfRun(entry.name()))
        .toList();
  }

  private static FileBytes open(Path path, ZipDirectory.Entry entry) throws IOException {
    TraceFile zip = new TraceFile(path);
    try {
      return new FileBytes(zip, true, entry);
    } catch (IOException e) {
      zip.close();
      throw e;
    }
  }
}
