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
 * @param text its figures, in sentences with nothing of the user's, since some hovers read them as
 *     HTML
 */
public record LineMark(int line, int strength, String text) {
  /** The least share of all ranks' time for each strength. */
  private static final double[] SHARES = {0.005, 0.02, 0.08, 0.2};

  /**
   * The marks of one file, by ascending line.
   *
   * @param spellings the recorded paths that mean this file
   * @param of the time that the costs cover, such as "the trace"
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
            marks.add(new LineMark(line, strength, describe(figures, costs, of)));
          }
        });
    return marks;
  }

  private static String describe(List<Figures> figures, LineCosts costs, String of) {
    long total = sum(figures, Figures::total);
    long mpi = sum(figures, Figures::mpi);
    String time = Phrases.estimate(total, sum(figures, Figures::totalMargin));
    String share = Phrases.percent((double) total / Math.max(1, costs.time()));
    String first =
        costs.atLeast()
            ? "At least " + time + " in " + of + "; the recording lacks the rest."
            : time + ", " + share + " of all ranks' time in " + of + ".";
    // Samples say where the work was, so what rests on them is no exact figure.
    String about = sum(figures, Figures::samples) > 0 ? "about " : "";
    return first
        + part("In the functions that it calls: " + about, total - mpi - sum(figures, Figures::own))
        + part("In MPI: ", mpi)
        + part("Waiting here: ", sum(figures, Figures::waiting))
        + part("Waiting caused: " + about, sum(figures, Figures::caused));
  }

  private static String part(String title, long nanos) {
    return nanos > 0 ? "\n" + title + Times.duration(nanos) + "." : "";
  }

  private static long sum(List<Figures> figures, ToLongFunction<Figures> which) {
    return figures.stream().mapToLong(which).sum();
  }
}
