package org.rankline.trace.index.open;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.Ending;
import org.rankline.trace.Window;
import org.rankline.trace.index.build.CopySink;
import org.rankline.trace.index.query.CounterValues;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Reads an index as if it were a file, with other times. Rows, categories and contexts keep their
 * numbers.
 */
final class RetimedReader implements TraceReader {
  private static final int REPORT_EVERY = 1 << 14;

  private final Query query;
  private final Overview overview;
  private final Retiming retiming;
  private long records;
  private long given;

  RetimedReader(Query query, Retiming retiming) {
    this.query = query;
    this.retiming = retiming;
    overview = query.overview();
  }

  @Override
  public String version() {
    return overview.version();
  }

  @Override
  public boolean read(TraceSink target) throws IOException {
    CopySink sink = (CopySink) target;
    overview.categories().forEach(category -> sink.define(sink.newCategory(), category));
    for (Timeline row : overview.timelines()) {
      int timeline = sink.timeline(row.process(), row.thread());
      if (query.count(timeline, DrawableKind.LOOSE) == 0) {
        sink.list(timeline);
      }
      sink.describe(timeline, overview.tracks().get(timeline));
      for (DrawableKind kind : DrawableKind.values()) {
        records += query.count(timeline, kind);
      }
    }
    copyDetails(sink);
    copyStacks(sink);
    copyCounters(sink);
    overview.damage().forEach(sink::warn);
    overview.viewMaps().forEach(sink::viewMap);
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      for (DrawableKind kind : DrawableKind.values()) {
        table(sink, timeline, kind);
      }
    }
    return true;
  }

  private void copyDetails(CopySink sink) throws IOException {
    if (overview.details().hasGaps()) {
      sink.declareGaps();
    }
    sink.declareOnly(overview.details().capabilities());
    overview.details().endings().forEach(sink::ended);
    overview.details().clocks().forEach(sink::clock);
    overview
        .details()
        .openCalls()
        .forEach((row, call) -> sink.openCall(row, call.retimed(time -> time(row, time))));
    overview.jobEnd().stream()
        .flatMap(
            end -> IntStream.range(0, overview.timelines().size()).mapToLong(t -> time(t, end)))
        .max()
        .ifPresent(sink::jobEnded);
    sink.facts(overview.facts());
    for (long number : query.communicators()) {
      sink.communicator(query.communicator(number).orElseThrow());
    }
    for (Window window : query.windows()) {
      sink.window(window);
    }
    List<Timeline> rows = overview.timelines();
    for (int timeline = 0; timeline < rows.size(); timeline++) {
      for (Tally calls : query.untimed(timeline)) {
        sink.stream(timeline)
            .totals(
                calls.category(),
                calls.count(),
                calls.total(),
                calls.exclusive(),
                calls.shortest(),
                calls.longest());
      }
      int process = rows.get(timeline).process();
      if (timeline == 0 || rows.get(timeline - 1).process() != process) {
        Ending ending = overview.ending(process);
        if (ending.time().isPresent()) {
          sink.ended(process, ending.at(time(timeline, ending.time().getAsLong())));
        }
        for (Gap gap : query.gaps(process)) {
          copy(gap, sink.stream(gap.timeline()));
        }
      }
    }
  }

  /** A sample keeps its weight: moving a clock adds no work. */
  private void copyStacks(CopySink sink) throws IOException {
    Contexts contexts = query.contexts();
    for (int context = 1; context < contexts.size(); context++) {
      sink.context(contexts.parent(context), contexts.frame(context));
    }
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      sink.advance(0);
      if (query.lastStack(timeline) != 0) {
        sink.lastStack(timeline, query.lastStack(timeline));
      }
      Samples samples = query.samples(timeline);
      for (int i = 0; i < samples.count(); i++) {
        sink.stream(timeline)
            .sample(time(timeline, samples.time(i)), samples.weight(i), samples.context(i));
      }
    }
  }

  /** A counter moves with the first timeline of its process, if that has one. */
  private void copyCounters(CopySink sink) throws IOException {
    List<Timeline> rows = overview.timelines();
    for (int i = 0; i < overview.counters().size(); i++) {
      sink.advance(0);
      CounterTrack track = overview.counters().get(i);
      int counter = sink.counter(track.process(), track.counter());
      int row =
          -1 - Collections.binarySearch(rows, new Timeline(track.process(), -1), Timeline.ORDER);
      boolean moves = row < rows.size() && rows.get(row).process() == track.process();
      CounterValues values = query.counter(i);
      for (long at = 0; at < values.count(); at++) {
        long time = values.time(at);
        sink.counterValue(counter, moves ? time(row, time) : time, values.value(at));
      }
    }
  }

  private void copy(Gap gap, ThreadStream stream) throws IOException {
    if (gap.stopped()) {
      stream.stop(time(gap.timeline(), gap.from()));
      return;
    }
    stream.pause(time(gap.timeline(), gap.from()));
    if (gap.to() != Gap.OPEN) {
      stream.resume(time(gap.timeline(), gap.to()));
    }
  }

  /** Of records with equal times the index puts the later given first, so those go in reverse. */
  private void table(CopySink sink, int timeline, DrawableKind kind) throws IOException {
    long count = query.count(timeline, kind);
    Cursor record = query.cursor(timeline, kind, TimeRange.ALL);
    Cursor ahead = query.cursor(timeline, kind, TimeRange.ALL);
    Cursor tied = query.cursor(timeline, kind, TimeRange.ALL);
    ahead.next();
    long first = 0;
    for (long at = 0; at < count; at++) {
      record.next();
      if (ahead.next() && ahead.start() == record.start() && ahead.end() == record.end()) {
        continue;
      }
      give(sink, timeline, kind, record);
      for (long earlier = at - 1; earlier >= first; earlier--) {
        tied.moveTo(earlier);
        give(sink, timeline, kind, tied);
      }
      first = at + 1;
    }
  }

  private void give(CopySink sink, int timeline, DrawableKind kind, Cursor at) throws IOException {
    if (given++ % REPORT_EVERY == 0) {
      sink.advance((double) given / records);
    }
    long value = at.number();
    if (at.hasInfo()) {
      byte[] info = at.isTyped() ? at.fieldsToCopy() : at.storedBytes();
      value = at.isTyped() ? sink.withFields(value, info) : sink.withInfo(value, info, info.length);
    }
    long time = time(timeline, kind == DrawableKind.ARROWS ? at.sent() : at.start());
    switch (kind) {
      case STATES -> sink.state(timeline, at.category(), time, time(timeline, at.end()), value);
      case EVENTS -> sink.event(timeline, at.category(), time, value);
      case ARROWS -> {
        long received = time(at.peer(), at.received());
        sink.arrow(timeline, time, at.peer(), received, at.category(), at.tag(), value);
      }
      default -> sink.loose(at.oddity(), timeline, at.category(), time, at.peer(), at.tag(), value);
    }
  }

  private long time(int timeline, long recorded) {
    long time = retiming.time(timeline, recorded);
    if (time < -Limits.TIME || time > Limits.TIME) {
      throw new Limits.Exceeded(Limits.TIME, "nanoseconds from zero");
    }
    return time;
  }
}
