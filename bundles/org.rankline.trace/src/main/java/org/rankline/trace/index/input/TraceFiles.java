package org.rankline.trace.index.input;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankline.core.FileStamp;
import org.rankline.trace.read.Piece;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;

/** The files of one trace, open: a single file, or the pieces of one run in order of rank. */
public final class TraceFiles implements Closeable {
  public final List<TraceFile> files = new ArrayList<>();
  public final List<String> warnings = new ArrayList<>();

  /**
   * Of an added reader; empty for ours, which {@link
   * org.rankline.trace.index.store.IndexLayout#VERSION} stands for.
   */
  public String revision = "";

  private final Map<TraceFile, String> stamps = new HashMap<>();

  private final List<TraceFormat> formats;

  /** Of the archives among the files, as they were when opened. */
  private final Map<Path, Archives.Members> members = new HashMap<>();

  private final Set<Path> folderFiles = new HashSet<>();
  private @Nullable TraceFolder folder;

  public TraceFiles(List<TraceFormat> formats) {
    this.formats = formats;
  }

  /** Adds a file, the anchor of the archive in a folder, or a folder that is a trace. */
  public void add(Path given) throws IOException {
    if (folder != null && folderFiles.contains(given.toAbsolutePath().normalize())) {
      return;
    }
    Optional<TraceFolder> found = TraceFolder.of(given, formats);
    if (folder != null || found.isPresent() && !files.isEmpty()) {
      throw new TraceFormatException(
          given, "from another run than " + files.get(0).path() + "; open the files of one run");
    } else if (found.isPresent()) {
      add(found.get());
      return;
    }
    Path path = Files.isDirectory(given) ? Archives.anchor(given, formats) : given;
    String stamp = FileStamp.of(path);
    Optional<TraceFormat> format = find(path, formats);
    members.put(path, Archives.members(path, format));
    if (format.orElse(null) instanceof AddedFormat added) {
      revision = added.revision();
    }
    TraceFile file = new TraceFile(path);
    stamps.put(file, stamp);
    files.add(file);
  }

  private void add(TraceFolder found) throws IOException {
    folder = found;
    if (found.format() instanceof AddedFormat added) {
      revision = added.revision();
    }
    List<Path> paths = found.files();
    paths.forEach(path -> folderFiles.add(path.toAbsolutePath().normalize()));
    members.put(found.path(), Archives.members(paths));
    TraceFile file = new TraceFile(found.path(), new byte[0]);
    stamps.put(file, "");
    files.add(file);
  }

  /** Whether the trace is a folder, whose files may still be written. */
  public boolean isFolder() {
    return folder != null;
  }

  public Archives.Members members(TraceFile file) {
    return Objects.requireNonNull(members.get(file.path()));
  }

  /** The file's stamp from before any of it was read. */
  public String stamp(TraceFile file) {
    return Objects.requireNonNull(stamps.get(file));
  }

  /** The files that are no longer what they were when they were opened. */
  public List<TraceFile> changed() {
    return files.stream().filter(this::hasChanged).toList();
  }

  private boolean hasChanged(TraceFile file) {
    try {
      if (folder != null) {
        return !Archives.members(folder.files()).equals(members(file));
      }
      return !FileStamp.of(file.path()).equals(stamp(file))
          || !Archives.members(file.path(), find(file.path(), formats))
              .stamp()
              .equals(members(file).stamp());
    } catch (IOException gone) {
      return true;
    }
  }

  /** A warning about one of the files, with its name if there are several. */
  public String about(TraceFile file, String warning) {
    return stamps.size() == 1 ? warning : file.path().getFileName() + ": " + warning;
  }

  /** The files' format. Several must be pieces of one run; they are then put in order. */
  public TraceFormat recognize() throws IOException {
    if (folder != null) {
      return folder.format();
    } else if (files.size() == 1) {
      return formatOf(head(files.get(0)), formats);
    }
    TraceFormat format = null;
    TraceFile first = null;
    String run = "";
    Map<Integer, TraceFile> byRank = new TreeMap<>();
    for (TraceFile file : files) {
      if (file.size() == 0) {
        warnings.add(about(file, "left out, since it is empty"));
        continue;
      }
      TraceFile head = head(file);
      TraceFormat own = formatOf(head, formats);
      Piece piece = own.piece(head).orElseThrow(() -> whole(file));
      if (piece.process() == Piece.NO_PROCESS) {
        warnings.add(about(file, "left out, since it holds no record"));
        continue;
      }
      if (first == null) {
        first = file;
        format = own;
        run = piece.run();
      } else if (own != format || !run.equals(piece.run())) {
        throw new TraceFormatException(
            file.path(), "from another run than " + first.path() + "; open the files of one run");
      }
      TraceFile twin = byRank.putIfAbsent(piece.process(), file);
      if (twin != null) {
        throw new TraceFormatException(
            file.path(),
            "holds rank %s, as does %s; open one file for each rank"
                .formatted(piece.process(), twin.path()));
      }
    }
    if (format == null) {
      throw new TraceFormatException(files.get(0).path(), "none of these files holds a record");
    }
    files.clear();
    files.addAll(byRank.values());
    return format;
  }

  private static TraceFormatException whole(TraceFile file) {
    return new TraceFormatException(
        file.path(),
        "a whole trace, to be opened alone; only the temporary files of a run's ranks open together");
  }

  /** The beginning of the file, unpacked. */
  public static TraceFile head(TraceFile file) throws IOException {
    byte[] head = Gzip.head(new Gzip.Bytes(file), TraceFormat.PIECE_BYTES);
    if (head.length == 0) {
      throw new TraceFormatException(
          file.path(),
          file.size() == 0 ? "the file is empty" : "gzip data that unpacks to nothing");
    }
    return new TraceFile(file.path(), head);
  }

  /** The format of this file; empty if it has none or cannot be read. */
  public static Optional<TraceFormat> find(Path path, List<TraceFormat> formats) {
    try (TraceFile file = new TraceFile(path)) {
      return find(head(file).read(0, TraceFormat.HEAD_BYTES), formats);
    } catch (IOException notOne) {
      return Optional.empty();
    }
  }

  public static Optional<TraceFormat> find(ByteBuffer head, List<TraceFormat> formats) {
    for (TraceFormat format : formats) {
      if (format.recognizes(head.asReadOnlyBuffer())) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  public static TraceFormat formatOf(TraceFile head, List<TraceFormat> formats) throws IOException {
    Optional<TraceFormat> format = find(head.read(0, TraceFormat.HEAD_BYTES), formats);
    if (format.isEmpty()) {
      Optional<String> other = OtherFormats.refusal(head.path());
      if (other.isPresent()) {
        throw new TraceFormatException(head.path(), other.get());
      }
      String known = formats.stream().map(TraceFormat::name).collect(Collectors.joining(", "));
      throw head.error(0, "not a trace in a format that Rankline reads (" + known + ")");
    }
    return format.get();
  }

  @Override
  public void close() throws IOException {
    for (TraceFile file : stamps.keySet()) {
      file.close();
    }
  }
}
