package org.rankline.trace.formats;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.rankline.trace.formats.clog1.Clog1Format;
import org.rankline.trace.formats.clog2.Clog2Format;
import org.rankline.trace.formats.otf2.Otf2Format;
import org.rankline.trace.formats.recording.RecordingFormat;
import org.rankline.trace.formats.slog1.Slog1Format;
import org.rankline.trace.formats.slog2.Slog2Format;
import org.rankline.trace.read.TraceFormat;

/**
 * The trace formats, in the order in which they are asked whether they know a file: ours that have
 * a magic number, the added ones, then CLOG-1, which has none. The added ones are not looked for
 * until an iteration reaches them, so they cost our own files nothing.
 */
public final class Formats extends AbstractList<TraceFormat> {
  private final List<TraceFormat> first =
      List.of(
          new RecordingFormat(),
          new Clog2Format(),
          new Slog1Format(),
          new Slog2Format(),
          new Otf2Format());

  /** Null for those of {@link Services}; a method reference would add to every start-up. */
  private final Supplier<List<TraceFormat>> added;

  private List<TraceFormat> rest;

  private Formats(Supplier<List<TraceFormat>> added) {
    this.added = added;
  }

  /** Ours, and the services on the class path and in {@code RANKLINE_FORMATS}. */
  public static List<TraceFormat> all() {
    return new Formats(null);
  }

  /** Ours and these. */
  public static List<TraceFormat> with(Supplier<List<TraceFormat>> added) {
    return new Formats(added);
  }

  private synchronized List<TraceFormat> rest() {
    if (rest == null) {
      rest = new ArrayList<>(added == null ? Services.ofThisProcess() : added.get());
      rest.add(new Clog1Format());
    }
    return rest;
  }

  @Override
  public TraceFormat get(int index) {
    return index < first.size() ? first.get(index) : rest().get(index - first.size());
  }

  @Override
  public int size() {
    return first.size() + rest().size();
  }

  @Override
  public Iterator<TraceFormat> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < first.size() || next < size();
      }

      @Override
      public TraceFormat next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }
}
