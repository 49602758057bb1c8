package org.rankline.trace.index.build;

import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.match.MessageEnd;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.CallRecords.Type;
import org.rankline.trace.index.store.TimelineMarks;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Tally;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;
import org.rankline.trace.read.ThreadStream;

/** Turns one thread's records into states with typed fields, and hands its message ends on. */
final class IndexStream implements ThreadStream {
  private static final byte[] NO_INFO = {};

  final int timeline;

  private final StreamGroup group;
  private final DrawableWriter out;
  private final int process;
  private final int row;
  private final CallStack calls = new CallStack();
  private byte[] nextInfo = NO_INFO;

  /** The depth at which a blocking receive is posted; -1 if none is. */
  private int receiving = -1;

  private boolean overflowed;

  IndexStream(StreamGroup group, int process, int timeline, int row) {
    this.group = group;
    this.process = process;
    this.timeline = timeline;
    this.row = row;
    out = group.out;
  }

  @Override
  public void enter(int category, long time) {
    calls.push(category, time, takeInfo());
  }

  @Override
  public boolean leave(int category, long time) throws IOException {
    byte[] info = takeInfo();
    CallStack.Call call = calls.pop(category);
    if (call == null) {
      out.loose(Oddity.STRAY_END, timeline, row, category, time, 0, store(info));
      return true;
    }
    if (receiving > calls.depth()) {
      withdrawBlockingReceive();
    }
    if (info.length > 0) {
      call.info = info;
    }
    out.state(timeline, row, category, call.start, Math.max(call.start, time), call.store(out));
    return call.start <= time;
  }

  @Override
  public void event(int category, long time) throws IOException {
    out.event(timeline, row, category, time, store(takeInfo()));
  }

  @Override
  public void info(byte[] bytes, int length) {
    if (length > Limits.TEXT) {
      throw new Limits.Exceeded(Limits.TEXT, "bytes of info on one drawable");
    }
    nextInfo = Arrays.copyOf(bytes, length);
  }

  private byte[] takeInfo() {
    byte[] info = nextInfo;
    nextInfo = NO_INFO;
    return info;
  }

  private long store(byte[] info) throws IOException {
    return info.length == 0 ? 0 : out.infos.add(0, info, info.length);
  }

  @Override
  public void communicator(long number) {
    if (calls.depth() > 0) {
      calls.at(calls.depth() - 1).communicator = number;
    }
  }

  @Override
  public void site(int context) {
    if (calls.depth() > 0 && context != 0) {
      calls.at(calls.depth() - 1).site = context;
      out.sites.set(context);
      out.timelinesWithSites.set(timeline);
    }
  }

  @Override
  public void sample(long time, long weight, int context) throws IOException {
    out.sample(timeline, row, time, weight, context);
  }

  @Override
  public void send(long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    if (time != UNRECORDED) {
      note(Type.SEND, communicator, peer, tag, bytes, request);
    }
    group.order.send(end().set(time, communicator, peer, tag, bytes, request));
  }

  @Override
  public void post(long time, long communicator, int peer, int tag, long request)
      throws IOException {
    if (time != UNRECORDED) {
      note(Type.POST, communicator, peer, tag, 0, request);
    }
    if (request == 0) {
      withdrawBlockingReceive();
      receiving = calls.depth();
    }
    group.order.post(end().set(time, communicator, peer, tag, 0, request));
  }

  @Override
  public void post(long request) throws IOException {
    if (request != 0) {
      note(Type.POST, CallRecords.UNKNOWN, ANY, ANY, 0, request);
    } else {
      withdrawBlockingReceive();
      receiving = calls.depth();
    }
    group.order.postUnknown(end().set(0, 0, ANY, ANY, 0, request));
  }

  @Override
  public void reserve(long request) throws IOException {
    group.order.postUnknown(end().set(0, 0, ANY, ANY, 0, request));
  }

  @Override
  public void unpaired(
      Oddity kind, long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    note(kind.isSend() ? Type.SEND : Type.RECEIVE, communicator, peer, tag, bytes, request);
    MessageEnd end = end().set(time, communicator, peer, tag, bytes, request);
    group.halves.loose(kind, end, row);
    if (!kind.isSend()) {
      group.order.release(end);
    }
  }

  /** A blocking call that returned without a message has failed, and took none. */
  private void withdrawBlockingReceive() throws IOException {
    if (receiving >= 0) {
      receiving = -1;
      group.order.cancel(end().set(0, 0, ANY, ANY, 0, 0));
    }
  }

  @Override
  public void receive(long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    if (time != UNRECORDED) {
      note(Type.RECEIVE, communicator, peer, tag, bytes, request);
    }
    if (request == 0) {
      receiving = -1;
    }
    group.order.receive(end().set(time, communicator, peer, tag, bytes, request));
  }

  @Override
  public void probing(long communicator, int peer, int tag) {
    note(Type.PROBING, communicator, peer, tag, 0, 0);
  }

  @Override
  public void probed(long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    note(Type.PROBED, communicator, peer, tag, bytes, request);
    if (request != 0) {
      group.order.post(end().set(0, communicator, peer, tag, 0, request));
    }
  }

  @Override
  public void complete(long request) {
    note(Type.COMPLETE, 0, 0, 0, 0, request);
    group.order.complete(process, request);
  }

  @Override
  public void cancel(long request) throws IOException {
    note(Type.CANCEL, 0, 0, 0, 0, request);
    group.order.cancel(end().set(0, 0, ANY, ANY, 0, request));
  }

  @Override
  public void collective(long communicator, int root, long bytes, long request) {
    communicator(communicator);
    long skipped = group.takeSkippedCollectives(process, communicator);
    note(Type.COLLECTIVE, communicator, root, skipped, bytes, request);
  }

  @Override
  public void madeBy(String call, long number) {
    MpiCalls.spelled(call)
        .flatMap(MpiCall::wrapper)
        .ifPresent(wrapper -> note(Type.MADE_BY, 0, wrapper.id(), number, 0, 0));
  }

  @Override
  public void sources(int[] processes) {
    int from = 0;
    do {
      int first = from < processes.length ? processes[from] : 0;
      int step = from + 1 < processes.length ? processes[from + 1] - first : 0;
      int count = 0;
      while (from + count < processes.length && processes[from + count] == first + count * step) {
        count++;
      }
      note(Type.SOURCES, 0, first, count, step, 0);
      from += count;
    } while (from < processes.length);
  }

  @Override
  public void oneSided(long window, int target, long bytes, long request) {
    note(Type.ONE_SIDED, window, target, 0, bytes, request);
  }

  @Override
  public void lock(long window, int target, boolean exclusive) {
    note(Type.LOCK, window, target, exclusive ? 1 : 0, 0, 0);
  }

  @Override
  public void polls(long count) {
    note(Type.POLLS, 0, 0, count, 0, 0);
  }

  @Override
  public void betweenPolls(long idle, long work, long untold) {
    note(Type.BETWEEN_POLLS, untold, 0, idle, work, 0);
  }

  @Override
  public void offCore(long inside, long before) {
    note(Type.OFF_CORE, 0, 0, inside, before, 0);
  }

  @Override
  public void pause(long time) throws IOException {
    out.mark(timeline, TimelineMarks.Change.PAUSE, time);
    out.catalog.paused(process, true);
  }

  @Override
  public void resume(long time) throws IOException {
    out.mark(timeline, TimelineMarks.Change.RESUME, time);
    out.catalog.paused(process, false);
  }

  @Override
  public void stop(long time) throws IOException {
    out.mark(timeline, TimelineMarks.Change.STOP, time);
    out.catalog.stopped(process, time);
  }

  @Override
  public void skipSends(long communicator, int peer, int tag, long count) throws IOException {
    if (count > 0) {
      group.order.send(end().set(0, communicator, peer, tag, 0, 0).unrecorded(count));
    }
  }

  @Override
  public void skipReceives(long communicator, int peer, int tag, long count) throws IOException {
    if (count > 0) {
      group.order.receive(end().set(0, communicator, peer, tag, 0, 0).unrecorded(count));
    }
  }

  @Override
  public void skipCollectives(long communicator, long count) {
    group.skipCollectives(process, communicator, count);
  }

  @Override
  public void totals(
      int category, long count, long total, long exclusive, long shortest, long longest)
      throws IOException {
    if (count > 0) {
      out.untimed(timeline, new Tally(category, count, total, total, exclusive, shortest, longest));
    }
  }

  private MessageEnd end() {
    return group.end.on(process, timeline);
  }

  private void note(Type type, long communicator, int peer, long detail, long bytes, long request) {
    if (!calls.note(type, communicator, peer, detail, bytes, request) && !overflowed) {
      overflowed = true;
      out.catalog.warn(
          "a state of rank "
              + process
              + " holds more than 16 MB of records; it lists only the first, and all of its"
              + " messages are still paired");
    }
  }

  /** Gives the states that never ended. */
  void finish() throws IOException {
    for (int level = 0; level < calls.depth(); level++) {
      CallStack.Call call = calls.at(level);
      out.loose(
          Oddity.UNFINISHED_STATE, timeline, row, call.category, call.start, 0, call.store(out));
    }
  }
}
