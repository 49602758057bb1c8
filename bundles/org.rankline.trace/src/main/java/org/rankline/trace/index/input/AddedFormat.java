package org.rankline.trace.index.input;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.Piece;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** A format from outside Rankline. Its faults cost only the file at hand, and name the format. */
public final class AddedFormat implements TraceFormat {
  private static final int MOST_PASSES = 10;

  private final TraceFormat format;
  private final String name;
  private final boolean hasMembers;
  private final BiConsumer<String, Throwable> log;
  private final AtomicBoolean logged = new AtomicBoolean();
  private final String version;
  private @Nullable String revision;

  /**
   * Guards the format.
   *
   * @param version of what brought it, or empty
   * @param log is told of its first fault only
   */
  public AddedFormat(TraceFormat format, String version, BiConsumer<String, Throwable> log) {
    this.format = format;
    this.version = version;
    this.log = log;
    name = Objects.requireNonNull(format.name(), "it has no name");
    hasMembers = format.hasMembers();
  }

  /** Changes with the format's code, so that another reader's index is never taken for its own. */
  synchronized String revision() {
    if (revision == null) {
      revision = " " + format.getClass().getName() + " " + version + " " + codeStamp();
    }
    return revision;
  }

  /** Of its jar or, while it is being developed, of every file in its folder. */
  private String codeStamp() {
    CodeSource source = format.getClass().getProtectionDomain().getCodeSource();
    if (source == null || source.getLocation() == null) {
      return "";
    }
    try (Stream<Path> files = Files.walk(fileAt(source.getLocation().getPath()).toRealPath())) {
      return Long.toString(
          files
              .map(Path::toFile)
              .filter(File::isFile)
              .mapToLong(file -> 31 * file.lastModified() + file.length())
              .sum());
    } catch (IOException | UncheckedIOException notOnDisk) {
      return "";
    }
  }

  /** A plain class loader escapes the path in its URL, and Equinox does not. */
  private static Path fileAt(String path) {
    File file = new File(path);
    try {
      return (file.exists() ? file : new File(new URI(path).getPath())).toPath();
    } catch (URISyntaxException unescaped) {
      return file.toPath();
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    try {
      return format.recognizes(head);
    } catch (RuntimeException | LinkageError e) {
      report(e);
      return false;
    }
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    return call(file.path(), () -> new Reader(file.path(), format.open(file)));
  }

  @Override
  public TraceReader open(List<TraceFile> pieces) throws IOException {
    Path first = pieces.get(0).path();
    return call(first, () -> new Reader(first, format.open(List.copyOf(pieces))));
  }

  @Override
  public boolean hasMembers() {
    return hasMembers;
  }

  @Override
  public Optional<Path> folderOf(Path path) throws IOException {
    return call(path, () -> Objects.requireNonNull(format.folderOf(path)));
  }

  @Override
  public List<Path> members(Path anchor) throws IOException {
    return call(anchor, () -> List.copyOf(format.members(anchor)));
  }

  @Override
  public Optional<Piece> piece(TraceFile head) throws IOException {
    return call(head.path(), () -> Objects.requireNonNull(format.piece(head)));
  }

  /** Any other IOException from a reader would be taken for a failure to write the index. */
  private <T> T call(Path file, Callable<T> work) throws IOException {
    try {
      return work.call();
    } catch (TraceFormatException | CancellationException | Limits.Exceeded e) {
      throw e;
    } catch (CheckedSink.Unwritten e) {
      throw (IOException) e.getCause();
    } catch (IOException | UncheckedIOException e) {
      throw failure(file, e);
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      report(e);
      throw failure(file, e);
    }
  }

  private TraceFormatException failure(Path file, Throwable cause) {
    var failure = new TraceFormatException(file, "the reader of " + name + " failed: " + cause);
    failure.initCause(cause);
    return failure;
  }

  private void report(Throwable fault) {
    if (!logged.getAndSet(true)) {
      log.accept("the trace format " + format.getClass().getName() + " has a fault", fault);
    }
  }

  /** The format's reader, behind the same guard. */
  private final class Reader implements TraceReader {
    private final Path file;
    private final TraceReader reader;
    private String fileVersion = "";
    private int passes;

    Reader(Path file, TraceReader reader) {
      this.file = file;
      this.reader = Objects.requireNonNull(reader, "open returned null");
    }

    @Override
    public String version() {
      return fileVersion;
    }

    @Override
    public boolean read(TraceSink sink) throws IOException {
      return call(file, () -> pass(new CheckedSink(sink)));
    }

    private boolean pass(CheckedSink sink) throws IOException {
      if (!reader.read(sink)) {
        if (++passes == MOST_PASSES) {
          throw new IllegalStateException("read returned false " + MOST_PASSES + " times");
        }
        return false;
      }
      passes = 0;
      sink.checkCategories();
      fileVersion = Objects.requireNonNull(reader.version(), "version returned null");
      return true;
    }
  }
}
