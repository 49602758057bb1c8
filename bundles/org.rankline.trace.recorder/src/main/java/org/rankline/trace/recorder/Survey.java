package org.rankline.trace.recorder;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.rankline.trace.recorder.Groups.Seat;

/**
 * What a first pass over a rank's file finds: all that has to be known before its first event is
 * written.
 */
final class Survey {
  private static final int BUFFER_BYTES = 1 << 18;

  /** The part of the file that holds a thread's records. */
  static final class Extent {
    long from;
    long to;
  }

  final RankLog log;
  final Map<Integer, Extent> threads = new TreeMap<>();
  final Map<Integer, Seat> seats = new LinkedHashMap<>();
  final Map<Integer, Legend.Call> calls = new HashMap<>();
  final Set<Integer> cancelled = new HashSet<>();

  private final Seat world;

  Survey(RankLog log, Groups groups, Legend legend, Consumer<String> warn) throws IOException {
    this.log = log;
    world = groups.world(log.rank);
    seats.put(Groups.WORLD, world);
    seats.put(Groups.SELF, groups.self(log.rank));
    LogRecords record = new LogRecords(log, RankLog.HEADER_BYTES, log.length, BUFFER_BYTES);
    while (record.next()) {
      switch (record.type()) {
        case LogRecords.NAME ->
            calls.put(record.call(), legend.call(record.text(0), record.integer(0)));
        case LogRecords.COMM ->
            seats.computeIfAbsent(record.integer(0), number -> groups.seat(record));
        case LogRecords.USER_STATE -> legend.describe(record, record.integer(1));
        case LogRecords.USER_SOLO -> legend.describe(record, record.integer(0));
        default -> event(record, legend);
      }
    }
    if (record.damaged()) {
      warn.accept(
          log.path.getFileName()
              + ": byte "
              + record.offset()
              + ": a damaged record; the rest of rank "
              + log.rank
              + " is missing.");
    }
  }

  private void event(LogRecords record, Legend legend) {
    Extent extent = threads.computeIfAbsent(record.thread(), thread -> new Extent());
    if (extent.to == 0) {
      extent.from = record.offset();
    }
    extent.to = record.offset() + record.length();
    if (record.type() == LogRecords.CANCELLED) {
      cancelled.add(record.integer(0));
    } else if (record.type() == LogRecords.USER_EVENT) {
      legend.reserve(record.integer(0));
    }
  }

  /** The rank's seat in a communicator of its own numbering. */
  Seat seat(int communicator) {
    return communicator == Groups.WORLD ? world : seats.getOrDefault(communicator, world);
  }
}
