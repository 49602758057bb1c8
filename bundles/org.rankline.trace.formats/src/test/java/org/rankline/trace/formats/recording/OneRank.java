package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.OneTrace;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Contexts;

/** For tests of the stacks of one made rank, whose clock reads 1,000 at the trace's time 0. */
abstract class OneRank extends OneTrace {
  final MadeRank rank = new MadeRank(0, 1);

  /** Opens the rank's folder, with an index of its own. */
  Path open() throws IOException {
    Path folder = Files.createTempDirectory(scratch, "ranks");
    rank.save(folder);
    close();
    trace = Samples.open(folder, scratch);
    return folder;
  }

  /** The frames of each sample of a thread, the outermost first. */
  List<List<Frame>> stacks(int timeline) {
    List<List<Frame>> stacks = new ArrayList<>();
    try (Query query = trace.query()) {
      for (int i = 0; i < query.samples(timeline).count(); i++) {
        stacks.add(frames(query.contexts(), query.samples(timeline).context(i)));
      }
    }
    return stacks;
  }

  static List<Frame> frames(Contexts contexts, int context) {
    List<Frame> frames = new ArrayList<>();
    for (int at = context; at != 0; at = contexts.parent(at)) {
      frames.add(0, contexts.frame(at));
    }
    return frames;
  }

  /** Such as {@code main:3 step:7}. */
  static String words(List<Frame> stack) {
    return stack.stream()
        .map(f -> f.function() + (f.source().line() == 0 ? "" : ":" + f.source().line()))
        .collect(Collectors.joining(" "));
  }

  List<String> sampled(int timeline) {
    return stacks(timeline).stream().map(OneRank::words).toList();
  }
}
