package org.rankline.trace.analysis.causes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.code.ContextSink;
import org.rankline.trace.model.Overview;

/** Lists charges by rank, activity and function. */
public final class Causes {
  private static final String IDLING = "idling";

  private record Key(int process, int activity) {}

  private record Row(Key key, Excess.Part part, double ofActivity) {
    double nanos() {
      return ofActivity * part.share();
    }
  }

  private final Overview overview;
  private final Charges charges;
  private final Activities activities;
  private final Map<Key, List<Charge>> byKey =
      new TreeMap<>(Comparator.comparingInt(Key::process).thenComparingInt(Key::activity));

  /** What makes the charges add up to the waiting, despite the rounding of their shares. */
  private final double scale;

  /** Those of all the charges. */
  public Causes(Overview overview, Charges charges, Activities activities) {
    this.overview = overview;
    this.charges = charges;
    this.activities = activities;
    for (Charge charge : charges.all()) {
      Key key = new Key(charge.process(), charge.activity());
      byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(charge);
    }
    scale = charges.waiting.total() / sum(charges.all());
  }

  private static double sum(List<Charge> some) {
    return some.stream().mapToDouble(Charge::nanos).sum();
  }

  /** The largest first, rounded so that they add up to the waiting. */
  public List<Cause> list() {
    List<Row> smallestFirst = new ArrayList<>();
    byKey.forEach(
        (key, own) ->
            parts(key, charges.excess(own))
                .forEach(part -> smallestFirst.add(new Row(key, part, scale * sum(own)))));
    smallestFirst.sort(Comparator.comparingDouble(Row::nanos));
    List<Cause> causes = new ArrayList<>();
    double running = 0;
    long given = 0;
    for (int i = 0; i < smallestFirst.size(); i++) {
      Row row = smallestFirst.get(i);
      running += row.nanos();
      boolean last = i == smallestFirst.size() - 1;
      long nanos = (last ? charges.waiting.total() : Math.round(running)) - given;
      given += nanos;
      if (nanos > 0) {
        causes.add(
            new Cause(
                row.key.process,
                activities.category(row.key.activity),
                row.part.idle() ? IDLING : activities.name(row.key.activity),
                nanos,
                charges.waiting.atMost(),
                row.part.code(),
                row.part.next(),
                Math.round(row.ofActivity * row.part.margin())));
      }
    }
    causes.sort(Comparator.comparingLong(Cause::nanos).reversed());
    return causes;
  }

  /** A region stays one row under its own name. */
  private List<Excess.Part> parts(Key key, Excess excess) {
    int category = activities.category(key.activity);
    if (category < 0 || activities.kind(key.activity) != Activities.Kind.WORK) {
      return excess.parts();
    }
    SourceLine declared = overview.categories().get(category).source();
    CodePlace line = excess.line();
    boolean sampled = excess.parts().get(0).code() != null;
    SourceLine source =
        line != null && (sampled || declared.line() == 0) ? line.source() : declared;
    CodePlace code =
        source.file().isEmpty()
            ? null
            : new CodePlace(
                activities.name(key.activity), line == null ? "" : line.module(), source);
    return List.of(new Excess.Part(code, null, false, 1, 0, 0, Map.of()));
  }

  /** Gives what these ranks caused to the sink: by sampled context, by site, or by none. */
  public void byContext(IntPredicate processes, ContextSink sink) {
    byKey.forEach(
        (key, own) -> {
          if (processes.test(key.process)) {
            double nanos = scale * sum(own);
            charges.excess(own).parts().forEach(part -> add(key, part, nanos, sink));
          }
        });
  }

  private void add(Key key, Excess.Part part, double nanos, ContextSink sink) {
    boolean sampled = part.code() != null || part.idle();
    boolean placed = sampled || activities.kind(key.activity) == Activities.Kind.MPI;
    int category = sampled ? -1 : activities.category(key.activity);
    part.contexts()
        .forEach(
            (context, share) ->
                sink.add(
                    key.process,
                    placed ? context : 0,
                    category,
                    Math.round(nanos * part.share() * share)));
  }
}
