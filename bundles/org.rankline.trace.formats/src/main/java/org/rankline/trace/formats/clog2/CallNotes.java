package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ThreadStream;

/** Gives a stream the typed records of a {@link RecorderNotes#RECORDS} note. */
final class CallNotes {
  private CallNotes() {}

  /**
   * A damaged note throws one of the exceptions that {@link PackedNotes} names.
   *
   * @param posted takes the request of each receive that is posted
   */
  static void give(CallRecords record, ThreadStream stream, long time, LongConsumer posted)
      throws IOException {
    while (record.next()) {
      long request = PackedNotes.within(record.request(), 0, Long.MAX_VALUE);
      boolean posts =
          record.type() == CallRecords.Type.POST || record.type() == CallRecords.Type.PROBED;
      if (posts && request != 0) {
        // A message that the receive took unseen is not in the file.
        stream.reserve(request);
        posted.accept(request);
      }
      give(record, stream, time);
    }
  }

  private static void give(CallRecords record, ThreadStream stream, long time) throws IOException {
    switch (record.type()) {
      case POST -> stream.post(time, on(record), peer(record), record.tag(), record.request());
      case PROBING -> stream.probing(on(record), peer(record), record.tag());
      case PROBED ->
          stream.probed(on(record), peer(record), record.tag(), size(record), record.request());
      case CANCEL -> stream.cancel(record.request());
      case COLLECTIVE -> {
        if (record.count() > 0) {
          stream.skipCollectives(on(record), length(record.count()));
        }
        stream.collective(on(record), peer(record), size(record), record.request());
      }
      case MADE_BY -> stream.madeBy(record.madeBy(), length(record.madeAs()));
      case SOURCES -> {
        int count = (int) PackedNotes.within(record.count(), 0, Limits.TIMELINES);
        stream.sources(
            IntStream.range(0, count).map(i -> PackedNotes.process(record.source(i))).toArray());
      }
      case ONE_SIDED -> stream.oneSided(on(record), peer(record), size(record), record.request());
      case LOCK -> stream.lock(on(record), peer(record), record.isExclusive());
      case POLLS -> stream.polls(length(record.count()));
      case BETWEEN_POLLS ->
          stream.betweenPolls(
              length(record.idle()), length(record.work()), length(record.untold()));
      case OFF_CORE ->
          stream.offCore(length(record.offCoreInside()), length(record.offCoreBefore()));
      default -> {
        // Messages and completions have records and words of their own.
      }
    }
  }

  private static long on(CallRecords record) {
    return PackedNotes.number(record.communicator());
  }

  private static int peer(CallRecords record) {
    return (int) PackedNotes.within(record.peer(), ThreadStream.ANY, Integer.MAX_VALUE);
  }

  private static long size(CallRecords record) {
    return PackedNotes.number(record.bytes());
  }

  /** A few of these add up to no more than a time may be. */
  private static long length(long value) {
    return PackedNotes.within(value, 0, Limits.TIME / 4);
  }
}
