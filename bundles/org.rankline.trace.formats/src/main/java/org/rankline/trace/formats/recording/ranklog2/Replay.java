package org.rankline.trace.formats.recording.ranklog2;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankStreams;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Gives a file's records to its threads' streams, in the order in which they were written. */
final class Replay {
  private static final int REPORT_BYTES = 1 << 16;
  private static final int INFO_BYTES = 32;

  private record Call(int category, boolean probes) {}

  /** A thread, and the call that it entered last. */
  private static final class Lane {
    final ThreadStream stream;
    Call call = new Call(-1, false);
    long time = Long.MIN_VALUE;

    Lane(ThreadStream stream) {
      this.stream = stream;
    }
  }

  private final Ranklog2 log;
  private final Rank rank;
  private final RankStreams streams;
  private final Map<Integer, Lane> lanes = new HashMap<>();
  private final Map<Integer, Call> calls = new HashMap<>();

  Replay(Ranklog2 log, Rank rank, RankStreams streams) {
    this.log = log;
    this.rank = rank;
    this.streams = streams;
  }

  void run(Records record, long size) throws IOException {
    long reported = 0;
    while (record.next()) {
      int type = record.type();
      if (type >= Records.ENTER && type <= Records.COLLECTIVE || type == Records.USER_EVENT) {
        Lane lane = lanes.computeIfAbsent(record.thread(), t -> new Lane(streams.stream(t)));
        lane.time = Math.max(lane.time, rank.clock.inTrace(log.time(record)));
        streams.reach(lane.time);
        give(record, lane);
      }
      if (record.offset() - reported > REPORT_BYTES) {
        reported = record.offset();
        if (!streams.advance((double) reported / size)) {
          return;
        }
      }
    }
    if (log.header().stop().isPresent() && !lanes.isEmpty()) {
      lanes.values().iterator().next().stream.stop(streams.end());
    }
  }

  private void give(Records record, Lane lane) throws IOException {
    ThreadStream stream = lane.stream;
    switch (record.type()) {
      case Records.ENTER -> {
        lane.call = call(record);
        stream.enter(lane.call.category(), lane.time);
        stream.communicator(communicator(record.integer(0)));
      }
      case Records.LEAVE -> stream.leave(call(record).category(), lane.time);
      case Records.IDLE -> {
        stream.polls(Math.max(1, record.wide(0)));
        stream.leave(call(record).category(), lane.time);
      }
      case Records.COMPLETE -> stream.complete(Integer.toUnsignedLong(record.integer(0)));
      case Records.CANCELLED -> stream.cancel(Integer.toUnsignedLong(record.integer(0)));
      case Records.USER_EVENT -> {
        byte[] info = record.tail();
        streams.userEvent(
            stream,
            record.integer(0),
            communicator(record.integer(1)),
            info.length == 0 ? info : Arrays.copyOf(info, INFO_BYTES),
            lane.time);
      }
      default -> transfer(record, lane);
    }
  }

  /** Its fields are communicator, peer or root, tag, request and size. */
  private void transfer(Records record, Lane lane) throws IOException {
    long communicator = communicator(record.integer(0));
    int peer = log.peer(record, rank.world);
    int tag = record.integer(2);
    long request = Integer.toUnsignedLong(record.integer(3));
    long bytes = Math.max(0, Math.min(record.wide(2), TraceSink.MAX_NUMBER));
    if (record.type() == Records.COLLECTIVE) {
      lane.stream.collective(communicator, rank.world.process(record.integer(1)), bytes, request);
    } else if (record.type() == Records.POST && lane.call.probes()) {
      lane.stream.probing(communicator, peer, tag);
    } else if (record.type() == Records.POST) {
      lane.stream.post(lane.time, communicator, peer, tag, request);
    } else if (peer < 0) {
      // These files cannot name a process of another world.
      streams.countStranger();
      if (record.type() == Records.RECEIVE && request != 0) {
        lane.stream.cancel(request);
      }
    } else if (record.type() == Records.SEND) {
      lane.stream.send(lane.time, communicator, peer, tag, bytes, request);
    } else {
      lane.stream.receive(lane.time, communicator, peer, tag, bytes, request);
    }
  }

  private Call call(Records record) throws IOException {
    Call call = calls.get(record.call());
    if (call == null) {
      String name = log.call(record).name();
      call = new Call(streams.call(name), name.equals("MPI_Probe") || name.equals("MPI_Mprobe"));
      calls.put(record.call(), call);
    }
    return call;
  }

  private long communicator(int number) {
    Communicators.Entry entry = rank.communicators.get(number);
    return entry == null ? rank.world.number() : entry.number;
  }
}
