package org.rankline.trace.analysis.messages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** Collectives and communicators, on paper. */
class CollectiveTrafficTest {
  @TempDir Path folder;

  private void with(PaperTrace paper, Consumer<Query> check) throws IOException {
    try (Trace trace = paper.open(folder);
        Query query = trace.query()) {
      check.accept(query);
    }
  }

  private static CollectiveTraffic count(Query query, TimeRange range) {
    return CollectiveTraffic.of(query, MessageScope.of(range), Progress.NONE);
  }

  private static Volume volume(long count, long bytes) {
    return new Volume(count, OptionalLong.of(bytes));
  }

  @Test
  void callCountsWhereItBeginsAndPersistentOneWhereItStarts() throws IOException {
    PaperTrace paper =
        new PaperTrace()
            .collective("MPI_Allreduce", "bytes=8", 30, 10, 20)
            .collective("MPI_Bcast_init", "bytes=500", 50, 40, 40)
            .collective("MPI_Start", "bytes=500", 70, 60, 60)
            .collective("MPI_Start", "request=4", 90, 80, 80)
            .collective("MPI_Comm_dup", "bytes=4", 110, 100, 100);
    with(
        paper,
        query -> {
          assertEquals(volume(4, 1016), count(query, TimeRange.ALL).total());
          assertEquals(volume(1, 8), count(query, new TimeRange(0, 20)).total());
          assertEquals(volume(3, 1008), count(query, new TimeRange(20, 200)).total());
        });
  }

  @Test
  void whatTheFileLacksIsNeitherZeroNorTheWorld() throws IOException {
    PaperTrace paper =
        new PaperTrace()
            .only()
            .collective("MPI_Allreduce", "", 30, 10, 20)
            .collective("MPI_Barrier", "", 50, 40, 40);
    with(
        paper,
        query -> {
          CollectiveTraffic all = count(query, TimeRange.ALL);
          assertEquals(
              List.of(new Volume(2, OptionalLong.empty()), volume(2, 0)),
              all.operations().stream().map(CollectiveTraffic.Operation::calls).toList());
          assertEquals(new Volume(4, OptionalLong.empty()), all.total());
          assertEquals(Optional.empty(), all.operations().get(0).communicator());
          assertEquals(1, all.notes().size());
          assertTrue(CommunicatorSearch.of(query, "0", Progress.NONE).found().isEmpty());
        });
  }

  @Test
  void thousandsOfCommunicatorsAreSummedUpAndEachIsStillFound() throws IOException {
    PaperTrace paper = new PaperTrace();
    for (int number = 1; number <= 3000; number++) {
      paper
          .communicator(number, 0)
          .state(0, "MPI_Scan", 2 * number, 2 * number + 1, number, "bytes=8");
    }
    paper.state(0, "MPI_Scan", 7000, 7001, 2500, "bytes=8");
    with(
        paper,
        query -> {
          CollectiveTraffic all = count(query, TimeRange.ALL);
          assertEquals(1001, all.operations().size());
          assertEquals(volume(2000, 16_000), all.operations().get(0).calls());
          assertEquals(volume(3001, 3001 * 8), all.total());
          CommunicatorTraffic used =
              CommunicatorTraffic.of(query, MessageScope.WHOLE, Progress.NONE);
          assertEquals(3000, used.count());
          assertEquals(2500, used.busiest().get(0).communicator().number());
          assertEquals(
              2999,
              CommunicatorSearch.of(query, "2999", Progress.NONE).found().orElseThrow().number());
        });
  }

  @Test
  void communicatorWithoutNameIsKnownByItsMembers() throws IOException {
    PaperTrace paper =
        new PaperTrace()
            .state(0, "work", 0, 1)
            .communicator(1, 3, 2, 1, 7)
            .communicator(2, IntStream.range(0, 128).map(i -> 5 + 128 * i).toArray())
            .communicator(3, 0, 2, 5, 9, 14, 20)
            .intercommunicator(4, new int[] {0}, new int[] {1, 2});
    with(
        paper,
        query ->
            assertEquals(
                List.of(
                    "MPI_COMM_WORLD",
                    "communicator 1 (ranks 1-3, 7)",
                    "communicator 2 (ranks 5, 133, ..., 16261)",
                    "communicator 3 (6 ranks from 0 to 20)",
                    "communicator 4 (rank 0 with ranks 1-2)",
                    "communicator 5"),
                IntStream.range(0, 6).mapToObj(new CommunicatorNames(query)::name).toList()));
  }
}
