package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.rankline.trace.Awaited;
import org.rankline.trace.OpenCall;
import org.rankline.trace.formats.recording.run.RankClock;
import org.rankline.trace.formats.recording.symbols.Stacks;
import org.rankline.trace.read.ThreadStream;

/** Gives one thread's calls to its stream: those of its records, then its totals and its status. */
final class ThreadReplay {
  private final Blocks.OfThread blocks;
  private final Records record;
  private final ThreadStream stream;
  private final Operations operations;
  private final RankClock clock;
  private final PollingLoop loop;
  private final Stacks stacks;
  private final Pauses pauses;
  private Optional<OpenCall> openCall = Optional.empty();
  private int[] open = new int[2];
  private int depth;
  private int site;
  private boolean inCall;
  private long lastInMpi;
  private long stopped;
  private boolean sound;

  ThreadReplay(
      Blocks.OfThread blocks,
      ThreadStream stream,
      Operations operations,
      RankClock clock,
      Stacks stacks,
      Pauses pauses) {
    this.blocks = blocks;
    this.stream = stream;
    this.operations = operations;
    this.clock = clock;
    this.stacks = stacks;
    this.pauses = pauses;
    loop = new PollingLoop(stream, operations, clock);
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
    callFrom(record.site);
    if (record.type == Records.PAUSE || record.type == Records.RESUME) {
      pauses.set(record.time, record.type == Records.PAUSE);
    }
    switch (record.type) {
      case Records.ENTER -> {
        if (depth == open.length) {
          open = Arrays.copyOf(open, 2 * depth);
        }
        open[depth++] = loop.enter(record.call, record.time, record.offCore);
      }
      case Records.LEAVE -> {
        if (depth == 0) {
          throw record.damage("a call ends that never began");
        }
        loop.end();
        stream.leave(open[--depth], time);
      }
      case Records.POLLS -> loop.add(record.run, record.offCore);
      case Records.SYNC -> {
        return operations.synchronize(stream, record);
      }
      default -> {
        loop.end();
        operations.give(stream, record, time);
      }
    }
    return record.next();
  }

  private void callFrom(int context) {
    if (context != site) {
      site = context;
      loop.callFrom(stacks.site(context));
    }
  }

  /** What follows its records is not known. */
  void abandon() {
    sound = false;
  }

  /** Ends the calls that a callback had put on the timeline when that stopped. */
  void closeCalls(long time) throws IOException {
    stopped = time;
    loop.end();
    while (sound && depth > 0) {
      stream.leave(open[--depth], clock.inTrace(time));
    }
  }

  void stop(long time) throws IOException {
    stream.stop(clock.inTrace(time));
  }

  /**
   * Returns the thread's last time in the trace.
   *
   * @param seen a reading of the rank's clock at which it was alive
   */
  long finish(boolean hasStopped, long seen) throws IOException {
    Status status = sound ? blocks.status : Status.NONE;
    long last = record.end;
    totals(blocks.totals);
    PollRun run = status.run().filter(polls -> polls.begin() > record.end).orElse(null);
    OptionalLong began = loop.began();
    if (run != null) {
      callFrom(status.pollsSite());
      began = OptionalLong.of(began.orElse(run.begin()));
      if (hasStopped) {
        totals(run.calls());
      } else {
        loop.add(run, OffCore.NONE);
      }
      last = run.end();
      note(status, run.calls().get(0).call(), began.getAsLong(), OptionalLong.of(last));
    }
    if (status.call() != 0 && status.entered() > record.end) {
      inCall = true;
      callFrom(status.site());
      last = Math.max(last, status.entered());
      long entered = hasStopped ? status.entered() : last;
      loop.enter(status.call(), entered, OffCore.NONE);
      operations.begin(stream, status.waits(), clock.inTrace(entered));
      if (operations.polls(status.call())) {
        note(status, status.call(), began.orElse(entered), OptionalLong.of(Math.max(last, seen)));
      } else {
        note(status, status.call(), entered, OptionalLong.empty());
      }
    }
    lastInMpi = last;
    return clock.inTrace(Math.max(last, stopped));
  }

  /**
   * Once it has finished: the context of the trace in which the thread was at the end, or 0. A
   * stack from before its last call says nothing of that.
   *
   * @param faulted whether a fault of its own ended the rank
   */
  int lastStack(LastStack seen, boolean faulted) {
    boolean recent = seen.context() != 0 && seen.time() >= lastInMpi;
    if (recent && (faulted || !inCall)) {
      return stacks.stack(seen.context());
    }
    return openCall.isPresent() ? stacks.site(site) : 0;
  }

  private void note(Status status, int call, long since, OptionalLong lastPoll) {
    List<Awaited> awaited =
        status.waits().stream().flatMap(wait -> operations.awaited(wait).stream()).toList();
    OpenCall own = new OpenCall(Ranklog3.name(call), since, lastPoll, awaited, status.waiting());
    openCall = Optional.of(own.retimed(clock::inTrace));
  }

  /** Once it has finished: the call or polling loop that the thread is in. */
  Optional<OpenCall> openCall() {
    return openCall;
  }

  private void totals(List<Total> totals) throws IOException {
    for (Total t : totals) {
      int category = operations.category(t.call());
      stream.totals(category, t.count(), t.total(), t.exclusive(), t.shortest(), t.longest());
    }
  }
}
