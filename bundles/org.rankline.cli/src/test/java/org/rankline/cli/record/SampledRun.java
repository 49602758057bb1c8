package org.rankline.cli.record;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.rankline.core.Progress;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** The samples and last stacks in the folder that a {@link PreloadedRun} has left. */
record SampledRun(Overview overview, List<Sample> samples, Map<Timeline, List<Frame>> lastStacks) {
  /** {@code stack} is as from {@link #names}. */
  record Sample(Timeline timeline, String stack, double millis) {}

  static SampledRun in(Path folder) throws IOException {
    Traces traces = new Traces(Formats.all(), folder.resolve("index"), Long.MAX_VALUE);
    try (Trace trace = traces.open(folder.resolve("ranks"), Progress.NONE);
        Query query = trace.query()) {
      SampledRun run = new SampledRun(trace.overview(), new ArrayList<>(), new HashMap<>());
      for (int row = 0; row < run.overview.timelines().size(); row++) {
        Timeline timeline = run.overview.timelines().get(row);
        run.lastStacks.put(timeline, query.contexts().stack(query.lastStack(row)));
        Samples taken = query.samples(row);
        for (int i = 0; i < taken.count(); i++) {
          String stack = names(query.contexts().stack(taken.context(i)));
          run.samples.add(new Sample(timeline, stack, taken.weight(i) / 1e6));
        }
      }
      return run;
    }
  }

  /** As in {@code ;main;solve;}. */
  static String names(List<Frame> stack) {
    return stack.stream().map(Frame::function).collect(joining(";", ";", ";"));
  }

  /** The time of the samples whose stack has a match of the pattern. */
  double millis(String pattern) {
    return millis(sample -> sample.stack().matches(".*(" + pattern + ").*"));
  }

  double millis(Predicate<Sample> wanted) {
    return samples.stream().filter(wanted).mapToDouble(Sample::millis).sum();
  }
}
