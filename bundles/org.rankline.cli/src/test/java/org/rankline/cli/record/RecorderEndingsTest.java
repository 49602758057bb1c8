package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.model.Overview;

/** A rank ends under the library as it does without, and the trace says how. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderEndingsTest {
  /** A rank that starts no launcher, and dumps the beginning of a core where that is allowed. */
  private static final String ALONE =
      """
      export OMPI_MCA_ess_singleton_isolated=1
      ulimit -c 16 || true
      ulimit -s 8192
      """;

  private static final Map<String, String> ENDINGS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("fault", "SIGNALLED 11 OWN"),
              Map.entry("once", "SIGNALLED 11 OWN"),
              Map.entry("overflow", "SIGNALLED 11 STACK_OVERFLOW"),
              Map.entry("no-stack", "SIGNALLED 11 STACK_OVERFLOW"),
              Map.entry("own-stack", "SIGNALLED 11 STACK_OVERFLOW"),
              Map.entry("abort", "SIGNALLED 6 OWN"),
              Map.entry("pipe", "SIGNALLED 13 OWN"),
              Map.entry("suspend", "SIGNALLED 14 OWN"),
              Map.entry("limit", "SIGNALLED 25 OUTSIDE"),
              Map.entry("term", "SIGNALLED 15 OUTSIDE"),
              Map.entry("again", "SIGNALLED 2 OUTSIDE"),
              Map.entry("leave", "SIGNALLED 10 OUTSIDE"),
              Map.entry("kill", "CUT_SHORT 0 UNKNOWN"),
              Map.entry("survive", "FINISHED 0 UNKNOWN"),
              Map.entry("doze", "FINISHED 0 UNKNOWN")));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void eachEndingIsThatOfAPlainRunAndIsNoted(String mpi) throws IOException {
    PreloadedRun run = new PreloadedRun(folder, mpi).program("endings.c");
    String each =
        ALONE
            + """
            for how in %1$s; do
              mkdir -p $how.cores
              ln -f recorder.so $how.cores
              (cd $how.cores && RANKLINE_TRACE_DIR=../$how %2$s ../p $how) >$how.out &
            done
            wait
            for how in %1$s; do cat $how.out; done
            """;
    String ways = String.join(" ", ENDINGS.keySet());
    String plain = run.succeed(each.formatted(ways, ""));
    assertTrue(plain.contains("0 0 1 1 1 1 doze 0\n"), plain);
    assertEquals(plain, run.succeed(each.formatted(ways, "$REC")));

    for (Map.Entry<String, String> way : ENDINGS.entrySet()) {
      for (BothFormats trace : BothFormats.of(folder, folder.resolve(way.getKey()))) {
        assertEquals(way.getValue(), describe(trace.overview().ending(0)), trace::toString);
      }
    }
    for (BothFormats trace : BothFormats.of(folder, folder.resolve("kill"))) {
      Overview overview = trace.overview();
      OpenCall call = overview.openCall(0).orElseThrow();
      assertEquals("MPI_Recv", call.call());
      long lasted = overview.jobEnd().orElseThrow() - call.since();
      assertTrue(lasted > 200_000_000, "of a hang of 600 ms, " + trace + " has " + lasted + " ns");
    }
  }

  /** A JVM faults as a matter of course: on a null, on a deep stack, and to stop its threads. */
  @Test
  void aJvmOutlivesItsOwnFaults() throws IOException {
    Files.writeString(
        folder.resolve("Rank.java"),
        """
        class Rank {
          static native int start();
          static native int finish();
          static int descend() { return descend() + 1; }
          public static void main(String[] arguments) {
            System.load(arguments[0]);
            start();
            int caught = 0;
            for (int i = 0; i < 20; i++) {
              try { descend(); } catch (StackOverflowError e) { caught++; }
              try { caught += ((int[]) null).length; } catch (NullPointerException e) { caught++; }
            }
            System.out.println(caught + finish());
          }
        }
        """);
    Files.writeString(
        folder.resolve("rank.c"),
        """
        #include <mpi.h>
        int Java_Rank_start(void) { return MPI_Init(0, 0); }
        int Java_Rank_finish(void) { return MPI_Finalize(); }
        """);
    PreloadedRun run =
        new PreloadedRun(folder, "openmpi").build("$MPICC -shared -fPIC rank.c -o rank.so");
    assertEquals(
        "40", run.succeed(ALONE + "$REC \"$JAVA_HOME/bin/java\" Rank.java \"$PWD/rank.so\""));
    assertEquals("FINISHED 0 UNKNOWN", ending());
  }

  @Test
  void addressSanitizerStillReportsAFault() throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "openmpi");
    run.build(
        "$MPICC -fsanitize=address '" + PreloadedRun.PROGRAMS.resolve("endings.c") + "' -o p");
    String script =
        ALONE + "ASAN_OPTIONS=verify_asan_link_order=0:exitcode=9:symbolize=0 $REC ./p overflow";
    assertEquals("overflow " + (9 << 8), run.succeed(script));
    assertEquals("SIGNALLED 11 STACK_OVERFLOW", ending());
  }

  /** Python raises the signal again at its end, and faulthandler gives handlers a stack. */
  @Test
  void pythonHandlesAnInterruptAndThenDiesOfIt() throws IOException {
    Files.writeString(
        folder.resolve("p.py"),
        """
        import faulthandler, signal, subprocess, time, mpi4py
        mpi4py.rc.finalize = False
        from mpi4py import MPI
        faulthandler.enable()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            subprocess.run(["sh", "-c", "kill -INT $PPID"])
            time.sleep(60)
        finally:
            print("handled", flush=True)
        """);
    PreloadedRun run = new PreloadedRun(folder, "openmpi");
    Recordings.needFile("/usr/lib/python3/dist-packages/mpi4py");
    assertEquals(
        "handled\n130", run.succeed(ALONE + "$REC /usr/bin/python3 p.py & wait $! || echo $?"));
    assertEquals("SIGNALLED 2 OUTSIDE", ending());
  }

  private String ending() throws IOException {
    return describe(BothFormats.of(folder, folder.resolve("ranks")).get(0).overview().ending(0));
  }

  private static String describe(Ending ending) {
    return ending.kind() + " " + ending.code() + " " + ending.origin();
  }
}
