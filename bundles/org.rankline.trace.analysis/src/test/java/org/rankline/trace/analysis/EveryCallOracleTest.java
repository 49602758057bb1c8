package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.model.TimeRange;

/**
 * Random programs of all the calls that can wait. Each step says which calls of other ranks a call
 * needs, and one rule makes the expected wait of that: from its entry to the last of theirs.
 */
class EveryCallOracleTest extends OnPaper {
  private static final int SHUFFLED = 1;
  private static final int INTER = 2;
  private static final int WINDOW = 3;
  private static final int FILE = 4;
  private static final int FIRST_PERSISTENT = 5;

  private enum Kind {
    BARRIER("wait-at-barrier"),
    ALLREDUCE("wait-at-nxn"),
    BCAST("late-broadcast"),
    REDUCE("early-reduce"),
    GATHERV("early-reduce"),
    SCATTERV("late-broadcast"),
    ALLGATHERV("wait-at-nxn"),
    ALLTOALLV("wait-at-nxn"),
    NEIGHBOR_ALLTOALL("wait-for-neighbors"),
    SCAN("early-scan"),
    EXSCAN("early-scan");

    final String pattern;

    Kind(String pattern) {
      this.pattern = pattern;
    }

    boolean isRooted() {
      return compareTo(BCAST) >= 0 && compareTo(SCATTERV) <= 0;
    }

    String call(String prefix) {
      String word = prefix + name().toLowerCase(Locale.ROOT);
      return "MPI_" + word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }
  }

  /** A call, or a polling loop with the instants in it at which the rank worked. */
  private record Call(int rank, long enter, long leave, List<Long> work) {}

  private final List<List<String>> expected = new ArrayList<>();
  private Random random;
  private long[] now;
  private long[] idle;
  private List<Integer> world;
  private List<Integer> shuffled;
  private int requests;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void eachCallWaitsForTheLastThingThatItNeeds(int seed) throws IOException {
    begin(seed);
    for (int step = 0; step < 200; step++) {
      switch (random.nextInt(8)) {
        case 0 -> probe();
        case 1 -> polledMessage();
        case 2 -> together();
        case 3 -> epoch();
        case 4 -> lock();
        default -> collective();
      }
    }
    lastMember("MPI_Finalize", "wait-at-finalize", 0, "");
    Analysed it = assertWaits(expected.stream().flatMap(List::stream).toArray(String[]::new));
    assertEquals(0, it.analysis.clockViolations());
    for (int rank : world) {
      assertEquals(0, it.analysis.waits().untold(rank, TimeRange.ALL));
      assertEquals(idle[rank], it.analysis.waits().polling(rank, TimeRange.ALL).idle());
    }
  }

  private void begin(int seed) {
    random = new Random(seed);
    now = new long[seed == 12 ? 24 : 3 + seed % 5];
    idle = new long[now.length];
    world = IntStream.range(0, now.length).boxed().toList();
    shuffled = new ArrayList<>(world);
    Collections.shuffle(shuffled, random);
    world.forEach(rank -> expected.add(new ArrayList<>()));
    paper.communicator(SHUFFLED, array(shuffled));
    paper.intercommunicator(INTER, array(parity(0)), array(parity(1)));
    for (Kind kind : Kind.values()) {
      int communicator = FIRST_PERSISTENT + kind.ordinal();
      paper.communicator(communicator, array(shuffled));
      world.forEach(rank -> call(rank, kind.call("") + "_init", List.of(), communicator, ""));
    }
  }

  private static int[] array(List<Integer> ranks) {
    return ranks.stream().mapToInt(Integer::intValue).toArray();
  }

  private List<Integer> parity(int rest) {
    return world.stream().filter(rank -> rank % 2 == rest).toList();
  }

  private List<Integer> some(List<Integer> ranks) {
    int odds = 1 + random.nextInt(9);
    return ranks.stream().filter(rank -> random.nextInt(10) < odds).toList();
  }

  private static String words(List<Integer> ranks) {
    return ranks.stream().map(String::valueOf).collect(Collectors.joining(","));
  }

  /** Computes for a while, and stands for the call that the rank will enter next. */
  private Call next(int rank) {
    now[rank] += random.nextInt(3) * random.nextInt(9);
    return new Call(rank, now[rank], now[rank], List.of());
  }

  private static long last(List<Call> needs) {
    return needs.stream().mapToLong(Call::enter).max().orElse(0);
  }

  /** A call that lasts until those that it needs have begun. */
  private Call call(int rank, String name, List<Call> needs, int communicator, String words) {
    long enter = now[rank];
    now[rank] = Math.max(enter, last(needs)) + 1 + random.nextInt(3);
    paper.state(rank, name, enter, now[rank], communicator, words);
    return new Call(rank, enter, now[rank], List.of());
  }

  /** The same as a polling loop, with work and sleep between its polls. */
  private Call loop(int rank, String name, List<Call> needs, String words) {
    long enter = now[rank];
    List<Long> worked = new ArrayList<>();
    String gap = "";
    while (now[rank] < last(needs)) {
      call(rank, name, List.of(), 0, "polls=" + (1 + random.nextInt(3)) + gap);
      int work = random.nextInt(2) * random.nextInt(4);
      int sleep = random.nextInt(4);
      IntStream.range(0, work).forEach(tick -> worked.add(now[rank] + tick));
      now[rank] += work + sleep;
      idle[rank] += sleep;
      gap = " work=" + work + " idle=" + sleep;
    }
    return new Call(
        rank, enter, call(rank, name, List.of(), 0, (words + gap).strip()).leave, worked);
  }

  /** The one rule. */
  private Call waits(Call call, String pattern, List<Call> needs) {
    needs.stream()
        .max(Comparator.comparingLong(Call::enter).thenComparingInt(need -> -need.rank))
        .ifPresent(
            last -> {
              long length =
                  last.enter - call.enter - call.work.stream().filter(t -> t < last.enter).count();
              if (length > 0) {
                expected
                    .get(call.rank)
                    .add("%d %s %d for %d".formatted(call.rank, pattern, length, last.rank));
              }
            });
    return call;
  }

  private Call blocks(int rank, String name, String pattern, List<Call> needs, String words) {
    return waits(call(rank, name, needs, 0, words), pattern, needs);
  }

  /** Ends a request, in a wait, a loop of tests, or a loop that only looks and then a wait. */
  private Call complete(int rank, String pattern, List<Call> needs, String words) {
    next(rank);
    int way = random.nextInt(3);
    if (way == 0) {
      return waits(loop(rank, "MPI_Test", needs, words), pattern, needs);
    } else if (way == 1) {
      waits(loop(rank, "MPI_Request_get_status", needs, ""), pattern, needs);
    }
    return blocks(rank, "MPI_Wait", pattern, needs, words);
  }

  private int other(int rank) {
    return (rank + 1 + random.nextInt(now.length - 1)) % now.length;
  }

  private void probe() {
    int to = random.nextInt(now.length);
    int from = other(to);
    Call send = next(from);
    paper.call(
        from, "MPI_Bsend", send.enter, ++now[from], out -> out.send(send.enter, 0, to, 0, 8, 0));
    next(to);
    long request = random.nextBoolean() ? ++requests : 0;
    String words = "found=" + from + " matched=" + request;
    List<Call> needs = List.of(send);
    if (random.nextBoolean()) {
      blocks(to, request == 0 ? "MPI_Probe" : "MPI_Mprobe", "late-sender", needs, words);
    } else {
      waits(
          loop(to, request == 0 ? "MPI_Iprobe" : "MPI_Improbe", needs, words),
          "late-sender",
          needs);
    }
    long enter = next(to).enter;
    String name = request == 0 ? "MPI_Recv" : "MPI_Mrecv";
    paper.call(to, name, enter, ++now[to], in -> in.receive(enter + 1, 0, from, 0, 8, request));
  }

  private void polledMessage() {
    int to = random.nextInt(now.length);
    int from = other(to);
    int request = ++requests;
    call(to, "MPI_Irecv", List.of(), 0, "request=" + request);
    now[from] = Math.max(now[from], now[to]);
    next(from);
    Call send = call(from, "MPI_Send", List.of(), 0, "");
    Call end = complete(to, "late-sender", List.of(send), "");
    paper.message(from, send.enter, to, end.leave, 0, 8, "recvRequest=" + request);
  }

  private void collective() {
    Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
    int form = random.nextInt(3);
    boolean inter = form < 2 && kind.compareTo(Kind.ALLTOALLV) <= 0 && random.nextInt(3) == 0;
    int communicator = form == 2 ? FIRST_PERSISTENT + kind.ordinal() : inter ? INTER : SHUFFLED;
    int root = random.nextInt(now.length);
    List<Integer> givers = new ArrayList<>(some(world));
    givers.add(root);
    List<Call> entries = world.stream().map(this::next).toList();
    for (int rank : world) {
      List<Integer> peers = inter ? parity(1 - rank % 2) : world;
      List<Integer> needed = needed(kind, rank, peers, root, givers);
      List<Call> needs = needed.stream().map(entries::get).toList();
      boolean uneven = kind.compareTo(Kind.GATHERV) >= 0 && kind.compareTo(Kind.ALLGATHERV) <= 0;
      String words = "bytes=" + (kind == Kind.BARRIER || uneven && !givers.contains(rank) ? 0 : 8);
      words += kind.isRooted() && (rank == root || peers.contains(root)) ? " root=" + root : "";
      if (kind == Kind.ALLTOALLV || kind == Kind.NEIGHBOR_ALLTOALL) {
        words += " sources=" + words(needed);
      }
      if (form == 0) {
        waits(call(rank, kind.call(""), needs, communicator, words), kind.pattern, needs);
      } else {
        int request = ++requests;
        String name = form == 1 ? kind.call("i") : "MPI_Start";
        call(rank, name, List.of(), communicator, words + " begins=" + request);
        complete(rank, kind.pattern, needs, "completed=" + request);
      }
    }
  }

  private List<Integer> needed(
      Kind kind, int rank, List<Integer> peers, int root, List<Integer> givers) {
    List<Integer> giving = peers.stream().filter(givers::contains).toList();
    List<Integer> theRoot = peers.contains(root) ? List.of(root) : List.of();
    return switch (kind) {
      case BARRIER, ALLREDUCE -> peers;
      case BCAST -> theRoot;
      case SCATTERV -> givers.contains(rank) ? theRoot : List.of();
      case REDUCE -> rank == root ? peers : List.of();
      case GATHERV -> rank == root ? giving : List.of();
      case ALLGATHERV -> giving;
      case ALLTOALLV, NEIGHBOR_ALLTOALL -> some(peers);
      case SCAN, EXSCAN -> shuffled.subList(0, shuffled.indexOf(rank));
    };
  }

  private void together() {
    switch (random.nextInt(5)) {
      case 0 -> lastMember("MPI_Comm_split", "wait-at-create", SHUFFLED, "bytes=0");
      case 1 -> lastMember("MPI_Intercomm_merge", "wait-at-create", INTER, "bytes=0");
      case 2 -> lastMember("MPI_Win_fence", "wait-at-fence", WINDOW, "bytes=0");
      case 3 -> lastMember("MPI_Win_free", "wait-at-create", 0, "window=" + WINDOW);
      default -> lastMember("MPI_File_write_all", "wait-at-file", FILE, "bytes=8");
    }
  }

  /** The library keeps each member until some of the others have come. */
  private void lastMember(String name, String pattern, int communicator, String words) {
    List<Call> entries = world.stream().map(this::next).toList();
    for (int rank : world) {
      Call call =
          call(rank, name, some(world).stream().map(entries::get).toList(), communicator, words);
      waits(call, pattern, entries.stream().filter(one -> one.enter <= call.leave).toList());
    }
  }

  /** One target exposes its window to some origins, which block in any one of their calls. */
  private void epoch() {
    int target = random.nextInt(now.length);
    List<Integer> origins = some(world).stream().filter(rank -> rank != target).toList();
    String window = "window=" + WINDOW;
    next(target);
    Call post = call(target, "MPI_Win_post", List.of(), 0, window + " group=" + words(origins));
    List<Call> completes = new ArrayList<>();
    for (int origin : origins) {
      IntFunction<List<Call>> needs = blockingIn(random.nextInt(3), List.of(post));
      next(origin);
      within(origin, "MPI_Win_start", needs.apply(0), window + " group=" + target, post);
      within(origin, "MPI_Put", needs.apply(1), window + " target=" + target, post);
      completes.add(within(origin, "MPI_Win_complete", needs.apply(2), window, post));
    }
    if (random.nextBoolean()) {
      blocks(target, "MPI_Win_wait", "late-complete", completes, window);
    } else {
      waits(loop(target, "MPI_Win_test", completes, window), "late-complete", completes);
    }
  }

  private static IntFunction<List<Call>> blockingIn(int which, List<Call> needs) {
    return call -> call == which ? needs : List.of();
  }

  /** A call of an origin's epoch. One that ended before the post did not wait for it. */
  private Call within(int origin, String name, List<Call> needs, String words, Call post) {
    Call call = call(origin, name, needs, 0, words);
    return waits(call, "late-post", post.enter <= call.leave ? List.of(post) : List.of());
  }

  /** One rank holds an exclusive lock, and another blocks for it in any one of its calls. */
  private void lock() {
    int holder = random.nextInt(now.length);
    int rank = other(holder);
    long start = IntStream.range(0, now.length).mapToLong(i -> now[i]).max().orElseThrow();
    String words = "window=" + WINDOW + " target=" + random.nextInt(now.length);
    now[holder] = start;
    call(holder, "MPI_Win_lock", List.of(), 0, words + " exclusive=1");
    now[rank] = now[holder];
    Call unlock = new Call(holder, now[holder] + 20 + random.nextInt(20), 0, List.of());
    now[holder] = unlock.enter + 1;
    paper.state(holder, "MPI_Win_unlock", unlock.enter, now[holder], words);
    IntFunction<List<Call>> needs = blockingIn(random.nextInt(3), List.of(unlock));
    String mode = " exclusive=" + random.nextInt(2);
    blocks(rank, "MPI_Win_lock", "lock-contention", needs.apply(0), words + mode);
    blocks(rank, "MPI_Get", "lock-contention", needs.apply(1), words);
    blocks(rank, "MPI_Win_unlock", "lock-contention", needs.apply(2), words);
  }
}
