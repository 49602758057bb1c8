package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.rankline.trace.index.match.MessageEnd;
import org.rankline.trace.index.match.PostingOrder;
import org.rankline.trace.read.ThreadStream;

/** The streams that one thread of a build has open, and what they share. */
final class StreamGroup implements Closeable {
  private record Member(int process, long communicator) {}

  final DrawableWriter out;
  final PostingOrder order;
  final MessageEnd end = new MessageEnd();

  private final Map<Integer, IndexStream> streams = new LinkedHashMap<>();
  private final Map<Member, Long> skippedCollectives = new HashMap<>();

  StreamGroup(DrawableWriter out, PostingOrder order) {
    this.out = out;
    this.order = order;
  }

  /** The timeline's stream. A new one asks {@code row} for the writer's number of the timeline. */
  ThreadStream stream(int timeline, IntUnaryOperator row) {
    return streams.computeIfAbsent(
        timeline,
        key -> new IndexStream(this, out.catalog.process(timeline), timeline, row.applyAsInt(key)));
  }

  void skipCollectives(int process, long communicator, long count) {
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
    for (IndexStream stream : streams.values()) {
      stream.finish();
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
