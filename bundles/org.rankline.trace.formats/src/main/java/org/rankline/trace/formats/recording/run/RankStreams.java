package org.rankline.trace.formats.recording.run;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.Category;
import org.rankline.trace.OpenCall;
import org.rankline.trace.read.ProcessSink;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Where the records of one rank go, in any version. */
public final class RankStreams {
  private record UserEvent(Categories.Region region, int category) {}

  private final TraceSink sink;
  private final ProcessSink process;
  private final int processNumber;
  private final Categories categories;
  private final CategoryNumbers numbers;
  private final SortedMap<Integer, Integer> timelines = new TreeMap<>();
  private final Map<Integer, UserEvent> events = new HashMap<>();
  private boolean wanted = true;
  private long end;
  private long strangers;

  public RankStreams(
      TraceSink sink,
      ProcessSink process,
      int processNumber,
      Categories categories,
      CategoryNumbers numbers) {
    this.sink = sink;
    this.process = process;
    this.processNumber = processNumber;
    this.categories = categories;
    this.numbers = numbers;
  }

  public ThreadStream stream(int thread) {
    return process.stream(timelines.computeIfAbsent(thread, t -> sink.timeline(processNumber, t)));
  }

  /** The category of the MPI call of this name. Keep it: this is slow. */
  public int call(String name) {
    return numbers.of(Categories.call(name));
  }

  /** The number of a category. Keep it: this is slow. */
  public int category(Category category) {
    return numbers.of(category);
  }

  /** Says which call or polling loop a thread's records end in. */
  public void endsIn(int thread, OpenCall call) {
    sink.openCall(sink.timeline(processNumber, thread), call);
  }

  /** One of MPE's events, which opens a state, closes one, or stands alone. */
  public void userEvent(ThreadStream stream, int event, long communicator, byte[] info, long time)
      throws IOException {
    UserEvent known = events.get(event);
    if (known == null) {
      Categories.Region region = categories.of(event);
      known = new UserEvent(region, numbers.of(region));
      events.put(event, known);
    }
    if (info.length > 0) {
      stream.info(info, info.length);
    }
    if (known.region().start() == known.region().end()) {
      stream.event(known.category(), time);
    } else if (event == known.region().start()) {
      stream.enter(known.category(), time);
      stream.communicator(communicator);
    } else {
      stream.leave(known.category(), time);
    }
  }

  /** Reports how much is read, and returns whether more is wanted. */
  public boolean advance(double fraction) {
    wanted &= process.advance(fraction);
    return wanted;
  }

  public boolean isWanted() {
    return wanted;
  }

  /** The rank was alive at this time. */
  public void reach(long time) {
    end = Math.max(end, time);
  }

  public long end() {
    return end;
  }

  /** Counts a send or receive whose peer is no process of the trace. */
  public void countStranger() {
    strangers++;
  }

  public long strangers() {
    return strangers;
  }

  /** By thread, of those that have a stream. */
  public SortedMap<Integer, Integer> timelines() {
    return timelines;
  }
}
