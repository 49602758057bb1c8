package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.recording.run.RankClock;
import org.rankline.trace.read.ThreadStream;

/**
 * Makes states of a thread's polls, each as long as the time inside them. A run knows how its time
 * was shared out but not in which order, so work comes first, then idling, then the polls. A long
 * run is laid out so in several slices, which keeps the shares nearly true in any range of time.
 */
final class PollingLoop {
  private static final long SHORTEST_SLICE = 5_000_000;
  private static final int MOST_SLICES = 16;

  private final ThreadStream stream;
  private final Operations operations;
  private final RankClock clock;

  /** The last run, unless anything has happened since. */
  private @Nullable PollRun last;

  private long began;
  private int site;

  // What has gathered for the next state of polls.
  private long idle;
  private long work;
  private long untold;
  private long offCoreInside;
  private long offCoreBefore;

  PollingLoop(ThreadStream stream, Operations operations, RankClock clock) {
    this.stream = stream;
    this.operations = operations;
    this.clock = clock;
  }

  /** Gives the calls and polls that follow this context of the trace, or 0 for none. */
  void callFrom(int context) {
    site = context;
  }

  /** Ends the loop, since the thread does something else. */
  void end() {
    last = null;
  }

  /** When the loop began, on the rank's clock, if the thread is in one. */
  OptionalLong began() {
    return last == null ? OptionalLong.empty() : OptionalLong.of(began);
  }

  /** Opens a call, which ends the loop if it is a poll, and returns its category. */
  int enter(int call, long time, OffCore offCore) throws IOException {
    if (last != null && !operations.polls(call)) {
      end();
    }
    gather(time, offCore);
    offCoreInside += offCore.inside();
    end();
    return open(call, time);
  }

  void add(PollRun run, OffCore offCore) throws IOException {
    began = last == null ? run.begin() : began;
    gather(run.begin(), offCore);
    long[] inside = new long[run.calls().size()];
    long outside = run.end() - run.begin();
    long slices = Math.max(1, Math.min(MOST_SLICES, outside / SHORTEST_SLICE));
    for (int i = 0; i < inside.length; i++) {
      inside[i] = Math.min(outside, run.calls().get(i).total());
      outside -= inside[i];
      slices = Math.min(slices, run.calls().get(i).count());
    }
    long allIdle = Math.min(outside, run.between().idle());
    long allWork = Math.min(outside - allIdle, run.between().work());
    long time = run.begin();
    for (int slice = 0; slice < slices; slice++) {
      time -= idle + work + untold;
      idle += share(allIdle, slice, slices);
      work += share(allWork, slice, slices);
      untold += share(outside - allIdle - allWork, slice, slices);
      time += idle + work + untold;
      offCoreInside += share(offCore.inside(), slice, slices);
      offCoreBefore += share(offCore.working(), slice, slices);
      for (int i = 0; i < inside.length; i++) {
        Total polls = run.calls().get(i);
        int category = open(polls.call(), time);
        stream.polls(share(polls.count(), slice, slices));
        time += share(inside[i], slice, slices);
        stream.leave(category, clock.inTrace(time));
      }
    }
    last = run;
  }

  private static long share(long whole, int slice, long slices) {
    return whole / slices + (slice < whole % slices ? 1 : 0);
  }

  /** Takes in the time from the thread's last record until this one. */
  private void gather(long until, OffCore offCore) {
    offCoreBefore = offCore.before();
    if (last != null && until > last.end()) {
      long gap = until - last.end();
      idle = Math.min(gap, last.between().gapIdle());
      work = Math.min(gap - idle, last.between().gapWork());
      untold = gap - idle - work;
      offCoreInside = (long) (offCoreBefore * ((double) (gap - work) / gap));
      offCoreBefore = Math.max(0, offCoreBefore - offCoreInside);
    }
    offCoreBefore += offCore.earlier();
  }

  private int open(int call, long time) throws IOException {
    long start = clock.inTrace(time);
    if (idle > 0) {
      stream.enter(operations.idle(), start - idle);
      stream.leave(operations.idle(), start);
    }
    int category = operations.enter(stream, call, start);
    if (site != 0) {
      stream.site(site);
    }
    if ((idle | work | untold) != 0) {
      stream.betweenPolls(idle, work, untold);
      idle = 0;
      work = 0;
      untold = 0;
    }
    if ((offCoreInside | offCoreBefore) != 0) {
      stream.offCore(offCoreInside, offCoreBefore);
      offCoreInside = 0;
      offCoreBefore = 0;
    }
    return category;
  }
}
