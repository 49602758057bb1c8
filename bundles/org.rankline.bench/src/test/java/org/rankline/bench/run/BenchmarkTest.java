package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.core.Progress;

/** Runs that go wrong, on the real Open MPI. */
@Timeout(120)
class BenchmarkTest {
  private static final Settings ENDLESS =
      new Settings(Pattern.PING_PONG, 2, Sizes.parse("8:64M"), 20_000, 2);

  private final List<ProcessHandle> ranks = new ArrayList<>();
  private volatile boolean cancelled;

  @Test
  void rankThatDiesFailsTheRunAndKeepsItsRows() throws IOException {
    Result result = run(local(), () -> ranks.get(0).destroyForcibly());
    assertEquals(RunInfo.Status.FAILED, result.run().orElseThrow().status());
    assertEquals(8, result.reports().get(0).rows().get(0).bytes());
  }

  @Test
  void cancellingEndsEveryRankAndKeepsTheRows() throws IOException {
    Result result = run(local(), () -> cancelled = true);
    assertEquals(RunInfo.Status.CANCELLED, result.run().orElseThrow().status());
    assertTrue(result.hasRows());
    assertEquals(2, ranks.size());
    ranks.forEach(rank -> assertTrue(rank.info().command().isEmpty(), "still running: " + rank));
  }

  @Test
  void worldOfTheWrongSizeIsAnError() throws IOException {
    Launcher real = local();
    Launcher oneRank =
        new Launcher() {
          @Override
          public String mpi() {
            return real.mpi();
          }

          @Override
          public List<String> warnings(int count) {
            return List.of();
          }

          @Override
          public int run(
              int count, List<String> arguments, Consumer<String> output, Progress progress)
              throws IOException {
            return real.run(1, arguments, output, progress);
          }
        };
    String failure = run(oneRank, () -> {}).run().orElseThrow().failure();
    assertTrue(failure.contains("a world of 1 instead of 2 ranks"), failure);
  }

  private static Launcher local() throws IOException {
    return LocalLauncher.find(System.getenv(), "", "");
  }

  private Result run(Launcher launcher, Runnable afterFirstRow) {
    Benchmark.Listener listener =
        new Benchmark.Listener() {
          @Override
          public void output(String line) {}

          @Override
          public void measured(Row row, Result soFar) {
            if (ranks.isEmpty()) {
              ProcessHandle.current()
                  .children()
                  .flatMap(ProcessHandle::children)
                  .forEach(ranks::add);
              afterFirstRow.run();
            }
          }
        };
    return Benchmark.run(
        ENDLESS,
        launcher,
        listener,
        new Progress() {
          @Override
          public boolean isCancelled() {
            return cancelled;
          }
        });
  }
}
