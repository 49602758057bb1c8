package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.read.TraceSink;

/** The thread table. Records name a thread by its node, and the table gives its rank. */
final class Threads {
  private static final int ROW_BYTES = 18;

  private final TraceSink sink;
  private final NumberMap byNode = new NumberMap();
  private final NumberMap byRank = new NumberMap();
  private int spareThread;

  /** Reads the table, and lists each of its threads in the sink. */
  Threads(Window in, Header header, TraceSink sink, Faults faults) throws IOException {
    this.sink = sink;
    Table table =
        Table.find(in, "thread table", Header.THREADS_AT, header.threads(), ROW_BYTES, faults);
    for (long row = 0; row < table.rows(); row++) {
      ByteBuffer cells = in.at(table.first() + row * ROW_BYTES, ROW_BYTES);
      int node = cells.getChar();
      int thread = cells.getInt();
      cells.getLong(); // The system's numbers for the process and the thread.
      sink.list(timeline(node, thread, cells.getInt()));
    }
  }

  /** The sink's timeline. A thread that the table lacks has its node as its rank. */
  int timeline(int node, int thread) {
    return timeline(node, thread, node);
  }

  private int timeline(int node, int thread, int rank) {
    int timeline = byNode.get(Keys.of(node, thread));
    if (timeline == NumberMap.ABSENT) {
      // Threads of two nodes may have one rank and one number, and still need a row each.
      int number = thread;
      while (byRank.get(Keys.of(rank, number)) != NumberMap.ABSENT) {
        number = spareThread++;
      }
      timeline = sink.timeline(rank, number);
      byNode.putIfAbsent(Keys.of(node, thread), timeline);
      byRank.putIfAbsent(Keys.of(rank, number), timeline);
    }
    return timeline;
  }
}
