package org.rankline.trace.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Shape;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/**
 * A run of four ranks whose calls follow each other without a pause. In each round a rank receives
 * three like messages in any order, and joins a collective of each of three communicators.
 */
final class RandomRun implements MadeTrace.Content {
  private interface Body {
    void write(long start, long end) throws IOException;
  }

  private static final int RANKS = 4;
  private static final int ROUND = 1000;
  private static final int REVERSED = 5;
  private static final int INTER = 9;

  private final Random random;
  private final int rounds;
  private final Map<String, Integer> categories = new HashMap<>();
  private TraceSink sink;
  private ThreadStream stream;
  private long time;
  private long requests;

  RandomRun(int seed, int rounds) {
    random = new Random(seed);
    this.rounds = rounds;
  }

  @Override
  public void write(TraceSink into) throws IOException {
    sink = into;
    categories.clear();
    sink.declare(Capability.values());
    sink.communicator(new Communicator(0, "MPI_COMM_WORLD", new int[] {0, 1, 2, 3}, new int[0]));
    sink.communicator(new Communicator(REVERSED, "reversed", new int[] {3, 2, 1, 0}, new int[0]));
    sink.communicator(new Communicator(INTER, "", new int[] {2, 0}, new int[] {1, 3}));
    for (int rank = 0; rank < RANKS; rank++) {
      stream = sink.stream(sink.timeline(rank, 0));
      requests = 0;
      for (int round = 0; round < rounds; round++) {
        time = round * ROUND + random.nextInt(100);
        exchange(rank, round);
        collectives(round);
      }
    }
  }

  private void exchange(int rank, int round) throws IOException {
    long comm = List.of(0, REVERSED, INTER).get(round % 3);
    int left = (rank + RANKS - 1) % RANKS;
    List<Long> posted = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      long request = ++requests;
      posted.add(request);
      call(
          "MPI_Irecv",
          random.nextInt(2),
          (start, end) -> stream.post(start, comm, left, 7, request));
    }
    int right = (rank + 1) % RANKS;
    long sent = ++requests;
    call(
        "MPI_Isend",
        1 + random.nextInt(2),
        (start, end) -> stream.send(start, comm, right, 7, 1, sent));
    for (long bytes : new long[] {2, 3L << 31}) {
      call(
          "MPI_Send",
          1 + random.nextInt(50),
          (start, end) -> stream.send(start, comm, right, 7, bytes, 0));
    }
    Collections.shuffle(posted, random);
    for (long request : posted) {
      long length = Math.max(1, round * ROUND + 250 - time);
      call("MPI_Wait", length, (start, end) -> stream.receive(end, comm, left, 7, 0, request));
    }
    call("MPI_Wait", 1, (start, end) -> stream.complete(sent));
  }

  private void collectives(int round) throws IOException {
    long request = ++requests;
    call("MPI_Iallreduce", 1, (start, end) -> stream.collective(INTER, -1, 8, request));
    call(
        "solve",
        1 + random.nextInt(200),
        (start, end) -> stream.event(category("step", Shape.EVENT), start));
    call(
        "MPI_Barrier",
        round * ROUND + 500 + random.nextInt(100) - time,
        (start, end) -> stream.collective(0, -1, 0, 0));
    call(
        "MPI_Bcast",
        round * ROUND + 800 - time,
        (start, end) -> stream.collective(REVERSED, round % RANKS, 64, 0));
    call("MPI_Wait", 1, (start, end) -> stream.complete(request));
  }

  private void call(String name, long length, Body body) throws IOException {
    int category = category(name, Shape.STATE);
    stream.enter(category, time);
    body.write(time, time + length);
    time += length;
    stream.leave(category, time);
  }

  private int category(String name, Shape shape) {
    return categories.computeIfAbsent(
        name, unused -> MadeTrace.define(sink, name, shape, Category.NO_COLOR));
  }
}
