package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/**
 * Gives a sink the packed {@link RecorderNotes} of stacks, samples and counters. A damaged note
 * throws one of the exceptions that {@link PackedNotes} names.
 */
final class StackNotes {
  private final TraceSink sink;
  private final List<String> names = new ArrayList<>();
  private final List<Frame> frames = new ArrayList<>();
  private long characters;

  /** The sink's numbers, by the file's. */
  private int[] contexts = new int[1];

  private int contextCount = 1;

  StackNotes(TraceSink sink) {
    this.sink = sink;
  }

  boolean hasContexts() {
    return contextCount > 1;
  }

  /** The sink's number for one of the file's; 0 if damage has lost it. */
  int context(long number) {
    return number >= 0 && number < contextCount ? contexts[(int) number] : 0;
  }

  /** Takes a note about this timeline, of which kinds that are not its own say nothing. */
  void take(int kind, PackedBytes.Reader in, int timeline) throws IOException {
    switch (kind) {
      case RecorderNotes.NAMES -> names(in);
      case RecorderNotes.FRAMES -> frames(in);
      case RecorderNotes.CONTEXTS -> contexts(in);
      case RecorderNotes.SAMPLES -> samples(in, sink.stream(timeline));
      case RecorderNotes.LAST_STACK -> sink.lastStack(timeline, context(in.number()));
      case RecorderNotes.COUNTER_VALUES -> values(in);
      default -> {
        // A later release's note adds to the records, which stand without it.
      }
    }
  }

  private void names(PackedBytes.Reader in) {
    PackedNotes.within(in.number(), names.size(), names.size());
    while (in.hasMore()) {
      String name = in.text();
      names.add(name);
      characters += Math.max(Long.BYTES, name.length());
      if (characters > 2L * Limits.NAMES) {
        throw new Limits.Exceeded(Limits.NAMES, "characters in the names of functions and files");
      }
    }
  }

  private void frames(PackedBytes.Reader in) {
    PackedNotes.within(in.number(), frames.size(), frames.size());
    while (in.hasMore()) {
      if (frames.size() == Limits.FRAMES) {
        throw new Limits.Exceeded(Limits.FRAMES, "different frames");
      }
      frames.add(
          new Frame(
              name(in),
              name(in),
              new SourceLine(name(in), (int) in.number()),
              in.among(Frame.Kind.values()),
              in.number() != 0));
    }
  }

  private String name(PackedBytes.Reader in) {
    return names.get(Math.toIntExact(in.number()));
  }

  private void contexts(PackedBytes.Reader in) {
    PackedNotes.within(in.number(), contextCount, contextCount);
    while (in.hasMore()) {
      if (contextCount > Limits.CONTEXTS) {
        throw new Limits.Exceeded(Limits.CONTEXTS, "calling contexts");
      }
      int parent = contexts[contextCount - (int) PackedNotes.within(in.number(), 1, contextCount)];
      int context = sink.context(parent, frames.get(Math.toIntExact(in.number())));
      if (contextCount == contexts.length) {
        contexts = Arrays.copyOf(contexts, 2 * contextCount);
      }
      contexts[contextCount++] = context;
    }
  }

  private void samples(PackedBytes.Reader in, ThreadStream stream) throws IOException {
    for (long time = 0; in.hasMore(); ) {
      time = after(time, in);
      stream.sample(time, PackedNotes.within(in.number(), 0, Limits.TIME), context(in.number()));
    }
  }

  private void values(PackedBytes.Reader in) throws IOException {
    int counter = sink.counter(PackedNotes.process(in.number()), new Counter(in.text(), in.text()));
    for (long time = 0; in.hasMore(); ) {
      time = after(time, in);
      sink.counterValue(counter, time, Double.longBitsToDouble(Long.reverse(in.number())));
    }
  }

  private static long after(long time, PackedBytes.Reader in) {
    return PackedNotes.within(Math.addExact(time, in.number()), -Limits.TIME, Limits.TIME);
  }
}
