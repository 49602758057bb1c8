package org.rankline.trace.formats.otf2;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.regex.Pattern;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.otf2.StackDefinitions.Field;
import org.rankline.trace.read.TraceSink;

/** Gives the sink the calling contexts that events use. Any thread may ask. */
final class Stacks {
  /** In place of a number: the context's callers are being looked up. */
  private static final int PENDING = -1;

  /** Where the OpenMP runtimes of GCC, LLVM and Intel spin. */
  private static final Pattern SPINNING =
      Pattern.compile(
          "gomp_(team_|simple_)?barrier_wait|__kmp_(wait|yield|hyper_barrier)|kmp_flag");

  private record Step(int parent, int region, int source) {}

  private final Definitions definitions;
  private final StackDefinitions defined;
  private final boolean ours;
  private final TraceSink sink;
  private final Warnings warnings;

  /** By position, the sink's number; 0 until it is asked for. */
  private final AtomicIntegerArray numbers;

  private final Map<Step, Integer> steps = new ConcurrentHashMap<>();

  Stacks(Definitions definitions, boolean ours, TraceSink sink, Warnings warnings) {
    this.definitions = definitions;
    this.ours = ours;
    this.sink = sink;
    this.warnings = warnings;
    defined = definitions.stacks;
    numbers = new AtomicIntegerArray(defined.contexts());
  }

  /** The sink's number for a calling context; 0 for one that is undefined. */
  int context(int id) {
    int position = position(id);
    int number = position < 0 ? 0 : numbers.get(position);
    return number > 0 || position < 0 ? number : resolve(position);
  }

  /** The same for its caller, which is the site of the region that it enters. */
  int caller(int id) {
    return context(defined.field(defined.position(id), Field.PARENT));
  }

  /** The sink's number for a region at a source code location, which may be undefined. */
  int below(int parent, int region, int source) {
    return steps.computeIfAbsent(
        new Step(parent, region, source), step -> sink.context(parent, frame(region, source)));
  }

  private int position(int id) {
    int position = defined.position(id);
    if (position < 0 && id != Codes.UNDEFINED) {
      warnings.addOfDefinitions("a calling context is not defined, so stacks are cut off there");
    }
    return position;
  }

  private synchronized int resolve(int innermost) {
    Deque<Integer> path = new ArrayDeque<>();
    int at = innermost;
    for (; at >= 0 && numbers.get(at) == 0; at = position(defined.field(at, Field.PARENT))) {
      numbers.set(at, PENDING);
      path.push(at);
    }
    int number = at < 0 ? 0 : numbers.get(at);
    if (number == PENDING) {
      warnings.addOfDefinitions("a calling context is its own caller, so stacks are cut off there");
      number = 0;
    }
    for (int position : path) {
      Frame frame =
          frame(defined.field(position, Field.REGION), defined.field(position, Field.SOURCE));
      number = sink.context(number, frame);
      numbers.set(position, number);
    }
    return number;
  }

  /** Without a location, the frame has its function's file and no line. */
  private Frame frame(int id, int source) {
    Definitions.Region region = definitions.regions.get(id);
    Long place = defined.sources.get(source);
    boolean mpi = region != null && region.paradigm() == Codes.MPI;
    SourceLine line =
        place != null
            ? new SourceLine(definitions.text(Keys.high(place)), Math.max(0, Keys.low(place)))
            : new SourceLine(region == null || mpi ? "" : definitions.text(region.file()), 0);
    if (region == null) {
      String name = id == Codes.UNDEFINED ? "[unknown]" : "region " + Integer.toUnsignedString(id);
      return new Frame(name, "", line, Frame.Kind.PROGRAM, false);
    }
    String name = definitions.text(region.name());
    Frame plain = new Frame(name, "", line, kind(region, name, line), false);
    return ours ? Additions.described(plain, definitions.text(region.description())) : plain;
  }

  private static Frame.Kind kind(Definitions.Region region, String name, SourceLine line) {
    if (SPINNING.matcher(name).lookingAt()) {
      return Frame.Kind.IDLE;
    }
    boolean system =
        region.paradigm() == Codes.MPI
            || region.paradigm() == Codes.MEASUREMENT_SYSTEM
            || line.file().startsWith("/usr/include/");
    return system ? Frame.Kind.SYSTEM : Frame.Kind.PROGRAM;
  }
}
