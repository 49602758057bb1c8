package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.index.match.MessageEnd;
import org.rankline.trace.index.match.PostingOrder;
import org.rankline.trace.read.ThreadStream;

/** The streams that one thread of a build has open, and what they share. */
final class StreamGroup implements Closeable {
  private record Member(int process, long communicator) {}

  final DrawableWriter out;
  final ArrowWriter halves;
  final PostingOrder order;
  final MessageEnd end = new MessageEnd();

  private final List<IndexStream> streams = new ArrayList<>();
  private @Nullable IndexStream[] byTimeline = {};
  private final Map<Member, Long> skippedCollectives = new HashMap<>();

  StreamGroup(DrawableWriter out, PostingOrder order) {
    this.out = out;
    this.order = order;
    halves = new ArrowWriter(out);
  }

  /** The timeline's stream. A new one asks {@code row} for the writer's number of the timeline. */
  ThreadStream stream(int timeline, IntUnaryOperator row) {
    if (timeline >= byTimeline.length) {
      byTimeline = Arrays.copyOf(byTimeline, 2 * timeline + 1);
    }
    IndexStream stream = byTimeline[timeline];
    if (stream == null) {
      stream =
          new IndexStream(this, out.catalog.process(timeline), timeline, row.applyAsInt(timeline));
      byTimeline[timeline] = stream;
      streams.add(stream);
    }
    return stream;
  }

  void skipCollectives(int process, long communicator, long count) {
    out.catalog.hasGaps = true;
    skippedCollectives.merge(new Member(process, communicator), count, Long::sum);
  }

  /** How many were skipped since this was last asked. */
  long takeSkippedCollectives(int process, long communicator) {
    return skippedCollectives.isEmpty()
        ? 0
        : Objects.requireNonNullElse(
            skippedCollectives.remove(new Member(process, communicator)), 0L);
  }

  /** Ends the open streams. */
  void finish() throws IOException {
    for (IndexStream stream : streams) {
      stream.finish();
      byTimeline[stream.timeline] = null;
    }
    streams.clear();
    skippedCollectives.clear();
    order.endProcess();
  }

  @Override
  public void close() throws IOException {
    try (order) {
      out.close();
    }
  }
}
