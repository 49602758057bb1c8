package org.rankline.trace.index.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.index.store.ContextFile;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.tally.KeyTable;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Limits;

/** The contexts that a reader gives, from any thread, with equal ones made one. */
final class ContextTable {
  private final Map<String, String> texts = new HashMap<>();
  private final Map<Frame, Integer> frameNumbers = new HashMap<>();
  private final List<Frame> frames = new ArrayList<>();

  /** Pairs of parent and frame. A context is its slot plus one. */
  private final KeyTable pairs = new KeyTable();

  private int[] depths = new int[16];
  private long characters;

  synchronized int context(int parent, Frame frame) {
    int context = pairs.slot(IndexLayout.pair(parent, number(frame))) + 1;
    if (context > Limits.CONTEXTS) {
      throw new Limits.Exceeded(Limits.CONTEXTS, "calling contexts");
    }
    if (context == depths.length) {
      depths = Arrays.copyOf(depths, 2 * context);
    }
    depths[context] = depths[parent] + 1;
    if (depths[context] > Limits.STACK) {
      throw new Limits.Exceeded(Limits.STACK, "frames in one stack");
    }
    return context;
  }

  private int number(Frame frame) {
    Integer known = frameNumbers.get(frame);
    if (known != null) {
      return known;
    }
    if (frames.size() == Limits.FRAMES) {
      throw new Limits.Exceeded(Limits.FRAMES, "different frames");
    }
    SourceLine source =
        new SourceLine(shared(frame.source().file()), Math.max(0, frame.source().line()));
    Frame kept =
        new Frame(
            shared(frame.function()),
            shared(frame.module()),
            source,
            frame.kind(),
            frame.inlined());
    return frameNumbers.computeIfAbsent(
        kept,
        key -> {
          frames.add(key);
          return frames.size() - 1;
        });
  }

  private String shared(String text) {
    String known = texts.putIfAbsent(text, text);
    if (known != null) {
      return known;
    }
    TraceCatalog.checkLength(text, "the name of a function or file");
    characters += text.length();
    if (characters > Limits.NAMES) {
      throw new Limits.Exceeded(Limits.NAMES, "characters in the names of functions and files");
    }
    return text;
  }

  /** By the reader's numbers: 1 more than the program's own frames in each stack. */
  int[] levels() {
    int[] levels = new int[pairs.size() + 1];
    levels[0] = 1;
    for (int context = 1; context < levels.length; context++) {
      boolean own = frames.get((int) pairs.key(context - 1)).kind() == Frame.Kind.PROGRAM;
      levels[context] = levels[parent(context)] + (own ? 1 : 0);
    }
    return levels;
  }

  /** Writes the contexts in their final order, and returns their numbers by the reader's. */
  int[] write(Path folder) throws IOException {
    int[] rank = new int[frames.size()];
    frames.sort(Contexts.FRAME_ORDER);
    for (int i = 0; i < rank.length; i++) {
      rank[frameNumbers.getOrDefault(frames.get(i), 0)] = i;
    }
    frameNumbers.clear();
    texts.clear();
    int[] numbers = depthFirst(rank);
    int[] parents = new int[numbers.length];
    int[] frameOf = new int[numbers.length];
    for (int context = 1; context < numbers.length; context++) {
      parents[numbers[context]] = numbers[parent(context)];
      frameOf[numbers[context]] = rank[(int) pairs.key(context - 1)];
    }
    ContextFile.write(folder, numbers, frames, parents, frameOf);
    return numbers;
  }

  /** Numbers the tree depth first, with siblings in the order of their frames. */
  private int[] depthFirst(int[] rank) {
    int count = pairs.size() + 1;
    int[] sizes = new int[count];
    long[] byFrame = new long[count - 1];
    for (int context = count - 1; context > 0; context--) {
      sizes[parent(context)] += ++sizes[context];
      byFrame[context - 1] = IndexLayout.pair(rank[(int) pairs.key(context - 1)], context);
    }
    Arrays.sort(byFrame);
    int[] numbers = new int[count];
    int[] taken = new int[count];
    for (long entry : byFrame) {
      int context = (int) entry;
      numbers[context] = 1 + taken[parent(context)];
      taken[parent(context)] += sizes[context];
    }
    for (int context = 1; context < count; context++) {
      numbers[context] += numbers[parent(context)];
    }
    return numbers;
  }

  private int parent(int context) {
    return (int) (pairs.key(context - 1) >>> Integer.SIZE);
  }
}
