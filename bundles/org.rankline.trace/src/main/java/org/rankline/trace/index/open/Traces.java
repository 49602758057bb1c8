package org.rankline.trace.index.open;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.index.cache.IndexName;
import org.rankline.trace.index.input.Archives;
import org.rankline.trace.index.input.Gzip;
import org.rankline.trace.index.input.TraceFiles;
import org.rankline.trace.index.input.TraceFolder;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.Piece;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;

/** Opens trace files, from their index if they have one and by building it if not. */
public final class Traces {
  private static final String SYSTEM_TEMPORARY = System.getProperty("java.io.tmpdir");

  private final List<TraceFormat> formats;
  private final CacheFolder cache;
  private final Path temporary;
  private final long unpackedLimit;

  /**
   * Keeps indexes in {@code RANKLINE_CACHE}, or else in the user's cache folder, up to {@code
   * RANKLINE_CACHE_LIMIT} gigabytes. One that cannot be stored there lives in {@code TMPDIR} until
   * it is closed.
   */
  public Traces(List<TraceFormat> formats, Map<String, String> environment) {
    this(formats, CacheFolder.of(environment), temporaryFolder(environment), Limits.UNPACKED);
  }

  /** Keeps indexes in this folder, and drops the least recently used beyond so many bytes. */
  public Traces(List<TraceFormat> formats, Path folder, long limitBytes) {
    this(formats, new CacheFolder(folder, limitBytes), Path.of(SYSTEM_TEMPORARY), Limits.UNPACKED);
  }

  Traces(List<TraceFormat> formats, CacheFolder cache, Path temporary, long unpackedLimit) {
    // Not copied: the list may find its later formats only when they are asked for.
    this.formats = formats;
    this.cache = cache;
    this.temporary = temporary;
    this.unpackedLimit = unpackedLimit;
  }

  private static Path temporaryFolder(Map<String, String> environment) {
    String named = environment.getOrDefault("TMPDIR", "");
    return Path.of(named.isEmpty() ? SYSTEM_TEMPORARY : named);
  }

  /** Whether the stream begins as a trace does, packed by gzip or not. Leaves it open. */
  public boolean recognizes(InputStream stream) throws IOException {
    byte[] head = Gzip.head(stream, TraceFormat.HEAD_BYTES);
    return head.length > 0 && TraceFiles.find(ByteBuffer.wrap(head), formats).isPresent();
  }

  /**
   * If this is the temporary file of one rank, those of the run's other ranks in the same folder,
   * one for each and in their order. Otherwise, or if the folder cannot be read, none.
   */
  public List<Path> companions(Path path) {
    Piece own = piece(path).orElse(null);
    if (own == null || own.run().isEmpty()) {
      return List.of();
    }
    Map<Integer, Path> byRank = new TreeMap<>();
    try (Stream<Path> folder = Files.list(path.resolveSibling(""))) {
      for (Path other : folder.sorted().toList()) {
        piece(other)
            .filter(piece -> piece.run().equals(own.run()) && piece.process() != own.process())
            .ifPresent(piece -> byRank.putIfAbsent(piece.process(), other));
      }
    } catch (IOException | UncheckedIOException unlisted) {
      return List.of();
    }
    return List.copyOf(byRank.values());
  }

  /**
   * Whether writing {@code output} would replace a part of the trace at this path: the file itself,
   * a member of its archive, or the temporary file of another rank of its run.
   */
  public boolean isPartOf(Path output, Path path) throws IOException {
    if (!Files.exists(output)) {
      return false;
    }
    Optional<TraceFolder> folder = TraceFolder.of(path, formats);
    if (folder.isPresent()) {
      return AtomicFiles.isAnyOf(output, folder.get().files());
    }
    Path file = Files.isDirectory(path) ? Archives.anchor(path, formats) : path;
    List<Path> parts = new ArrayList<>(Archives.files(file, TraceFiles.find(file, formats)));
    parts.add(file);
    parts.addAll(companions(file));
    return AtomicFiles.isAnyOf(output, parts);
  }

  private Optional<Piece> piece(Path path) {
    try (TraceFile file = new TraceFile(path)) {
      TraceFile head = TraceFiles.head(file);
      return TraceFiles.formatOf(head, formats).piece(head);
    } catch (IOException notOne) {
      return Optional.empty();
    }
  }

  /**
   * Opens the trace.
   *
   * @throws CancellationException if the progress says so
   */
  public Trace open(Path path, Progress progress) throws IOException {
    return open(path, progress, null);
  }

  /**
   * Opens the trace. If a large one must be indexed, {@code preview} is first given a trace of its
   * beginning, perhaps with provisional names, which it must close.
   */
  public Trace open(Path path, Progress progress, @Nullable Consumer<Trace> preview)
      throws IOException {
    return open(List.of(path), progress, preview);
  }

  /**
   * Opens one file, the folder of an archive or a recording, or the temporary files of a run's
   * ranks, in any order, as one trace. The preview, which may be null, is as for one file.
   */
  public Trace open(List<Path> paths, Progress progress, @Nullable Consumer<Trace> preview)
      throws IOException {
    if (paths.isEmpty()) {
      throw new IllegalArgumentException("no file to open");
    }
    cache.checkLimit();
    try (TraceFiles inputs = new TraceFiles(formats)) {
      for (Path path : paths) {
        progress.checkCancelled();
        inputs.add(path);
      }
      String name = IndexName.of(inputs);
      Trace known = CachedTraces.find(cache, name);
      Trace trace = known != null ? known : index(inputs, name, progress, preview);
      trace.keepVariants(cache, name, temporary);
      return trace;
    } catch (Limits.Exceeded e) {
      String others = paths.size() == 1 ? "" : "with the files of the other ranks, ";
      throw new TraceFormatException(paths.get(0), others + e.getMessage());
    }
  }

  private Trace index(
      TraceFiles inputs, String name, Progress progress, @Nullable Consumer<Trace> preview)
      throws IOException {
    TraceFormat format = inputs.recognize();
    AtomicBoolean previewed = new AtomicBoolean();
    Consumer<Trace> first = preview == null ? null : preview.andThen(t -> previewed.set(true));
    String refusal;
    try (Indexing indexing = new Indexing(inputs, format, () -> cache.begin(name), progress)) {
      Path built = indexing.run(unpackedLimit, first);
      return indexing.sawChange() || inputs.isFolder() && isOfARunningJob(built)
          ? new Trace(built, true)
          : CachedTraces.publish(cache, built, name);
    } catch (IOException e) {
      refusal = "the index cannot be stored in " + cache.root + " (" + storageFailure(e) + ")";
    }
    inputs.warnings.add(
        refusal + ", so it is built at each opening; set RANKLINE_CACHE to another folder");
    Indexing.Place spare = () -> Files.createTempDirectory(temporary, "rankline-index-");
    try (Indexing indexing = new Indexing(inputs, format, spare, progress)) {
      return new Trace(indexing.run(unpackedLimit, previewed.get() ? null : preview), true);
    } catch (IOException e) {
      throw new IOException(
          "%s: %s nor in %s (%s); set RANKLINE_CACHE to a writable folder with free space"
              .formatted(inputs.files.get(0).path(), refusal, temporary, storageFailure(e)),
          e);
    }
  }

  /** Its files change through memory mappings, which leave their sizes and times as they are. */
  private static boolean isOfARunningJob(Path index) throws IOException {
    try (Trace trace = new Trace(index, false)) {
      return !trace.overview().facts().complete();
    }
  }

  /** Describes a failure to write, and throws any other again. */
  static String storageFailure(IOException e) throws TraceFormatException {
    if (e instanceof TraceFormatException ofTheTrace) {
      throw ofTheTrace;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return e instanceof FileSystemException named && named.getReason() != null
        ? named.getReason()
        : Failures.describe(e);
  }
}
