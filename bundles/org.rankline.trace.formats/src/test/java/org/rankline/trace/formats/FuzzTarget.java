package org.rankline.trace.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;

/**
 * What {@code releng/fuzz} gives to Jazzer: any bytes are refused as a trace, or make an index that
 * holds as many drawables as its overview counts. The script compiles this file alone.
 */
public final class FuzzTarget {
  private static Traces traces;
  private static Path file;

  private FuzzTarget() {}

  /**
   * Collects seeds: the beginning of each sample that is of the format.
   *
   * @param args the format, the most bytes of a seed, the corpus folder, then folders of samples
   */
  public static void main(String[] args) throws IOException {
    TraceFormat format = format(args[0]);
    for (String folder : List.of(args).subList(3, args.length)) {
      try (Stream<Path> files = Files.walk(Path.of(folder), FileVisitOption.FOLLOW_LINKS)) {
        for (Path sample : files.filter(Files::isRegularFile).toList()) {
          try (InputStream in = Files.newInputStream(sample)) {
            byte[] seed = in.readNBytes(Integer.parseInt(args[1]));
            int head = Math.min(seed.length, TraceFormat.HEAD_BYTES);
            if (format.recognizes(ByteBuffer.wrap(seed, 0, head).slice())) {
              Files.write(Path.of(args[2]).resolve(sample.getFileName()), seed);
            }
          }
        }
      }
    }
  }

  /** Called by Jazzer with the format's name and a scratch folder. */
  public static void fuzzerInitialize(String[] args) {
    Path scratch = Path.of(args[1]);
    traces = new Traces(List.of(format(args[0])), scratch.resolve("cache"), Long.MAX_VALUE);
    file = scratch.resolve("trace");
  }

  /** Called by Jazzer with each input. */
  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    Trace trace;
    try {
      trace = traces.open(Files.write(file, bytes), Progress.NONE);
    } catch (TraceFormatException refused) {
      return;
    }
    try {
      long counted =
          trace.overview().totals().stream().mapToLong(Tally::count).sum()
              - trace.overview().untimedCalls()
              + trace.overview().oddities().values().stream().mapToLong(Long::longValue).sum();
      long found = readAll(trace);
      if (found != counted) {
        throw new AssertionError(counted + " drawables are counted, but " + found + " found");
      }
      if (visitStacks(trace) != trace.overview().samples()) {
        throw new AssertionError("the samples that are found are not those that are counted");
      }
    } finally {
      trace.discard();
    }
  }

  private static long readAll(Trace trace) {
    long found = 0;
    try (Query query = trace.query()) {
      for (int timeline = 0; timeline < trace.overview().timelines().size(); timeline++) {
        for (DrawableKind kind : DrawableKind.values()) {
          Cursor cursor = query.cursor(timeline, kind, TimeRange.ALL);
          while (cursor.next()) {
            cursor.drawable();
            found++;
          }
        }
      }
    }
    return found;
  }

  /** Reads every site, sample, last stack and counter, and returns how many samples it met. */
  static long visitStacks(Trace trace) {
    long[] samples = {0};
    try (Query query = trace.query()) {
      ContextTimes times = new ContextTimes();
      for (int timeline = 0; timeline < trace.overview().timelines().size(); timeline++) {
        query.addContextTimes(timeline, TimeRange.ALL, times);
        query.contexts().stack(query.lastStack(timeline));
      }
      times.forEach(
          (context, category, nanos, count) -> {
            query.contexts().stack(context);
            samples[0] += category == ContextTimes.SAMPLES ? count : 0;
          });
      for (int counter = 0; counter < trace.overview().counters().size(); counter++) {
        query.counter(counter).pixels(trace.overview().extent(), 3);
      }
    }
    return samples[0];
  }

  private static TraceFormat format(String name) {
    List<String> names = Formats.all().stream().map(TraceFormat::name).toList();
    return Formats.all().stream()
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(name + " is none of " + names));
  }
}
