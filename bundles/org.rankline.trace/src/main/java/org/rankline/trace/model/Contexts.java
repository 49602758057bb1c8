package org.rankline.trace.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;

/**
 * A trace's call stacks, as a tree. A context is a frame with all its callers. Contexts are
 * numbered from 1, depth first, and 0 stands for none. The numbers depend only on which stacks
 * there are, so a retimed trace has the same ones.
 */
public final class Contexts {
  /** The order of frames, which keeps those of one function together. */
  public static final Comparator<Frame> FRAME_ORDER =
      Comparator.comparing(Frame::function)
          .thenComparing(Frame::module)
          .thenComparing(frame -> frame.source().file())
          .thenComparingInt(frame -> frame.source().line())
          .thenComparing(Frame::kind)
          .thenComparing(Frame::inlined);

  private final List<Frame> frames;
  private final List<CodeFunction> functions = new ArrayList<>();
  private final int[] functionOfFrame;
  private final int[] parents;
  private final int[] frameOf;
  private final int[] depths;
  private final int[] owners;

  /** Takes over the frames, which are in {@link #FRAME_ORDER}, and two arrays by context. */
  public Contexts(List<Frame> frames, int[] parents, int[] frameOf) {
    this.frames = frames;
    this.parents = parents;
    this.frameOf = frameOf;
    functionOfFrame = new int[frames.size()];
    for (int i = 0; i < frames.size(); i++) {
      functionOfFrame[i] = addFunction(frames.get(i));
    }
    depths = new int[parents.length];
    owners = new int[parents.length];
    for (int context = 1; context < parents.length; context++) {
      depths[context] = depths[parents[context]] + 1;
      boolean own = frame(context).kind() == Frame.Kind.PROGRAM;
      owners[context] = own ? context : owners[parents[context]];
    }
  }

  private int addFunction(Frame frame) {
    CodeFunction function =
        new CodeFunction(
            frame.function(),
            frame.module(),
            frame.source().file(),
            frame.source().line(),
            frame.kind());
    int last = functions.size() - 1;
    CodeFunction known = last < 0 ? null : functions.get(last);
    if (known == null
        || !known.name().equals(function.name())
        || !known.module().equals(function.module())
        || !known.file().equals(function.file())) {
      functions.add(function);
      return last + 1;
    }
    if (known.line() == 0) {
      functions.set(last, function);
    }
    return last;
  }

  /** One more than the greatest context: the length of an array by context. */
  public int size() {
    return parents.length;
  }

  /** Whether the trace has no stacks. */
  public boolean isEmpty() {
    return parents.length == 1;
  }

  /** The caller's context, which has a lower number; 0 for an outermost frame. */
  public int parent(int context) {
    return parents[context];
  }

  /** The number of frames in the stack. */
  public int depth(int context) {
    return depths[context];
  }

  /** The innermost frame of a context other than 0. */
  public Frame frame(int context) {
    return frames.get(frameOf[context]);
  }

  /** The position of that frame in {@link #frames}. */
  public int frameNumber(int context) {
    return frameOf[context];
  }

  /** All distinct frames. */
  public List<Frame> frames() {
    return frames;
  }

  /** The position of its innermost frame's function in {@link #functions}; -1 for context 0. */
  public int function(int context) {
    return context == 0 ? -1 : functionOfFrame[frameOf[context]];
  }

  /** By name, module and file. Do not change the list. */
  public List<CodeFunction> functions() {
    return functions;
  }

  /** The context itself or its nearest caller that is the program's own code; 0 if none is. */
  public int inProgram(int context) {
    return owners[context];
  }

  /** The place to show: the innermost frame of the program's own, or else the innermost. */
  public Optional<CodePlace> place(int context) {
    int shown = owners[context] == 0 ? context : owners[context];
    return shown == 0 ? Optional.empty() : Optional.of(frame(shown).place());
  }

  /** The frames, from the outermost. */
  public List<Frame> stack(int context) {
    Frame[] stack = new Frame[depths[context]];
    for (int at = context; at != 0; at = parents[at]) {
      stack[depths[at] - 1] = frame(at);
    }
    return List.of(stack);
  }
}
