package org.rankline.trace.index;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.rankline.core.Progress;
import org.rankline.core.UserFolders;
import org.rankline.trace.Limits;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceReader;

/** Opens trace files, from their index if they have one and by building it if not. */
public final class Traces {
  private static final long CACHE_BYTES = 20L << 30;

  /** A file this large is worth a first picture while it is indexed. */
  private static final long PREVIEW_BYTES = 64L << 20;

  private static final long PREVIEW_DRAWABLES = 50_000;

  private final List<TraceFormat> formats;
  private final CacheFolder cache;

  /** Keeps indexes in {@code RANKLINE_CACHE}, or else in the user's cache folder. */
  public Traces(List<TraceFormat> formats, Map<String, String> environment) {
    this(formats, cacheFolder(environment), CACHE_BYTES);
  }

  /** Keeps indexes in this folder, and drops the least recently used beyond so many bytes. */
  public Traces(List<TraceFormat> formats, Path folder, long limitBytes) {
    this.formats = List.copyOf(formats);
    cache = new CacheFolder(folder, limitBytes);
  }

  private static Path cacheFolder(Map<String, String> environment) {
    String named = environment.getOrDefault("RANKLINE_CACHE", "");
    return named.isEmpty() ? UserFolders.cache(environment).resolve("index") : Path.of(named);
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
  public Trace open(Path path, Progress progress, Consumer<Trace> preview) throws IOException {
    try (TraceFile file = new TraceFile(path)) {
      String name = CacheFolder.nameFor(file);
      Trace known = cache.find(name);
      if (known != null) {
        return known;
      }
      TraceFormat format = recognize(file);
      TraceReader reader = format.open(file);
      if (preview != null && file.size() >= PREVIEW_BYTES) {
        Progress silent =
            new Progress() {
              @Override
              public boolean isCancelled() {
                return progress.isCancelled();
              }
            };
        preview.accept(new Trace(build(name, format, reader, PREVIEW_DRAWABLES, silent), true));
      }
      return cache.publish(build(name, format, reader, Long.MAX_VALUE, progress), name);
    } catch (Limits.Exceeded e) {
      throw new TraceFormatException(path, e.getMessage());
    }
  }

  private Path build(
      String name, TraceFormat format, TraceReader reader, long enough, Progress progress)
      throws IOException {
    Path folder = cache.begin(name);
    boolean built = false;
    try {
      IndexBuilder.build(folder, format.name(), reader, enough, progress);
      built = true;
      return folder;
    } finally {
      if (!built) {
        CacheFolder.delete(folder);
      }
    }
  }

  private TraceFormat recognize(TraceFile file) throws IOException {
    if (file.size() == 0) {
      throw new TraceFormatException(file.path(), "the file is empty");
    }
    ByteBuffer head = file.read(0, TraceFormat.HEAD_BYTES);
    for (TraceFormat format : formats) {
      if (format.recognizes(head.asReadOnlyBuffer())) {
        return format;
      }
    }
    String known = formats.stream().map(TraceFormat::name).collect(Collectors.joining(", "));
    throw file.error(0, "not a trace in a format that Rankline reads (" + known + ")");
  }
}
