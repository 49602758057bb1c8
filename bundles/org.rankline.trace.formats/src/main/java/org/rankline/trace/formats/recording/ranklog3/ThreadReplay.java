package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.rankline.trace.formats.recording.run.RankClock;
import org.rankline.trace.read.ThreadStream;

/** Gives one thread's calls to its stream: those of its records, then its totals and its status. */
final class ThreadReplay {
  private final Blocks.OfThread blocks;
  private final Records record;
  private final ThreadStream stream;
  private final Operations operations;
  private final RankClock clock;
  private int[] open = new int[2];
  private int depth;
  private long stopped;
  private boolean sound;

  ThreadReplay(
      Blocks.OfThread blocks, ThreadStream stream, Operations operations, RankClock clock) {
    this.blocks = blocks;
    this.stream = stream;
    this.operations = operations;
    this.clock = clock;
    record = new Records(blocks.pieces);
    sound = blocks.pieces.areWhole();
  }

  /** Of the record that is next, or after the last; on the rank's clock. */
  long nextTime() {
    return record.time;
  }

  long position() {
    return blocks.pieces.position();
  }

  /** Moves to the next record, if there is one, having first given the present one or not. */
  boolean step(boolean give) throws IOException {
    if (!give) {
      return record.next();
    }
    long time = clock.inTrace(record.time);
    switch (record.type) {
      case Records.ENTER -> {
        if (depth == open.length) {
          open = Arrays.copyOf(open, 2 * depth);
        }
        open[depth++] = operations.enter(stream, record.call, time);
      }
      case Records.LEAVE -> {
        if (depth == 0) {
          throw record.damage("a call ends that never began");
        }
        stream.leave(open[--depth], time);
      }
      case Records.POLLS -> polls(record.call, record.count, record.time, record.end);
      case Records.SYNC -> {
        return operations.synchronize(stream, record);
      }
      default -> operations.give(stream, record, time);
    }
    return record.next();
  }

  /** What follows its records is not known. */
  void abandon() {
    sound = false;
  }

  private void polls(int call, long count, long begin, long end) throws IOException {
    int category = operations.enter(stream, call, clock.inTrace(begin));
    stream.polls(count);
    stream.leave(category, clock.inTrace(end));
  }

  /** Ends the calls that a callback had put on the timeline when that stopped. */
  void closeCalls(long time) throws IOException {
    stopped = time;
    while (sound && depth > 0) {
      stream.leave(open[--depth], clock.inTrace(time));
    }
  }

  void stop(long time) throws IOException {
    stream.stop(clock.inTrace(time));
  }

  /** Returns the thread's last time in the trace. */
  long finish(boolean hasStopped) throws IOException {
    Status status = sound ? blocks.status : Status.NONE;
    long last = record.end;
    totals(blocks.totals);
    if (status.pollsBegin() > last && !status.polls().isEmpty()) {
      if (hasStopped) {
        totals(status.polls());
      } else {
        long count = status.polls().stream().mapToLong(Total::count).sum();
        polls(status.polls().get(0).call(), count, status.pollsBegin(), status.pollsEnd());
      }
      last = status.pollsEnd();
    }
    if (status.call() != 0 && status.entered() > record.end) {
      last = Math.max(last, status.entered());
      long time = clock.inTrace(hasStopped ? status.entered() : last);
      operations.enter(stream, status.call(), time);
      for (Status.Wait wait : status.waits()) {
        operations.begin(stream, wait, time);
      }
    }
    return clock.inTrace(Math.max(last, stopped));
  }

  private void totals(List<Total> totals) throws IOException {
    for (Total t : totals) {
      int category = operations.category(t.call());
      stream.totals(category, t.count(), t.total(), t.exclusive(), t.shortest(), t.longest());
    }
  }
}
