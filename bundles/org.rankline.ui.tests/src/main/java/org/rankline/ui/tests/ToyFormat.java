package org.rankline.ui.tests;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * A format that uses only the API. Its file has a line for each rank, with the nanosecond at which
 * that rank reaches a barrier, in ascending order.
 */
public final class ToyFormat implements TraceFormat {
  static final String MAGIC = "TOY BARRIER\n";

  /** In place of the lines, this stands for more ranks than the heap holds. */
  static final String HUGE = "huge";

  /** Followed by a number of ranks, this stands for a {@link StuckRun}. */
  static final String STUCK = "stuck ";

  /** Followed by the path of its source, this stands for a {@link SampledRun}. */
  static final String SAMPLED = "sampled ";

  /** Followed by milliseconds and a folder, this stands for a {@link LateSolverRun}. */
  static final String LATE_SOLVER = "late ";

  @Override
  public String name() {
    return "TOY";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return StandardCharsets.US_ASCII.decode(head).toString().startsWith(MAGIC);
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    String text = StandardCharsets.US_ASCII.decode(file.read(MAGIC.length(), 4096)).toString();
    if (text.startsWith(STUCK)) {
      return new StuckRun(Integer.parseInt(text.substring(STUCK.length())));
    }
    if (text.startsWith(SAMPLED)) {
      return new SampledRun(text.substring(SAMPLED.length()));
    }
    if (text.startsWith(LATE_SOLVER)) {
      String[] words = text.split(" ", 3);
      return new LateSolverRun(words[2], Integer.parseInt(words[1]));
    }
    long[] arrivals =
        text.equals(HUGE)
            ? new long[Integer.MAX_VALUE - 16]
            : text.lines().mapToLong(Long::parseLong).toArray();
    return new TraceReader() {
      @Override
      public String version() {
        return "1";
      }

      @Override
      public boolean read(TraceSink sink) throws IOException {
        int work = sink.newCategory();
        int barrier = sink.newCategory();
        sink.define(work, new Category("work", Shape.STATE, 0x009e73));
        sink.define(barrier, new Category("MPI_Barrier", Shape.STATE, Category.NO_COLOR));
        for (int rank = 0; rank < arrivals.length; rank++) {
          int row = sink.timeline(rank, 0);
          sink.state(row, work, 0, arrivals[rank], 0);
          sink.state(row, barrier, arrivals[rank], arrivals[arrivals.length - 1] + 1000, 0);
        }
        return true;
      }
    };
  }
}
