package org.rankline.trace.service.local;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.painter.StackSketch;
import org.rankline.trace.render.painter.Stacks;
import org.rankline.trace.service.view.Details;

/** Puts samples, the frames of a stack and the sites of calls into words. */
record CodeDetails(Query query, Stacks stacks, Look look) {
  /** How many samples each way are read for the run around the pointer. */
  private static final int MOST_LOOKED_AT = 100_000;

  /** The details of a drawable, with the place that called it if the trace has that. */
  Details withSite(Details details) {
    Drawable drawable = details.drawable();
    boolean unfinished =
        drawable instanceof Drawable.Loose half && half.kind() == Oddity.UNFINISHED_STATE;
    if (query.contexts().isEmpty() || !unfinished && !(drawable instanceof Drawable.State)) {
      return details;
    }
    DrawableKind kind = unfinished ? DrawableKind.LOOSE : DrawableKind.STATES;
    TimeRange start = new TimeRange(drawable.start(), drawable.start() + 1);
    for (Cursor at = query.cursor(drawable.timeline(), kind, start); at.next(); ) {
      if (at.start() == drawable.start() && at.site() != 0 && at.drawable().equals(drawable)) {
        return details.calledFrom(places(at.site()));
      }
    }
    return details;
  }

  private List<CodePlace> places(int context) {
    return stacks.own(context) == 0 ? List.of(stacks.place(context)) : stacks.places(context);
  }

  /** A sample, within the run of those that have its colour. */
  Details ofSample(int timeline, int sample) {
    Samples samples = query.samples(timeline);
    int function = stacks.activity(samples.context(sample));
    return ofRun(
        SampleRun.around(
            timeline,
            samples,
            sample,
            context -> context != 0 && stacks.activity(context) == function,
            MOST_LOOKED_AT),
        sample);
  }

  /** A run, with the place and the stack of one of its samples. */
  Details ofRun(SampleRun run, int sample) {
    Samples samples = query.samples(run.timeline());
    int context = samples.context(sample);
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Timeline", query.overview().label(run.timeline()));
    facts.put("Sampled", Times.instant(samples.time(sample)));
    facts.put(
        "Samples",
        String.format(
            Locale.ROOT,
            run.count() == 1 ? "%,d, which stands for %s" : "%,d in a row, which stand for %s",
            run.count(),
            Times.duration(run.weight(samples))));
    if (stacks.own(context) != context) {
      CodePlace inner = stacks.place(context);
      facts.put("In", inner.function() + (inner.module().isEmpty() ? "" : " of " + inner.module()));
    }
    Drawable span =
        new Drawable.Span(
            run.timeline(),
            samples.start(run.first()),
            samples.time(run.last()),
            Drawable.Span.IN_ROW);
    return of(span, stacks.activity(context), facts, stacks.places(context));
  }

  /** The box of a function at a level and column of a stack; empty if it is hidden. */
  Optional<Details> ofFrame(StackSketch sketch, Subrow subrow, Viewport view, int level, int x) {
    int context = sketch.frame(level, x);
    if (!look.functions().of(stacks.name(stacks.nameOf(context))).visible()) {
      return Optional.empty();
    }
    int left = x;
    while (sketch.continues(level, left)) {
      left--;
    }
    int right = x + 1;
    while (sketch.continues(level, right)) {
      right++;
    }
    Drawable span = new Drawable.Span(subrow.timeline(), view.time(left), view.time(right), level);
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Timeline", query.overview().label(subrow.timeline()));
    facts.put(
        "In view", "≈ " + Times.duration(span.end() - span.start()) + ", in one call or more");
    if (!sketch.isSeen(x)) {
      facts.put("Note", "not sampled here; it is in the stacks before and after");
      CodePlace place = stacks.place(context);
      Details known = of(span, stacks.nameOf(context), facts, List.of());
      // The line is that of a neighbour, and says nothing of this time.
      return Optional.of(known.at(stacks.own(context) == context ? List.of(place) : List.of()));
    }
    return Optional.of(of(span, stacks.nameOf(context), facts, stacks.places(context)));
  }

  private Details of(
      Drawable span, int function, Map<String, String> facts, List<CodePlace> stack) {
    String name = stacks.name(function);
    if (!stack.isEmpty()) {
      CodePlace place = stack.get(0);
      boolean itself = place.function().equals(name);
      if (!itself) {
        facts.put(Details.CALL_SITE, place.toString());
      } else if (!place.source().file().isEmpty()) {
        facts.put(Details.SOURCE, place.source().toString());
      } else if (!place.module().isEmpty()) {
        facts.put("Module", place.module());
      }
    }
    return new Details(
        span,
        look.functionName(name),
        look.functionColor(name),
        Collections.unmodifiableMap(facts),
        stack);
  }
}
