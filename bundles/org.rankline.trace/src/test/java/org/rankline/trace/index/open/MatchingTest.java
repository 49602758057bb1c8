package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.read.ThreadStream.ANY;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.trace.Oddity;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Which send meets which receive. */
class MatchingTest extends StreamTests {
  @ParameterizedTest
  @CsvSource({"1, 300, false", "2, 300, true", "3, 60000, false", "4, 60000, true"})
  void pairsAreThoseOfMpisOwnQueues(long seed, int steps, boolean parallel) throws IOException {
    SimulatedMpi mpi = new SimulatedMpi(seed, steps);
    open(
        sink -> {
          if (parallel) {
            return sink.readProcesses(
                SimulatedMpi.PROCESSES, (rank, process) -> play(mpi, rank, sink, process::stream));
          }
          for (int rank = 0; rank < SimulatedMpi.PROCESSES; rank++) {
            play(mpi, rank, sink, sink::stream);
          }
          return true;
        });
    assertTrue(mpi.arrows.size() > steps / 10);
    assertEquals(mpi.arrows, arrows());
  }

  private static void play(
      SimulatedMpi mpi, int rank, TraceSink sink, IntFunction<ThreadStream> streams)
      throws IOException {
    for (SimulatedMpi.Entry entry : mpi.records.get(rank)) {
      int timeline = sink.timeline(rank, entry.thread());
      sink.list(timeline);
      entry.step().play(streams.apply(timeline));
    }
  }

  @Test
  void blockingReceivesOfTwoThreadsPairAsPostedAndAFailedOneTakesNothing() throws IOException {
    open(
        sink -> {
          int call = state(sink, "MPI_Recv");
          ThreadStream first = sink.stream(sink.timeline(0, 0));
          ThreadStream second = sink.stream(sink.timeline(0, 1));
          first.enter(call, 0);
          first.post(0, 0, 1, 7, 0);
          first.leave(call, 1);
          first.post(2, 0, 1, 7, 0);
          second.post(3, 0, 1, 7, 0);
          second.receive(8, 0, 1, 7, 4, 0);
          first.receive(9, 0, 1, 7, 4, 0);
          ThreadStream sender = sink.stream(sink.timeline(1, 0));
          sender.send(4, 0, 0, 7, 4, 0);
          sender.send(5, 0, 0, 7, 4, 0);
          return true;
        });
    assertEquals(List.of("2@4>0@9", "2@5>1@8"), arrows());
  }

  @Test
  void anExchangeMayHaveOneRequest() throws IOException {
    open(
        2,
        rank -> {
          rank[0].send(1, 0, 1, 0, 4, 1);
          rank[0].post(1, 0, 1, 0, 1);
          rank[0].receive(5, 0, 1, 0, 4, 0);
          rank[0].complete(1);
          rank[0].receive(6, 0, 1, 0, 4, 1);
          rank[1].send(2, 0, 0, 0, 4, 0);
          rank[1].send(3, 0, 0, 0, 4, 0);
          rank[1].receive(4, 0, 0, 0, 4, 0);
        });
    assertEquals(List.of("0@1>1@4", "1@2>0@6", "1@3>0@5"), arrows());
  }

  @Test
  void messagesCrossAPause() throws IOException {
    long many = 1L << 40;
    open(
        2,
        rank -> {
          rank[0].send(1, 0, 1, 7, 4, 0);
          rank[0].skipSends(0, 1, 7, many);
          rank[0].send(20, 0, 1, 7, 4, 0);
          rank[1].skipReceives(0, 0, 7, many - 5);
          rank[1].skipReceives(0, 0, 7, 5);
          rank[1].receive(15, 0, 0, 7, 4, 0);
          rank[1].receive(25, 0, 0, 7, 4, 0);
        });
    assertEquals(List.of("0@20>1@25"), arrows());
    assertEquals(List.of("RECEIVE_FROM_GAP@15", "SEND_INTO_GAP@1"), loose());
  }

  @Test
  void aWildcardThatNeverCompletesTookTheOnlyMessageThatIsLeftOver() throws IOException {
    open(3, rank -> wildcardThenReceives(rank));
    assertEquals(List.of("1@3>0@8", "2@4>0@9"), arrows());
    assertEquals(List.of("UNMATCHED_SEND@2"), loose());
    assertEquals(List.of(), query.overview().damage());
  }

  @Test
  void ifItCouldHaveTakenEitherThenLaterReceivesHaveNoArrow() throws IOException {
    open(
        3,
        rank -> {
          wildcardThenReceives(rank);
          rank[2].send(5, 0, 0, 7, 4, 0);
          rank[2].send(6, 0, 0, 8, 4, 0);
          rank[0].receive(10, 0, 2, 8, 4, 0);
        });
    assertEquals(List.of("2@6>0@10"), arrows());
    assertEquals(2, query.overview().oddities().get(Oddity.UNMATCHED_RECEIVE));
    assertEquals(1, query.overview().damage().size());
  }

  private static void wildcardThenReceives(ThreadStream[] rank) throws IOException {
    rank[0].post(1, 0, ANY, 7, 1);
    rank[1].send(2, 0, 0, 7, 4, 0);
    rank[1].send(3, 0, 0, 7, 4, 0);
    rank[2].send(4, 0, 0, 7, 4, 0);
    rank[0].receive(8, 0, 1, 7, 4, 0);
    rank[0].receive(9, 0, 2, 7, 4, 0);
  }
}
