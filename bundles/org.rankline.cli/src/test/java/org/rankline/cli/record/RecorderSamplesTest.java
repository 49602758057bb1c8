package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.Frame;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Timeline;

/** Samples are where a program has spent its time, and it does not notice them. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderSamplesTest {
  private static final Path SOURCE = PreloadedRun.PROGRAMS.resolve("sampled.c");
  private static final Timeline FIRST = new Timeline(0, 0);
  private static final String PLUGINS =
      "for name in first second; do cc -O2 -g -shared -fPIC -DPLUGIN=$name '%s' -o $name.so; done"
          .formatted(SOURCE);

  @TempDir Path folder;

  private PreloadedRun sampled(String mpi, String optimisation) throws IOException {
    return new PreloadedRun(folder, mpi)
        .build("$MPICC %s -g -pthread '%s' -o p".formatted(optimisation, SOURCE));
  }

  /** The program spins by its CPU clock. On a busy machine, samples lie several ticks apart. */
  private static Executable spent(SampledRun run, double millis, String stack) {
    return () -> assertEquals(millis, run.millis(stack), 20 + millis / 4, stack);
  }

  @Test
  void workIsFoundWithItsWholeStack() throws IOException {
    sampled("mpich", "-O2").build(PLUGINS).succeed("$REC ./p work");
    SampledRun run = SampledRun.in(folder);
    String cut =
        run.samples().stream().filter(s -> s.stack().contains(";recurse;")).toList().get(0).stack();
    assertAll(
        spent(run, 300, ";main;work;heavy;"),
        spent(run, 100, ";main;work;light;"),
        spent(run, 150, ";early;"),
        spent(run, 100, ";main;work;raiser;.*;handler;"),
        spent(run, 100, "(;recurse){200};"),
        spent(run, 100, ";main;work;clocks;"),
        spent(run, 100, ";main;work;aligned;"),
        spent(run, 100, ";main;work;assembly;bare;"),
        spent(run, 100, ";main;work;driver;bare;"),
        spent(run, 120, ";first;"),
        spent(run, 120, ";second;"),
        () -> assertEquals(200, run.millis(";brief;"), 120),
        () -> assertTrue(!cut.startsWith(";recurse;") && !cut.contains(";main;"), cut),
        () -> assertEquals(0, run.millis(";idle;")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void sleepsAndInputCountButNotLocksPausesOrMpi(String mpi) throws IOException {
    sampled(mpi, "-O2").succeed("$RUN -n 2 $REC ./p wait");
    SampledRun run = SampledRun.in(folder);
    CounterTrack memory =
        run.overview().counters().stream()
            .filter(track -> track.process() == 0 && track.counter().unit().equals("B"))
            .findAny()
            .orElseThrow();
    assertAll(
        () -> assertEquals(2 * 100, run.millis(";main;wait_around;sleeper;"), 15),
        () -> assertEquals(2 * 90, run.millis(";main;wait_around;napper;"), 70),
        () -> assertTrue(run.millis(";main;wait_around;reader;") >= 2 * 250),
        () -> assertEquals(2 * 200, run.millis(";between_naps;"), 200),
        () -> assertEquals(0, run.millis(";locked_out;"), 20),
        () -> assertEquals(0, run.millis(";unseen;")),
        () -> assertEquals(List.of(FIRST, new Timeline(1, 0)), run.overview().timelines()),
        () -> assertEquals(64 << 20, memory.max() - memory.min(), 8 << 20));
  }

  @Test
  void anExitHasItsStack() throws IOException {
    assertEquals(3, sampled("mpich", "-O2").run("$REC ./p exit").status());
    String stack = SampledRun.names(SampledRun.in(folder).lastStacks().get(FIRST));
    assertTrue(stack.contains(";main;end;"), stack);
  }

  @Test
  void theyCanBeTurnedOff() throws IOException {
    new PreloadedRun(folder, "mpich").body("usleep(60000);").succeed("RANKLINE_SAMPLES=0 $REC ./p");
    assertEquals(List.of(), SampledRun.in(folder).samples());
  }

  /** An old kernel has the timer held back in sleeps. */
  @ParameterizedTest
  @ValueSource(strings = {"", "setarch --uname-2.6"})
  void aProgramThatDoesEverythingAtOnceIsUndisturbed(String kernel) throws IOException {
    Path source = PreloadedRun.PROGRAMS.resolve("undisturbed.cpp");
    new PreloadedRun(folder, "mpich")
        .build(PLUGINS + "; mpicxx.mpich -O1 -g -fopenmp -pthread '%s' -o p".formatted(source))
        .succeed(kernel + " $REC ./p 1000");
    assertTrue(SampledRun.in(folder).millis("throwing") > 0);
  }

  @Test
  void aJvmIsARank() throws IOException {
    Files.writeString(
        folder.resolve("Rank.java"),
        """
        class Rank {
          static native void begin();
          static native void end();
          static volatile int[] maybe;

          public static void main(String[] arguments) {
            System.load(arguments[0]);
            begin();
            long sum = 0;
            for (int i = 0; i < 20_000_000; i++) {
              maybe = i % 4_000_000 == 3_999_999 ? null : new int[1];
              try {
                sum += maybe.length;
              } catch (NullPointerException e) {
                sum += 2;
              }
            }
            end();
            System.out.println(sum);
          }
        }
        """);
    Files.writeString(
        folder.resolve("rank.c"),
        """
        #include <mpi.h>
        void Java_Rank_begin(void) { MPI_Init(0, 0); }
        void Java_Rank_end(void) { MPI_Finalize(); }
        """);
    String said =
        new PreloadedRun(folder, "mpich")
            .build("$MPICC -g -shared -fPIC rank.c -o rank.so; \"$JAVA_HOME/bin/javac\" Rank.java")
            .succeed(
                "UCX_ERROR_SIGNALS= $REC \"$JAVA_HOME/bin/java\" -Xmx32m Rank \"$PWD/rank.so\"");
    assertEquals("20000005", said);
    assertTrue(SampledRun.in(folder).millis(sample -> sample.timeline().equals(FIRST)) > 0);
  }

  /** Without optimisation, a blocked thread's frames need a register that the kernel keeps. */
  @ParameterizedTest
  @CsvSource({"spin, -O2, KILL", "block, -O2, TERM", "block, -O0, KILL"})
  void aHangOutsideMpiHasItsStack(String how, String optimisation, String signal)
      throws IOException {
    sampled("mpich", optimisation)
        .succeed(
            """
            $REC ./p %s &
            until ls ranks/*.rlog >/dev/null 2>&1; do sleep 0.05; done
            seen() { od -An -td8 -j64 -N8 ranks/*.rlog; }
            for beat in {1..8}; do
              last=$(seen)
              while [ "$(seen)" = "$last" ]; do sleep 0.03; done
            done
            kill -%s $!
            wait $! || true
            """
                .formatted(how, signal));
    String stack = SampledRun.names(SampledRun.in(folder).lastStacks().get(FIRST));
    assertTrue(stack.contains(";main;end;" + how + "_for_ever;"), stack);
  }

  @ParameterizedTest
  @CsvSource({"openmpi, crash, 0", "mpich, thread, 1", "mpich, jump, 0"})
  void aFaultHasItsLineInnermost(String mpi, String how, int thread) throws IOException {
    sampled(mpi, "-O2").run("ulimit -c 0; $RUN -n 2 $REC ./p " + how);
    Map<Timeline, List<Frame>> stacks = SampledRun.in(folder).lastStacks();
    List<Frame> stack = stacks.get(new Timeline(0, thread));
    int line = stack.get(stack.size() - 1).source().line();
    assertTrue(Files.readAllLines(SOURCE).get(line - 1).contains("the faulting line"), "" + stack);
    String names = SampledRun.names(stack);
    assertTrue(names.contains(thread == 0 ? ";main;end;" : ";crash;"), names);
  }
}
