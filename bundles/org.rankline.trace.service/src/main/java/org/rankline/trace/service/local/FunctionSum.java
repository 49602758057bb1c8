package org.rankline.trace.service.local;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.painter.Stacks;
import org.rankline.trace.service.legend.FunctionTimes;
import org.rankline.trace.service.view.Scope;

/** Adds up the time of functions over a scope, as the timeline colours it. */
final class FunctionSum {
  private final Stacks stacks;
  private final long[] exclusive;
  private final long[] inclusive;

  /** For each function, its context with most time. */
  private final int[] costliest;

  FunctionSum(Query query, Stacks stacks, Scope scope, Progress progress) {
    this.stacks = stacks;
    exclusive = new long[stacks.names()];
    inclusive = new long[stacks.names()];
    costliest = new int[stacks.names()];
    // Without samples, a function's time would be only that of its calls.
    if (!query.overview().has(Capability.SAMPLES)) {
      return;
    }
    ContextTimes times = new ContextTimes();
    for (int timeline : scope.timelines(query.overview())) {
      progress.checkCancelled();
      query.addContextTimes(timeline, scope.range(), times);
    }
    long[] own = new long[query.contexts().size()];
    long[] total = new long[own.length];
    times.forEach(
        (context, category, nanos, count) -> {
          if (context != 0 && category == ContextTimes.SAMPLES) {
            int charged = stacks.charged(context);
            own[charged] += nanos;
            total[charged] += nanos;
          } else if (context != 0 && Look.isCall(query.overview().categories().get(category))) {
            total[stacks.own(context)] += nanos;
          }
        });
    add(own, total);
  }

  private void add(long[] own, long[] total) {
    for (int context = total.length - 1; context > 0; context--) {
      total[stacks.caller(context)] += total[context];
    }
    // Contexts are numbered depth first, so this follows the stack, and finds recursion.
    int[] open = new int[exclusive.length];
    int top = 0;
    for (int context = 1; context < total.length; context++) {
      if (total[context] == 0) {
        continue;
      }
      for (; top != stacks.caller(context); top = stacks.caller(top)) {
        open[stacks.nameOf(top)]--;
      }
      int function = stacks.nameOf(context);
      exclusive[function] += own[context];
      inclusive[function] += open[function]++ == 0 ? total[context] : 0;
      top = context;
      if (costliest[function] == 0 || own[context] > own[costliest[function]]) {
        costliest[function] = context;
      }
    }
  }

  /** The costliest of the functions whose name passes. */
  FunctionTimes list(Predicate<String> wanted) {
    Integer[] found =
        IntStream.range(0, inclusive.length)
            .filter(function -> inclusive[function] > 0 && wanted.test(stacks.name(function)))
            .boxed()
            .toArray(Integer[]::new);
    // Callers such as main have little time of their own, and must not be cut off for that.
    Arrays.sort(found, Comparator.comparingLong(function -> -inclusive[function]));
    List<FunctionTimes.Entry> listed =
        Arrays.stream(found)
            .limit(FunctionTimes.MOST)
            .map(this::entry)
            .sorted(Comparator.comparingLong(FunctionTimes.Entry::exclusive).reversed())
            .toList();
    return new FunctionTimes(listed, found.length - listed.size());
  }

  private FunctionTimes.Entry entry(int function) {
    return new FunctionTimes.Entry(
        stacks.name(function),
        exclusive[function],
        inclusive[function],
        function == Stacks.IDLE
            ? Optional.empty()
            : Optional.of(stacks.place(costliest[function])));
  }
}
