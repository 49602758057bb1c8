package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Frame;
import org.rankline.trace.export.records.Excerpt;
import org.rankline.trace.export.records.SampleWalk;
import org.rankline.trace.export.records.ValueWalk;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Timeline;

/** Writes the notes of stacks, samples and counters. */
final class StackWriter {
  /** A run of items is cut into notes of about so many bytes. */
  private static final int NOTE_BYTES = 4096;

  /** Adds the item at a position to a note. */
  private interface Item {
    void add(int position);
  }

  private final Excerpt excerpt;
  private final Blocks out;
  private final long origin;
  private final PackedBytes note = new PackedBytes();

  StackWriter(Excerpt excerpt, Blocks out, long origin) {
    this.excerpt = excerpt;
    this.out = out;
    this.origin = origin;
  }

  /** These must come before any site. */
  void writeContexts() throws IOException {
    Contexts contexts = excerpt.contexts();
    List<Frame> frames = contexts.frames();
    Map<String, Integer> numbers = new LinkedHashMap<>();
    frames.forEach(
        frame -> texts(frame).forEach(text -> numbers.putIfAbsent(text, numbers.size())));
    List<String> names = List.copyOf(numbers.keySet());
    table(RecorderNotes.NAMES, 0, names.size(), i -> note.addText(names.get(i)));
    table(
        RecorderNotes.FRAMES,
        0,
        frames.size(),
        i -> {
          Frame frame = frames.get(i);
          texts(frame).forEach(text -> note.add(numbers.getOrDefault(text, 0)));
          note.add(frame.source().line()).add(frame.kind().ordinal()).add(frame.inlined() ? 1 : 0);
        });
    table(
        RecorderNotes.CONTEXTS,
        1,
        contexts.size(),
        i -> note.add(i - contexts.parent(i)).add(contexts.frameNumber(i)));
  }

  private static List<String> texts(Frame frame) {
    return List.of(frame.function(), frame.module(), frame.source().file());
  }

  private void table(int kind, int from, int to, Item item) throws IOException {
    for (int next = from; next < to; ) {
      note.clear().add(next);
      while (next < to && note.length() < NOTE_BYTES) {
        item.add(next++);
      }
      out.packed(kind, note);
    }
  }

  /** The timeline's samples and last stack. */
  void writeThread(int timeline) throws IOException {
    Timeline row = excerpt.overview().timelines().get(timeline);
    Blocks.Member member = new Blocks.Member(0, row.process());
    out.on(row.thread());
    for (SampleWalk samples = excerpt.samples(timeline); samples.hasMore(); ) {
      excerpt.checkCancelled();
      note.clear();
      for (long time = origin; samples.hasMore() && note.length() < NOTE_BYTES; samples.next()) {
        note.add(samples.time() - time).add(samples.weight()).add(samples.context());
        time = samples.time();
      }
      out.packed(member, RecorderNotes.SAMPLES, note);
    }
    if (excerpt.lastStack(timeline) != 0) {
      out.packed(member, RecorderNotes.LAST_STACK, note.clear().add(excerpt.lastStack(timeline)));
    }
  }

  void writeCounters() throws IOException {
    out.on(0);
    for (int counter = 0; counter < excerpt.overview().counters().size(); counter++) {
      CounterTrack track = excerpt.overview().counters().get(counter);
      for (ValueWalk values = excerpt.values(counter); values.hasMore(); ) {
        excerpt.checkCancelled();
        note.clear().add(track.process());
        note.addText(track.counter().name()).addText(track.counter().unit());
        int full = note.length() + NOTE_BYTES;
        for (long time = origin; values.hasMore() && note.length() < full; values.next()) {
          note.add(values.time() - time).add(Long.reverse(Double.doubleToLongBits(values.value())));
          time = values.time();
        }
        out.packed(RecorderNotes.COUNTER_VALUES, note);
      }
    }
  }
}
