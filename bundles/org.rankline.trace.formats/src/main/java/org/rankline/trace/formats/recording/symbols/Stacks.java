package org.rankline.trace.formats.recording.symbols;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Frame;
import org.rankline.trace.read.TraceSink;

/**
 * Makes a trace's contexts of one rank's. Start-up code and the recorder are left out. So is a
 * threading runtime where it calls work; anywhere else it becomes one idle frame. The work of an
 * OpenMP worker is put under the place that began it, if the rank has only one such place.
 */
public final class Stacks {
  /** A context, which the sink is told of only if it is used. */
  private static final class Node {
    final Frame frame;
    final int depth;
    @Nullable Node parent;
    int number;

    Node(@Nullable Node parent, Frame frame) {
      this.parent = parent;
      this.frame = frame;
      depth = parent == null ? 1 : parent.depth + 1;
    }
  }

  private enum Within {
    START_UP,
    WORK,
    RUNTIME,
    WAIT,
    QUERY
  }

  /**
   * What a recorded context has come to.
   *
   * @param caller the parent of what it calls
   * @param own where a thread is that is found here
   * @param site the same, but for MPI's own frames
   */
  private record Place(
      Within within, @Nullable Node caller, @Nullable Node own, @Nullable Node site) {}

  private record Work(String function, String module) {}

  /** Where a thread that began some work was, and what it calls that work. */
  private record Origin(@Nullable Node caller, String function) {}

  /** More than the recorder writes. */
  private static final int MOST_FRAMES = 4096;

  private static final Place ROOT = new Place(Within.START_UP, null, null, null);

  private final TraceSink sink;
  private final Map<Integer, Place> places = new HashMap<>();
  private final Map<Work, Optional<Origin>> origins = new HashMap<>();
  private final List<Node> onWorkers = new ArrayList<>();
  private final Map<Node, String> renamed = new HashMap<>();

  public Stacks(TraceSink sink) {
    this.sink = sink;
  }

  /** Takes a recorded context, after its parent. */
  public void add(int context, int parent, Code code) {
    Place above = places.getOrDefault(parent, ROOT);
    boolean deepest = above.caller() != null && above.caller().depth >= MOST_FRAMES;
    places.put(context, deepest ? above : below(above, code));
  }

  /** Call it after the last {@link #add}. */
  public void complete() {
    for (Node work : onWorkers) {
      Origin origin = origins.getOrDefault(work(work.frame), Optional.empty()).orElse(null);
      if (origin != null && !descends(origin.caller(), work)) {
        work.parent = origin.caller();
        renamed.put(work, origin.function());
      }
    }
  }

  /** The trace's context of a sample; 0 if it is not known. */
  public int stack(int context) {
    return number(places.getOrDefault(context, ROOT).own());
  }

  /** The trace's context of a call; 0 if it is not known. */
  public int site(int context) {
    return number(places.getOrDefault(context, ROOT).site());
  }

  private Place below(Place above, Code code) {
    Frame first = code.frames.get(0);
    boolean starting = above.within() == Within.START_UP;
    boolean waits =
        above.within() == Within.RUNTIME
                && (code.part == Code.Part.WAIT || code.part == Code.Part.UNNAMED_LIBC)
            || above.within() == Within.WAIT && first.kind() == Frame.Kind.SYSTEM;
    if (code.part == Code.Part.HIDDEN
        || code.part == Code.Part.RUNTIME && above.within() == Within.QUERY) {
      return above;
    } else if (code.part == Code.Part.START_MAIN
        || starting && (code.part == Code.Part.START_UP || code.part == Code.Part.UNNAMED_LIBC)) {
      return new Place(Within.START_UP, null, new Node(null, first), null);
    } else if (code.part == Code.Part.RUNTIME || starting && code.part == Code.Part.SERVER) {
      Frame idle = code.part == Code.Part.RUNTIME ? first : Code.idle("OpenBLAS", first.module());
      return new Place(
          Within.RUNTIME, above.caller(), new Node(above.caller(), idle), above.site());
    } else if (waits) {
      return new Place(Within.WAIT, above.caller(), above.own(), above.site());
    }
    Node node =
        above.within() == Within.RUNTIME
            ? work(above.caller(), first)
            : call(above.caller(), first);
    for (Frame inlined : code.frames.subList(1, code.frames.size())) {
      node = call(node, inlined);
    }
    Within within = code.part == Code.Part.QUERY ? Within.QUERY : Within.WORK;
    return new Place(within, node, node, code.part == Code.Part.MPI ? above.site() : node);
  }

  /** Fortran's main program takes the place of the {@code main} that the compiler adds. */
  private static Node call(@Nullable Node caller, Frame frame) {
    if (!frame.function().equals(FunctionNames.MAIN)) {
      return new Node(caller, frame);
    }
    boolean added = caller != null && caller.frame.function().equals("main");
    return new Node(caller != null && added ? caller.parent : caller, named("main", frame));
  }

  /** The body of a parallel construct takes the place of the function that it was written in. */
  private Node work(@Nullable Node caller, Frame frame) {
    String name = frame.function().equals(FunctionNames.MAIN) ? "main" : frame.function();
    Frame body = named(name, frame);
    if (caller == null) {
      Node node = new Node(null, body);
      onWorkers.add(node);
      return node;
    }
    Origin origin =
        name.equals(caller.frame.function()) || name.startsWith(FunctionNames.OUTLINED)
            ? new Origin(caller.parent, caller.frame.function())
            : new Origin(caller, name);
    if (frame.kind() == Frame.Kind.PROGRAM) {
      origins.merge(
          work(body), Optional.of(origin), (known, o) -> known.filter(k -> areAlike(k, origin)));
    }
    return new Node(origin.caller(), named(origin.function(), frame));
  }

  private static Work work(Frame frame) {
    return new Work(frame.function(), frame.module());
  }

  private static Frame named(String function, Frame frame) {
    return new Frame(function, frame.module(), frame.source(), frame.kind(), false);
  }

  private static boolean areAlike(Origin one, Origin other) {
    Node a = one.caller();
    Node b = other.caller();
    while (a != null && b != null && a != b && a.frame.equals(b.frame)) {
      a = a.parent;
      b = b.parent;
    }
    return a == b && one.function().equals(other.function());
  }

  private static boolean descends(@Nullable Node node, Node ancestor) {
    Node at = node;
    while (at != null && at != ancestor) {
      at = at.parent;
    }
    return at != null;
  }

  private int number(@Nullable Node node) {
    if (node == null || node.number != 0) {
      return node == null ? 0 : node.number;
    }
    Deque<Node> untold = new ArrayDeque<>();
    for (Node at = node; at != null && at.number == 0; at = at.parent) {
      untold.push(at);
    }
    for (Node at : untold) {
      String name = renamed.get(at);
      at.number =
          sink.context(
              at.parent == null ? 0 : at.parent.number,
              name == null ? at.frame : named(name, at.frame));
    }
    return node.number;
  }
}
