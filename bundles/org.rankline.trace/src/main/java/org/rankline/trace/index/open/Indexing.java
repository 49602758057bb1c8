package org.rankline.trace.index.open;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.index.build.IndexBuilder;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.index.input.Gzip;
import org.rankline.trace.index.input.TraceFiles;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** One attempt to index a trace in some place: unpacks it, previews it and builds the index. */
final class Indexing implements Closeable {
  /** Gives new, empty folders. */
  interface Place {
    Path newFolder() throws IOException;
  }

  /** A trace this large is worth a first picture while it is indexed. */
  private static final long PREVIEW_BYTES = 64L << 20;

  private static final long PREVIEW_DRAWABLES = 50_000;

  /** The part of the work that unpacking takes, roughly. */
  private static final double UNPACKING_SHARE = 0.4;

  private final TraceFiles inputs;
  private final TraceFormat format;
  private final Place place;
  private final Progress progress;
  private final List<String> warnings;
  private final List<TraceFile> unpacked = new ArrayList<>();
  private @Nullable Path scratch;
  private boolean changed;

  Indexing(TraceFiles inputs, TraceFormat format, Place place, Progress progress) {
    this.inputs = inputs;
    this.format = format;
    this.place = place;
    this.progress = progress;
    warnings = new ArrayList<>(inputs.warnings);
  }

  /** Returns the folder of the finished index. The preview may be null. */
  Path run(long unpackedLimit, @Nullable Consumer<Trace> preview) throws IOException {
    List<TraceFile> files = unpack(unpackedLimit);
    TraceReader reader = files.size() == 1 ? format.open(files.get(0)) : format.open(files);
    long bytes = size(files) + inputs.members(inputs.files.get(0)).bytes();
    if (preview != null && bytes >= PREVIEW_BYTES) {
      preview.accept(new Trace(build(reader, PREVIEW_DRAWABLES, false), true));
    }
    return build(reader, Long.MAX_VALUE, true);
  }

  /** Whether a file changed meanwhile, so that the index is not worth keeping. */
  boolean sawChange() {
    return changed;
  }

  private static long size(List<TraceFile> files) {
    return files.stream().mapToLong(TraceFile::size).sum();
  }

  private List<TraceFile> unpack(long limit) throws IOException {
    List<TraceFile> files = new ArrayList<>();
    double all = size(inputs.files);
    long done = 0;
    for (TraceFile file : inputs.files) {
      long before = done;
      done += file.size();
      if (!Gzip.recognizes(file.read(0, 2))) {
        files.add(file);
        continue;
      }
      if (scratch == null) {
        scratch = place.newFolder();
      }
      LongConsumer advance =
          bytes -> {
            progress.checkCancelled();
            progress.report("Unpacking", (before + bytes) / all * UNPACKING_SHARE);
          };
      Path target = scratch.resolve("unpacked-" + files.size());
      Gzip.unpack(file, target, limit, advance)
          .ifPresent(warning -> warnings.add(inputs.about(file, warning)));
      TraceFile plain = new TraceFile(file.path(), target);
      unpacked.add(plain);
      files.add(plain);
    }
    return files;
  }

  private Path build(TraceReader reader, long enough, boolean reported) throws IOException {
    double begun = unpacked.isEmpty() ? 0 : UNPACKING_SHARE;
    Progress rest =
        new Progress() {
          @Override
          public void report(String phase, double fraction) {
            if (reported) {
              progress.report(phase, begun + fraction * (1 - begun));
            }
          }

          @Override
          public boolean isCancelled() {
            return progress.isCancelled();
          }
        };
    return IndexBuilder.build(place.newFolder(), format.name(), new Watched(reader), enough, rest);
  }

  @Override
  public void close() throws IOException {
    for (TraceFile file : unpacked) {
      file.close();
    }
    if (scratch != null) {
      CacheFolder.delete(scratch);
    }
  }

  /** Adds to a reader's warnings those about the files themselves. */
  private final class Watched implements TraceReader {
    private final TraceReader reader;

    Watched(TraceReader reader) {
      this.reader = reader;
    }

    @Override
    public String version() {
      return reader.version();
    }

    @Override
    public boolean read(TraceSink sink) throws IOException {
      warnings.forEach(sink::warn);
      boolean complete = reader.read(sink);
      String what = inputs.isFolder() ? "the folder" : "the file";
      for (TraceFile file : inputs.changed()) {
        changed = true;
        sink.warn(inputs.about(file, what + " changed while it was being read; open it again"));
      }
      return complete;
    }
  }
}
