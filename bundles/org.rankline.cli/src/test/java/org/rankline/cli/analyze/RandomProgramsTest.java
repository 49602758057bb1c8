package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.rankline.cli.analyze.Report.is;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.cli.record.PreloadedRun;
import org.rankline.cli.record.Recordings;

/**
 * Random real programs, over every way of waiting, with a delay planted in each step. The property
 * {@code rankline.seed} adds to the seeds, to try other programs.
 */
@Timeout(240)
@Isolated
class RandomProgramsTest {
  private static final List<String> WAYS =
      List.of(
          """
          recv irecv persistent probe iprobe mprobe improbe ssend issend large
          barrier allreduce bcast reduce gatherv scatterv allgatherv alltoallv alltoallw scan exscan neighbor
          ibarrier ibcast ireduce iscan ineighbor iallreduce allreduce_init
          split dup create_group win_create write_all fence post complete lock"""
              .split("\\s"));

  private record Step(int number, int late, String plan) {}

  @TempDir Path parent;

  @ParameterizedTest
  @CsvSource({"openmpi,4,1", "mpich,3,2"})
  void eachDelayIsFoundOnItsRankAndTheCausesAddUp(String mpi, int ranks, long seed)
      throws Exception {
    List<Step> steps = program(new Random(seed + Long.getLong("rankline.seed", 0)), ranks);
    Path program = Recordings.compile(parent, mpi, PreloadedRun.PROGRAMS.resolve("planted.c"));
    String plans = steps.stream().map(Step::plan).collect(Collectors.joining(" "));
    // A step has to be right in one run, not all steps in the same.
    List<Step> open = new ArrayList<>(steps);
    Attempts.until(
        parent,
        folder -> {
          Map<Integer, Double> delays =
              new PreloadedRun(folder, mpi)
                  .succeed("$RUN -n %d $REC '%s' %s".formatted(ranks, program, plans))
                  .lines()
                  .filter(line -> line.matches("\\d+ [\\d.]+"))
                  .map(line -> line.split(" "))
                  .collect(Collectors.toMap(w -> Integer.valueOf(w[0]), w -> Double.valueOf(w[1])));
          List<Report> reports = Report.inBothFormats(folder.resolve("ranks"));
          for (Report report : reports) {
            assertEquals(
                report.seconds("waits", row -> true), report.seconds("causes", row -> true), 1e-5);
          }
          assertAll(
              List.copyOf(open).stream()
                  .map(
                      step ->
                          () -> {
                            double lost = (ranks - 1) * delays.get(step.number());
                            reports.forEach(report -> check(report, step, lost));
                            open.remove(step);
                          }));
        });
  }

  private static void check(Report report, Step step, double lost) {
    Predicate<JsonObject> ofStep = is("function", "step " + step.number());
    Predicate<JsonObject> ofLate = is("process", step.late());
    assertEquals(lost, report.seconds("causes", ofStep.and(ofLate)), 0.1 * lost, step.toString());
    assertEquals(0, report.seconds("causes", ofStep.and(ofLate.negate())), 0.1 * lost, "" + step);
  }

  /** Each way begins one step, and up to two more pass the delay on. */
  private static List<Step> program(Random random, int ranks) {
    List<String> firsts = new ArrayList<>(WAYS);
    Collections.shuffle(firsts, random);
    List<Step> steps = new ArrayList<>();
    for (String first : firsts) {
      int late = random.nextInt(ranks);
      StringBuilder plan = new StringBuilder(late + ":" + (80 + random.nextInt(40)));
      String way = first;
      for (int from = late, left = random.nextInt(3); left >= 0; left--) {
        int to = (from + 1 + random.nextInt(ranks - 1)) % ranks;
        plan.append(":%s,%d,%d".formatted(way, from, to));
        from = to;
        // Any but the lock, which is the last.
        way = WAYS.get(random.nextInt(WAYS.size() - 1));
      }
      steps.add(new Step(steps.size() + 1, late, plan.toString()));
    }
    return steps;
  }
}
