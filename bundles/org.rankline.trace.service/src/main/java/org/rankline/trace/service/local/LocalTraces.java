package org.rankline.trace.service.local;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.input.AddedFormat;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.service.TraceService;

/** Opens the traces of this machine as services. */
public final class LocalTraces {
  private static final long PREVIEW = 0;
  private static final long WHOLE = 1;

  private final Traces traces;

  /** Knows our formats and those on the class path, and finds the cache by these variables. */
  public LocalTraces(Map<String, String> environment) {
    traces = new Traces(Formats.all(), environment);
  }

  /** Knows our formats and the added ones, which are not asked for until a file needs them. */
  public LocalTraces(Map<String, String> environment, Supplier<List<TraceFormat>> added) {
    traces = new Traces(Formats.with(added), environment);
  }

  /** A plug-in's format, made fit to be added: its faults are logged, and stop no other. */
  public static TraceFormat guarded(
      TraceFormat format, String version, BiConsumer<String, Throwable> log) {
    return new AddedFormat(format, version, log);
  }

  /** Whether the stream begins as a trace does. Leaves it open. */
  public boolean recognizes(InputStream stream) throws IOException {
    return traces.recognizes(stream);
  }

  /** If this is the temporary file of one rank, those of the run's other ranks beside it. */
  public List<Path> companions(Path path) {
    return traces.companions(path);
  }

  /** Whether writing {@code output} would replace a part of the trace at this path. */
  public boolean isPartOf(Path output, Path path) throws IOException {
    return traces.isPartOf(output, path);
  }

  /**
   * Opens one file or folder, or the temporary files of a run's ranks, and indexes it if need be.
   *
   * @throws CancellationException if the progress says so
   */
  public TraceService open(List<Path> files, Progress progress) throws IOException {
    return open(files, progress, null);
  }

  /**
   * The same. If a large trace must be indexed, {@code preview} first gets its beginning, to close.
   */
  public TraceService open(
      List<Path> files, Progress progress, @Nullable Consumer<TraceService> preview)
      throws IOException {
    Trace whole =
        traces.open(
            files,
            progress,
            preview == null
                ? null
                : beginning ->
                    preview.accept(new LocalService(traces, files, beginning, PREVIEW, false)));
    return new LocalService(traces, files, whole, WHOLE, true);
  }
}
