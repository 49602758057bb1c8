package org.rankline.trace.index.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.rankline.trace.Awaited;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Counter;
import org.rankline.trace.Ending;
import org.rankline.trace.Frame;
import org.rankline.trace.Oddity;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.ViewMap;
import org.rankline.trace.Window;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ProcessReader;
import org.rankline.trace.read.ProcessSink;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Holds an added reader to the sink's contract, which the index takes on trust for speed. */
final class CheckedSink implements TraceSink {
  /** Carries a failure to write the index through the reader. */
  static final class Unwritten extends IOException {
    private static final long serialVersionUID = 1L;

    Unwritten(IOException cause) {
      super(cause);
    }
  }

  /** Carries a reader's own failure through the sink. */
  private static final class Unread extends IOException {
    private static final long serialVersionUID = 1L;

    Unread(IOException cause) {
      super(cause);
    }
  }

  /** A call of the sink. */
  interface Write {
    void run() throws IOException;
  }

  private final TraceSink sink;
  private final Map<Integer, Category> definitions = new HashMap<>();
  private final Map<Integer, Set<Shape>> uses = new HashMap<>();

  /** By timeline. */
  private final List<Integer> processes = new ArrayList<>();

  /** By process, the sink that its streams come from: this one, or that of a parallel call. */
  private final Map<Integer, Object> sources = new HashMap<>();

  private volatile boolean parallel;

  // How many the sink has given.
  private volatile int contexts;
  private volatile int counters;

  /** What {@link #withInfo} gave last. */
  private long info;

  CheckedSink(TraceSink sink) {
    this.sink = sink;
  }

  @Override
  public boolean advance(double fraction) {
    checkSerial();
    return sink.advance(clamped(fraction));
  }

  private static double clamped(double fraction) {
    return fraction > 0 ? Math.min(1, fraction) : 0;
  }

  @Override
  public synchronized int timeline(int process, int thread) {
    require(process >= 0, "a negative process", process);
    require(thread >= 0, "a negative thread", thread);
    int timeline = sink.timeline(process, thread);
    if (timeline == processes.size()) {
      processes.add(process);
    }
    return timeline;
  }

  @Override
  public void list(int timeline) {
    checkTimeline(timeline);
    sink.list(timeline);
  }

  @Override
  public void describe(int timeline, Track track) {
    checkTimeline(timeline);
    sink.describe(timeline, track);
  }

  @Override
  public void declare(Capability... capabilities) {
    sink.declare(capabilities);
  }

  @Override
  public void facts(RunFacts facts) {
    sink.facts(Objects.requireNonNull(facts, "the facts of the run are null"));
  }

  @Override
  public void ended(int process, Ending ending) {
    require(process >= 0, "a negative process", process);
    Objects.requireNonNull(ending, "an ending is null").time().ifPresent(CheckedSink::checkTime);
    sink.ended(process, ending);
  }

  @Override
  public void jobEnded(long time) {
    checkTime(time);
    sink.jobEnded(time);
  }

  @Override
  public void openCall(int timeline, OpenCall call) {
    checkTimeline(timeline);
    checkTime(Objects.requireNonNull(call, "an open call is null").since());
    call.lastPoll().ifPresent(CheckedSink::checkTime);
    for (Awaited awaited : call.awaited()) {
      require(awaited.peer() >= Awaited.UNKNOWN, "a negative peer", awaited.peer());
    }
    sink.openCall(timeline, call);
  }

  @Override
  public void clock(int process, long number) {
    require(process >= 0, "a negative process", process);
    sink.clock(process, number);
  }

  @Override
  public synchronized int context(int parent, Frame frame) {
    checkContext(parent);
    int context = sink.context(parent, Objects.requireNonNull(frame, "a frame is null"));
    contexts = Math.max(contexts, context);
    return context;
  }

  void checkContext(int context) {
    require(context >= 0 && context <= contexts, "a context that the sink never gave", context);
  }

  @Override
  public void lastStack(int timeline, int context) {
    checkTimeline(timeline);
    checkContext(context);
    sink.lastStack(timeline, context);
  }

  @Override
  public synchronized int counter(int process, Counter counter) {
    require(process >= 0, "a negative process", process);
    int number = sink.counter(process, Objects.requireNonNull(counter, "a counter is null"));
    counters = Math.max(counters, number + 1);
    return number;
  }

  @Override
  public void counterValue(int counter, long time, double value) throws IOException {
    require(counter >= 0 && counter < counters, "a counter that the sink never gave", counter);
    checkTime(time);
    write(() -> sink.counterValue(counter, time, value));
  }

  @Override
  public void communicator(Communicator communicator) throws IOException {
    checkNumber(communicator.number(), "a communicator out of range");
    IntStream.concat(Arrays.stream(communicator.members()), Arrays.stream(communicator.remote()))
        .forEach(member -> require(member >= -1, "a negative member", member));
    write(() -> sink.communicator(communicator));
  }

  @Override
  public void window(Window window) throws IOException {
    checkNumber(window.number(), "a window out of range");
    checkNumber(window.communicator(), "a communicator out of range");
    write(() -> sink.window(window));
  }

  @Override
  public ThreadStream stream(int timeline) {
    checkSerial();
    claim(timeline, this);
    return new CheckedStream(sink.stream(timeline), this, () -> !parallel);
  }

  private synchronized void claim(int timeline, Object source) {
    checkTimeline(timeline);
    int process = processes.get(timeline);
    require(
        sources.computeIfAbsent(process, key -> source) == source,
        "a process whose streams come from two calls",
        process);
  }

  @Override
  public boolean readProcesses(int count, ProcessReader reader) throws IOException {
    checkSerial();
    require(count >= 0, "a negative number of processes", count);
    parallel = true;
    try {
      return sink.readProcesses(
          count, (index, process) -> new CheckedProcess(process).read(index, reader));
    } catch (Unread e) {
      throw (IOException) Objects.requireNonNull(e.getCause());
    } catch (IOException e) {
      throw new Unwritten(e);
    } finally {
      parallel = false;
    }
  }

  @Override
  public synchronized int newCategory() {
    int category = sink.newCategory();
    uses.put(category, EnumSet.noneOf(Shape.class));
    return category;
  }

  @Override
  public synchronized void define(int category, Category definition) {
    usesOf(category);
    Objects.requireNonNull(definition.paradigm(), "a category has no paradigm");
    Objects.requireNonNull(definition.shape(), "a category has no shape");
    Objects.requireNonNull(definition.group(), "a category has no group");
    Objects.requireNonNull(definition.info().template(), "a category has no info template");
    definitions.put(category, definition);
    sink.define(category, definition);
  }

  @Override
  public long withInfo(long number, byte[] bytes, int length) throws IOException {
    checkSerial();
    checkNumber(number, "a number out of range");
    Objects.checkFromIndexSize(0, length, bytes.length);
    write(() -> info = sink.withInfo(number, bytes, length));
    return info;
  }

  @Override
  public void state(int timeline, int category, long start, long end, long value)
      throws IOException {
    check(timeline, category, Shape.STATE, start, value);
    checkTime(end);
    require(start <= end, "a state that ends before its start", start);
    write(() -> sink.state(timeline, category, start, end, value));
  }

  @Override
  public void event(int timeline, int category, long time, long value) throws IOException {
    check(timeline, category, Shape.EVENT, time, value);
    write(() -> sink.event(timeline, category, time, value));
  }

  @Override
  public void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException {
    check(from, category, Shape.ARROW, sent, value);
    checkTimeline(to);
    checkTime(received);
    write(() -> sink.arrow(from, sent, to, received, category, tag, value));
  }

  @Override
  public void loose(
      Oddity kind, int timeline, int category, long time, int peer, int tag, long value)
      throws IOException {
    check(timeline, category, kind.isMessage() ? Shape.ARROW : Shape.STATE, time, value);
    write(() -> sink.loose(kind, timeline, category, time, peer, tag, value));
  }

  @Override
  public void viewMap(ViewMap map) {
    checkSerial();
    Objects.requireNonNull(map.title(), "a view map has no title");
    for (ViewMap.Row row : map.rows()) {
      Objects.requireNonNull(row.label(), "a view map's row has no label");
      row.timelines().forEach(this::checkTimeline);
    }
    sink.viewMap(map);
  }

  @Override
  public void warn(String message) {
    sink.warn(Objects.requireNonNull(message, "a warning has no text"));
  }

  /** At the end of the reading: every category in use is defined, with the shape of its use. */
  void checkCategories() {
    for (int i : uses.keySet()) {
      for (Shape use : usesOf(i)) {
        Category category = definitions.get(i);
        require(category != null, "a category that was never defined", i);
        require(
            category != null && category.shape() == use,
            "a category that is used with another shape",
            i);
      }
    }
  }

  private void check(int timeline, int category, Shape shape, long time, long value) {
    checkSerial();
    checkTimeline(timeline);
    use(category, shape);
    checkTime(time);
    require(value >= 0 && value <= MAX_NUMBER || value == info, "a value out of range", value);
  }

  synchronized void use(int category, Shape shape) {
    usesOf(category).add(shape);
  }

  private void checkSerial() {
    if (parallel) {
      throw new IllegalStateException("a call that is not allowed while processes are read");
    }
  }

  static void checkNumber(long number, String fault) {
    require(number >= 0 && number <= MAX_NUMBER, fault, number);
  }

  private synchronized void checkTimeline(int timeline) {
    require(
        timeline >= 0 && timeline < processes.size(),
        "a timeline that the sink never gave",
        timeline);
  }

  private Set<Shape> usesOf(int category) {
    Set<Shape> shapes = uses.get(category);
    require(shapes != null, "a category that the sink never gave", category);
    return Objects.requireNonNull(shapes);
  }

  static void checkTime(long time) {
    require(time >= -Limits.TIME && time <= Limits.TIME, "a time out of range", time);
  }

  static void require(boolean condition, String fault, long number) {
    if (!condition) {
      throw new IllegalArgumentException(fault + ": " + number);
    }
  }

  static void write(Write write) throws Unwritten {
    try {
      write.run();
    } catch (IOException e) {
      throw new Unwritten(e);
    }
  }

  /** The guard of one parallel call. */
  private final class CheckedProcess implements ProcessSink {
    private final ProcessSink process;
    private final Thread thread = Thread.currentThread();
    private boolean open = true;

    CheckedProcess(ProcessSink process) {
      this.process = process;
    }

    void read(int index, ProcessReader reader) throws Unread {
      try {
        reader.read(index, this);
      } catch (IOException e) {
        throw new Unread(e);
      } finally {
        open = false;
      }
    }

    private boolean isUsable() {
      return Thread.currentThread() == thread && open;
    }

    private ProcessSink process() {
      if (!isUsable()) {
        throw new IllegalStateException("a process is used outside the call that was given it");
      }
      return process;
    }

    @Override
    public ThreadStream stream(int timeline) {
      claim(timeline, this);
      return new CheckedStream(process().stream(timeline), CheckedSink.this, this::isUsable);
    }

    @Override
    public boolean advance(double fraction) {
      return process().advance(clamped(fraction));
    }

    @Override
    public void warn(String message) {
      process().warn(Objects.requireNonNull(message, "a warning has no text"));
    }
  }
}
