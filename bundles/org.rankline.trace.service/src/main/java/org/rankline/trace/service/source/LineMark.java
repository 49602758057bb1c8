package org.rankline.trace.service.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.calltree.LineCost;
import org.rankline.trace.analysis.calltree.LineCosts;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/**
 * What an editor's ruler says of a costly line.
 *
 * @param strength from 1 to 4, by the greater of its time and the waiting that it causes
 * @param text its figures, in sentences with nothing of the user's, since hovers read them as HTML
 */
public record LineMark(int line, int strength, String text) {
  /** The least share of all ranks' time for each strength. */
  private static final double[] SHARES = {0.005, 0.02, 0.08, 0.2};

  /**
   * The marks of one file, by ascending line.
   *
   * @param spellings the recorded paths that mean this file
   * @param of the time that the costs cover, such as "the run"
   */
  public static List<LineMark> of(LineCosts costs, List<String> spellings, String of) {
    Map<Integer, List<Figures>> lines = new TreeMap<>();
    for (String file : spellings) {
      for (LineCost cost : costs.byFile().getOrDefault(file, List.of())) {
        lines.computeIfAbsent(cost.line(), line -> new ArrayList<>()).add(cost.figures());
      }
    }
    List<LineMark> marks = new ArrayList<>();
    double time = Math.max(1, costs.time());
    lines.forEach(
        (line, figures) -> {
          double share =
              Math.max(sum(figures, Figures::total), sum(figures, Figures::caused)) / time;
          int strength = (int) DoubleStream.of(SHARES).filter(least -> share >= least).count();
          if (line > 0 && strength > 0) {
            marks.add(new LineMark(line, strength, describe(figures, time, of)));
          }
        });
    return marks;
  }

  private static String describe(List<Figures> figures, double time, String of) {
    long total = sum(figures, Figures::total);
    long margin = sum(figures, Figures::totalMargin);
    long mpi = sum(figures, Figures::mpi);
    long called = total - mpi - sum(figures, Figures::own);
    StringBuilder text = new StringBuilder(Times.duration(total));
    if (margin > total / 20) {
      text.append(" ± ").append(Times.duration(margin));
    }
    text.append(", " + Phrases.percent(total / time) + " of all ranks' time in " + of + ".");
    add(text, "In the functions that it calls", called);
    add(text, "In MPI", mpi);
    add(text, "Waiting here", sum(figures, Figures::waiting));
    add(text, "Waiting caused", sum(figures, Figures::caused));
    return text.toString();
  }

  private static void add(StringBuilder text, String title, long nanos) {
    if (nanos > 0) {
      text.append(' ').append(title).append(": ").append(Times.duration(nanos)).append('.');
    }
  }

  private static long sum(List<Figures> figures, ToLongFunction<Figures> which) {
    return figures.stream().mapToLong(which).sum();
  }
}
