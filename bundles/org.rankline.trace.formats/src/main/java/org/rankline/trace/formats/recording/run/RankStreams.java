package org.rankline.trace.formats.recording.run;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.Category;
import org.rankline.trace.Counter;
import org.rankline.trace.OpenCall;
import org.rankline.trace.formats.recording.symbols.CodeMap;
import org.rankline.trace.formats.recording.symbols.Stacks;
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
  private final Map<Counter, Integer> counters = new HashMap<>();
  private final CodeMap codes;
  private final Stacks stacks;
  private boolean wanted = true;
  private long end;
  private long strangers;

  public RankStreams(
      TraceSink sink,
      ProcessSink process,
      int processNumber,
      Categories categories,
      CategoryNumbers numbers,
      CodeMap codes) {
    this.sink = sink;
    this.process = process;
    this.processNumber = processNumber;
    this.categories = categories;
    this.numbers = numbers;
    this.codes = codes;
    stacks = new Stacks(sink);
  }

  public ThreadStream stream(int thread) {
    return process.stream(timeline(thread));
  }

  private int timeline(int thread) {
    return timelines.computeIfAbsent(thread, t -> sink.timeline(processNumber, t));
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

  /** The code at the addresses of the whole run. */
  public CodeMap codes() {
    return codes;
  }

  /** The rank's own contexts. */
  public Stacks stacks() {
    return stacks;
  }

  /** Says in which context of the trace a thread was at the end. */
  public void lastStack(int thread, int context) {
    sink.lastStack(timeline(thread), context);
  }

  /** Gives one of the rank's counters its value for the time since the last. */
  public void count(Counter counter, long time, double value) throws IOException {
    int number = counters.computeIfAbsent(counter, c -> sink.counter(processNumber, c));
    sink.counterValue(number, time, value);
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
