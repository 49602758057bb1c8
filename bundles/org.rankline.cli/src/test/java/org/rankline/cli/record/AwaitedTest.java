package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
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

/** What the ranks of overflow.c waited for when one of them died. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class AwaitedTest {
  private static final Path SAMPLE = PreloadedRun.PROGRAMS.resolve("overflow-v3.rankline");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void inARealRun(String mpi) throws IOException {
    new PreloadedRun(folder, mpi).program("overflow.c").run("ulimit -s 8192; $RUN -n 4 $REC ./p");
    check(folder.resolve("ranks"));
  }

  @Test
  void inTheStoredRecording() throws IOException {
    check(SAMPLE);
  }

  /** The sample is of MPICH. Of four ranks in a barrier, three wait for the last. */
  @Test
  void persistentCollectivesThatStartCrosswiseAreMatched() {
    for (BothFormats trace : BothFormats.of(folder, SAMPLE)) {
      assertEquals(
          List.of(3),
          trace.analysis().getAsJsonArray("waitsByCall").asList().stream()
              .map(JsonElement::getAsJsonObject)
              .filter(row -> row.get("call").getAsString().equals("MPI_Wait"))
              .filter(row -> row.get("pattern").getAsString().equals("wait-at-barrier"))
              .map(row -> row.get("count").getAsInt())
              .toList());
    }
  }

  private void check(Path recording) throws IOException {
    for (BothFormats trace : BothFormats.of(folder, recording)) {
      Overview overview = trace.overview();
      assertEquals(Ending.Origin.STACK_OVERFLOW, overview.ending(3).origin());
      assertEquals(
          IntStream.range(0, 40).mapToObj(tag -> "MPI_Waitall RECEIVE 3 " + tag).toList(),
          awaited(overview, 0));
      assertEquals(
          List.of("MPI_Neighbor_allgather PEER 3 0"),
          awaited(overview, 1).stream().filter(words -> words.contains("PEER")).toList());
      assertEquals(List.of("MPI_Test RECEIVE 3 7"), awaited(overview, 2));
      assertTrue(overview.openCall(2).orElseThrow().isPolling());

      JsonObject analysis = trace.analysis();
      assertEquals("[3]", analysis.getAsJsonObject("stuck").get("blamed").toString());
      assertTrue(BothFormats.seconds(analysis, 2, "useful") < 0.1, analysis::toString);
    }
  }

  private static List<String> awaited(Overview overview, int rank) {
    OpenCall call = overview.openCall(rank).orElseThrow();
    return call.awaited().stream()
        .map(one -> call.call() + " " + one.kind() + " " + one.peer() + " " + one.tag())
        .toList();
  }
}
