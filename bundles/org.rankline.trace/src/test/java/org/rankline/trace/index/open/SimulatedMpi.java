package org.rankline.trace.index.open;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.rankline.trace.read.ThreadStream;

/**
 * Runs random transfers through MPI's own two queues, and so knows which receive got which send.
 */
final class SimulatedMpi {
  static final int PROCESSES = 3;
  static final int THREADS = 2;

  /** A record of a thread. */
  interface Step {
    void play(ThreadStream stream) throws IOException;
  }

  /** A step with the number of its thread. */
  record Entry(int thread, Step step) {}

  private static final class Transfer {
    int process;
    int thread;
    long time;
    long communicator;
    int peer;
    int tag;
    long request;
    Transfer partner;

    boolean accepts(Transfer send) {
      return send.peer == process
          && send.communicator == communicator
          && (peer == ThreadStream.ANY || peer == send.process)
          && (tag == ThreadStream.ANY || tag == send.tag);
    }

    String place() {
      return process * THREADS + thread + "@" + time;
    }
  }

  /** By process. */
  final List<List<Entry>> records = new ArrayList<>();

  /** In the words of {@link StreamTests#arrows}. */
  final List<String> arrows = new ArrayList<>();

  private final Random random;
  private final List<Transfer> unexpected = new ArrayList<>();
  private final List<Transfer> posted = new ArrayList<>();
  private final List<Transfer> matched = new ArrayList<>();
  private long now;

  SimulatedMpi(long seed, int steps) {
    random = new Random(seed);
    IntStream.range(0, PROCESSES).forEach(process -> records.add(new ArrayList<>()));
    for (now = 1; now <= steps; now++) {
      switch (random.nextInt(8)) {
        case 0, 1 -> send();
        case 2, 3 -> post();
        case 4 -> cancel(unexpected.size() > posted.size() ? unexpected : posted);
        case 5 -> probe();
        default -> complete();
      }
    }
    for (; !matched.isEmpty(); now++) {
      complete();
    }
    for (; !posted.isEmpty(); now++) {
      cancel(posted);
    }
    arrows.sort(null);
  }

  private Transfer next() {
    Transfer transfer = new Transfer();
    transfer.process = random.nextInt(PROCESSES);
    transfer.thread = random.nextInt(THREADS);
    transfer.time = random.nextInt(10) == 0 ? ThreadStream.UNRECORDED : now;
    transfer.communicator = random.nextInt(2);
    transfer.peer = random.nextInt(PROCESSES);
    transfer.tag = random.nextInt(2);
    transfer.request = now;
    return transfer;
  }

  private void send() {
    Transfer s = next();
    s.request = random.nextBoolean() ? 0 : now;
    add(s, stream -> stream.send(s.time, s.communicator, s.peer, s.tag, 8, s.request));
    Optional<Transfer> receive = posted.stream().filter(r -> r.accepts(s)).findFirst();
    receive.ifPresentOrElse(r -> match(s, r), () -> unexpected.add(s));
  }

  private Transfer receive() {
    Transfer r = next();
    r.peer = random.nextInt(3) == 0 ? ThreadStream.ANY : r.peer;
    r.tag = random.nextInt(3) == 0 ? ThreadStream.ANY : r.tag;
    return r;
  }

  private void post() {
    Transfer r = receive();
    long time = r.time;
    add(r, stream -> stream.post(time, r.communicator, r.peer, r.tag, r.request));
    Optional<Transfer> send = unexpected.stream().filter(r::accepts).findFirst();
    send.ifPresentOrElse(s -> match(s, r), () -> posted.add(r));
  }

  private void probe() {
    Transfer r = receive();
    unexpected.stream()
        .filter(r::accepts)
        .findFirst()
        .ifPresent(
            s -> {
              add(r, stream -> stream.probed(s.communicator, s.process, s.tag, 8, r.request));
              match(s, r);
            });
  }

  private void match(Transfer send, Transfer receive) {
    unexpected.remove(send);
    posted.remove(receive);
    receive.partner = send;
    matched.add(receive);
  }

  private void cancel(List<Transfer> queue) {
    Transfer transfer = queue.isEmpty() ? null : queue.get(random.nextInt(queue.size()));
    if (transfer != null && transfer.request != 0) {
      queue.remove(transfer);
      add(transfer, stream -> stream.cancel(transfer.request));
    }
  }

  /** Any receive, on any thread; some that name their sender and tag are never seen to complete. */
  private void complete() {
    if (matched.isEmpty()) {
      return;
    }
    Transfer r = matched.remove(random.nextInt(matched.size()));
    Transfer s = r.partner;
    if (r.peer != ThreadStream.ANY && r.tag != ThreadStream.ANY && random.nextInt(5) == 0) {
      return;
    }
    r.thread = random.nextInt(THREADS);
    r.time = random.nextInt(10) == 0 ? ThreadStream.UNRECORDED : now;
    add(r, stream -> stream.receive(r.time, s.communicator, s.process, s.tag, 8, r.request));
    if (s.request != 0) {
      add(s, stream -> stream.complete(s.request));
    }
    if (s.time != ThreadStream.UNRECORDED && r.time != ThreadStream.UNRECORDED) {
      arrows.add(s.place() + ">" + r.place());
    }
  }

  private void add(Transfer transfer, Step step) {
    records.get(transfer.process).add(new Entry(transfer.thread, step));
  }
}
