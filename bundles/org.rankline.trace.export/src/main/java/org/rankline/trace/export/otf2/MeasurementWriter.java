package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import org.rankline.trace.export.records.SampleWalk;
import org.rankline.trace.export.records.ValueWalk;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.formats.otf2.EventType;
import org.rankline.trace.model.Contexts;

/** Puts samples and the values of counters among the events of one location, in time order. */
final class MeasurementWriter {
  /** The next values of the metric with this id. */
  private record Series(int metric, ValueWalk values) {}

  private final Otf2Export export;
  private final EventFile out;
  private final Contexts contexts;
  private final PriorityQueue<Series> series =
      new PriorityQueue<>(
          Comparator.<Series>comparingLong(each -> each.values.time())
              .thenComparingInt(Series::metric));
  private final Optional<SampleWalk> samples;
  private int previous;

  /** The timeline is -1 if the location has none. */
  MeasurementWriter(Otf2Export export, int timeline, EventFile out) {
    this.export = export;
    this.out = out;
    contexts = export.excerpt.contexts();
    samples = timeline < 0 ? Optional.empty() : Optional.of(export.excerpt.samples(timeline));
  }

  /** Has this location carry one of the trace's counters. */
  void carry(int counter) {
    ValueWalk values = export.excerpt.values(counter);
    if (values.hasMore()) {
      series.add(new Series(export.metric(counter), values));
    }
  }

  /** Writes all that has a time up to and including this one. */
  void writeUntil(long limit) throws IOException {
    while (samples.isPresent() && samples.get().hasMore() && samples.get().time() <= limit) {
      writeValues(samples.get().time());
      write(samples.get());
      samples.get().next();
    }
    writeValues(limit);
  }

  private void write(SampleWalk sample) throws IOException {
    export.excerpt.checkCancelled();
    int context = sample.context();
    export.noteSample(sample.weight());
    out.at(sample.time() - export.origin);
    out.attribute(Attribute.WEIGHT, sample.weight());
    out.write(EventType.SAMPLE, out.fields().id(context - 1).id(unwindDistance(context)).id(0));
    previous = context;
  }

  /** One more than the number of frames that the previous sample lacks. */
  private int unwindDistance(int context) {
    int shared = context;
    for (int other = previous; shared != other; ) {
      if (shared > other) {
        shared = contexts.parent(shared);
      } else {
        other = contexts.parent(other);
      }
    }
    return 1 + contexts.depth(context) - contexts.depth(shared);
  }

  private void writeValues(long limit) throws IOException {
    while (!series.isEmpty() && series.element().values.time() <= limit) {
      export.excerpt.checkCancelled();
      Series next = series.remove();
      out.at(next.values.time() - export.origin);
      Fields fields = out.fields().id(next.metric).octet(1).octet(Codes.DOUBLE);
      out.write(EventType.METRIC, fields.number(Double.doubleToLongBits(next.values.value())));
      next.values.next();
      if (next.values.hasMore()) {
        series.add(next);
      }
    }
  }
}
