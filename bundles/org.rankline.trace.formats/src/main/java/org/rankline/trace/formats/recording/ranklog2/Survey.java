package org.rankline.trace.formats.recording.ranklog2;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rankline.trace.Ending;
import org.rankline.trace.formats.recording.run.Categories;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.LastCall;
import org.rankline.trace.formats.recording.run.Rank;

/** The first pass over a file: its definitions lie among its other records. */
final class Survey {
  private static final int COMPLETION_FAMILY = 1;
  private static final int MOST_PENDING = 4096;
  private static final int FIRST_MEMBER_FIELD = 6;

  /** A call that has not returned, and its own sends and receives. */
  private record OpenCall(Ranklog2.Call call, List<String> transfers, String collective) {}

  private record Key(int world, long key) {}

  private final Ranklog2 log;
  private final Rank rank;
  private final Communicators communicators;
  private final Categories categories;
  private final Map<Integer, OpenCall> open = new TreeMap<>();
  private final Map<Integer, String> pending = new LinkedHashMap<>();

  Survey(Ranklog2 log, Rank rank, Communicators communicators, Categories categories) {
    this.log = log;
    this.rank = rank;
    this.communicators = communicators;
    this.categories = categories;
  }

  void run(Records record) throws IOException {
    boolean cutShort = log.header().ending().kind() == Ending.Kind.RUNNING;
    boolean started = false;
    while (record.next()) {
      switch (record.type()) {
        case Records.NAME ->
            log.calls.put(
                record.call(),
                new Ranklog2.Call(record.text(0), record.integer(0) == COMPLETION_FAMILY));
        case Records.COMM -> communicator(record);
        case Records.USER_STATE -> describe(record, record.integer(1));
        case Records.USER_SOLO -> describe(record, record.integer(0));
        default -> {
          if (!started) {
            rank.clock.started = log.time(record);
            started = true;
          }
          if (cutShort) {
            follow(record);
          }
        }
      }
    }
    open.forEach(
        (thread, last) -> {
          boolean waits = last.call().completes();
          String awaited = LastCall.list(waits ? pending.values() : last.transfers(), waits);
          rank.lastCalls.add(
              new LastCall(thread, last.call().name(), awaited, last.collective(), false));
        });
  }

  private void describe(Records record, int end) {
    categories.describe(record.integer(0), end, record.text(0), record.text(1), record.text(2));
  }

  /** Its fields are number, own rank, size, remote size and key; a size of 0 is the world's. */
  private void communicator(Records record) {
    int number = record.integer(0);
    if (number == 0) {
      return;
    }
    int room = record.length() / Integer.BYTES - 10;
    int size = Math.max(0, Math.min(room, record.integer(2)));
    int remoteSize = Math.max(0, Math.min(room - size, record.integer(3)));
    int[] members =
        size == 0 ? communicators.of(rank.world).members : group(record, FIRST_MEMBER_FIELD, size);
    int[] remote = group(record, FIRST_MEMBER_FIELD + size, remoteSize);
    Key key = new Key(rank.world.number(), record.wide(2));
    rank.communicators.put(
        number, communicators.entry(key, Communicators.Kind.COMMUNICATOR, members, remote));
    log.peers.put(number, remoteSize > 0 ? remote : members);
  }

  private int[] group(Records record, int from, int size) {
    int[] members =
        IntStream.range(from, from + size).map(record::integer).map(rank.world::process).toArray();
    return communicators.group(IntBuffer.wrap(members), size, () -> members);
  }

  /** Keeps track of each thread's open call, and of the rank's unfinished requests. */
  private void follow(Records record) throws IOException {
    OpenCall call = open.get(record.thread());
    switch (record.type()) {
      case Records.ENTER ->
          open.put(record.thread(), new OpenCall(log.call(record), new ArrayList<>(), ""));
      case Records.LEAVE, Records.IDLE -> open.remove(record.thread());
      case Records.SEND, Records.POST -> {
        boolean send = record.type() == Records.SEND;
        String words = LastCall.transfer(send, log.peer(record, rank.world), record.integer(2));
        if (record.integer(3) != 0) {
          remember(record.integer(3), words);
        } else if (call != null) {
          call.transfers().add(words);
        }
      }
      case Records.RECEIVE -> {
        pending.remove(record.integer(3));
        if (call != null) {
          call.transfers().clear();
        }
      }
      case Records.COMPLETE, Records.CANCELLED -> pending.remove(record.integer(0));
      case Records.COLLECTIVE -> {
        if (call != null && record.integer(3) != 0) {
          remember(record.integer(3), call.call().name());
        } else if (call != null) {
          String words = LastCall.collective(rank.world.process(record.integer(1)), record.wide(2));
          open.put(record.thread(), new OpenCall(call.call(), call.transfers(), words));
        }
      }
      default -> {}
    }
  }

  private void remember(int request, String words) {
    if (pending.size() < MOST_PENDING) {
      pending.put(request, words);
    }
  }
}
