package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.model.TimeRange;

/** Random programs, whose waits and path are worked out from the definitions as they are made. */
class OracleTest extends OnPaper {
  private static final List<String> COLLECTIVES =
      List.of("MPI_Barrier", "MPI_Allgather", "MPI_Bcast", "MPI_Reduce");
  private static final List<String> PATTERNS =
      List.of("wait-at-barrier", "wait-at-nxn", "late-broadcast", "early-reduce");

  private record Call(int rank, long enter, long leave) {}

  private record Expected(Call call, String pattern, long until, int cause) {}

  private final List<Expected> expected = new ArrayList<>();
  private Random random;
  private long[] now;
  private long[] inMpi;
  private int requests;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void waitsPathAndUsefulTime(int seed) throws IOException {
    random = new Random(seed);
    now = new long[2 + seed % 5];
    inMpi = new long[now.length];
    for (int step = 0; step < 300; step++) {
      switch (random.nextInt(3)) {
        case 0 -> blocking();
        case 1 -> nonBlocking();
        default -> collective();
      }
    }
    int last = 0;
    for (int rank = 0; rank < now.length; rank++) {
      paper.event(rank, "MPE_Comm_init", 0).event(rank, "MPE_Comm_finalize", now[rank]);
      last = now[rank] > now[last] ? rank : last;
    }
    expected.sort(Comparator.comparingInt(wait -> wait.call.rank));
    Analysed it =
        assertWaits(
            expected.stream()
                .map(
                    w ->
                        "%d %s %d for %d"
                            .formatted(w.call.rank, w.pattern, w.until - w.call.enter, w.cause))
                .toArray(String[]::new));
    for (WaitTotals.Total total :
        it.analysis.totals(it.query, TimeRange.ALL, Set.of(WaitTotals.By.RANK), Progress.NONE)) {
      assertEquals(
          expected.stream()
              .filter(w -> w.call.rank == total.key().process())
              .filter(w -> w.pattern.equals(total.key().pattern().word()))
              .collect(
                  Collectors.groupingBy(
                      Expected::cause, Collectors.summingLong(w -> w.until - w.call.enter))),
          total.causes().stream()
              .collect(Collectors.toMap(WaitTotals.Share::process, WaitTotals.Share::nanos)));
    }
    assertEquals(path(last), it.path());
    assertEquals(now[last], it.analysis.path().length());
    assertEquals(0, it.analysis.clockViolations());
    for (Efficiency.Rank rank : it.analysis.efficiency().ranks()) {
      assertEquals(now[rank.process()] - inMpi[rank.process()], rank.useful());
    }
  }

  private List<String> path(int last) {
    List<String> path = new ArrayList<>();
    long time = now[last];
    for (int rank = last; rank >= 0; ) {
      Expected latest = null;
      for (Expected wait : expected) {
        latest = wait.call.rank == rank && wait.until <= time ? wait : latest;
      }
      long from = latest == null ? 0 : latest.until;
      if (from < time) {
        path.add(0, rank + ": " + from + "-" + time);
      }
      time = from;
      rank = latest == null ? -1 : latest.cause;
    }
    return path;
  }

  /** Computes for a while, perhaps for none, and returns when the next call is entered. */
  private long enter(int rank) {
    now[rank] += random.nextInt(3) * random.nextInt(5);
    return now[rank];
  }

  private Call call(int rank, String name, long notBefore, int communicator, String info) {
    Call call = new Call(rank, now[rank], Math.max(now[rank], notBefore) + 1 + random.nextInt(3));
    paper.state(rank, name, call.enter, call.leave, communicator, info);
    inMpi[rank] += call.leave - call.enter;
    now[rank] = call.leave;
    return call;
  }

  private boolean expect(Call call, String pattern, long until, int cause) {
    return until > call.enter && expected.add(new Expected(call, pattern, until, cause));
  }

  private void blocking() {
    int from = random.nextInt(now.length);
    int to = (from + 1 + random.nextInt(now.length - 1)) % now.length;
    enter(from);
    long posted = enter(to);
    Call send = call(from, "MPI_Send", random.nextBoolean() ? posted : 0, 0, "");
    Call receive = call(to, "MPI_Recv", send.enter, 0, "");
    paper.message(from, send.enter, to, receive.leave);
    expect(receive, "late-sender", send.enter, from);
    expect(send, "late-receiver", posted < send.leave ? posted : 0, to);
  }

  /** Each rank sends to the one so many further on, and completes both transfers at once. */
  private void nonBlocking() {
    int ranks = now.length;
    int shift = 1 + random.nextInt(ranks - 1);
    int receive = ++requests;
    int send = ++requests;
    Call[] posts = new Call[ranks];
    Call[] sends = new Call[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      boolean postFirst = random.nextBoolean();
      for (int i = 0; i < 2; i++) {
        enter(rank);
        if (postFirst == (i == 0)) {
          posts[rank] = call(rank, "MPI_Irecv", 0, 0, "request=" + receive);
        } else {
          sends[rank] = call(rank, "MPI_Isend", 0, 0, "request=" + send);
        }
      }
    }
    for (int rank = 0; rank < ranks; rank++) {
      Call sent = sends[(rank + ranks - shift) % ranks];
      Call post = posts[(rank + shift) % ranks];
      boolean test = random.nextInt(5) == 0;
      enter(rank);
      long ready = Math.max(sent.enter, random.nextBoolean() ? post.enter : 0);
      Call all = call(rank, test ? "MPI_Testall" : "MPI_Waitall", ready, 0, "completed=" + send);
      String info = "sendRequest=" + send + " recvRequest=" + receive;
      paper.message(sent.rank, sent.enter, rank, all.leave, 0, 8, info);
      if (!expect(all, "late-sender", sent.enter, sent.rank) && post.enter < all.leave) {
        expect(all, "late-receiver", post.enter, post.rank);
      }
    }
  }

  /** On the world, the even ranks or the odd ones. */
  private void collective() {
    int communicator = random.nextInt(3);
    List<Integer> members = new ArrayList<>();
    for (int rank = 0; rank < now.length; rank++) {
      if (communicator == 0 || rank % 2 == communicator - 1) {
        members.add(rank);
        enter(rank);
      }
    }
    int kind = random.nextInt(COLLECTIVES.size());
    String name = COLLECTIVES.get(kind);
    int root = members.get(random.nextInt(members.size()));
    int last = members.stream().reduce((a, b) -> now[b] > now[a] ? b : a).orElseThrow();
    int cause = name.equals("MPI_Bcast") ? root : last;
    long awaited = now[cause];
    for (int rank : members) {
      long until = name.equals("MPI_Reduce") && rank != root ? 0 : awaited;
      expect(
          call(rank, name, until, communicator, "root=" + root), PATTERNS.get(kind), until, cause);
    }
  }
}
