package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.rankline.trace.Capability;
import org.rankline.trace.Oddity;
import org.rankline.trace.formats.clog2.Roles.Action;
import org.rankline.trace.formats.clog2.Roles.Role;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.formats.common.StatePairs;
import org.rankline.trace.model.Times;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** One pass over a trace, which turns its records into states, events and message ends. */
final class Pass {
  private static final int SEND = -101;
  private static final int RECEIVE = -102;
  private static final int INFO_BYTES = 32;

  private final boolean old;
  private final Definitions definitions;
  private final TraceSink sink;
  private final Roles roles;
  private final Processes processes;
  private final StatePairs states;
  private final Members members = new Members();
  private final EarlyMessages early = new EarlyMessages(members);
  private final Communicators communicators = new Communicators();
  private final byte[] info = new byte[INFO_BYTES];

  // Null unless Rankline's recorder wrote the file.
  private Notes notes;

  // Of the file that is being read; the rank is null if that is a merged one.
  private Records records;
  private Faults faults = new Faults();
  private RankFile rank;

  // Of the record that was last located.
  private int timeline;
  private long time;

  Pass(Preamble preamble, Definitions definitions, TraceSink sink) {
    this.definitions = definitions;
    this.sink = sink;
    old = preamble.oldLayout();
    roles = new Roles(definitions, sink);
    processes = new Processes(sink);
    states = new StatePairs(sink);
  }

  /** Reads a merged file. Returns false if the definitions, now complete, call for another pass. */
  boolean run(Records merged) throws IOException {
    records = merged;
    for (int type = merged.next(); type != Records.END_OF_LOG; type = merged.next()) {
      take(type);
    }
    return finish(merged.interrupted(), () -> faults.report(sink));
  }

  /**
   * The same for temporary files, merged by time so that few messages wait for their other half.
   */
  boolean run(List<RankFile> ranks) throws IOException {
    PriorityQueue<RankFile> queue =
        new PriorityQueue<>(
            Comparator.<RankFile>comparingDouble(file -> file.time)
                .thenComparingInt(file -> file.owner));
    ranks.stream().filter(file -> file.type != Records.END_OF_LOG).forEach(queue::add);
    boolean interrupted = false;
    while (!queue.isEmpty() && !interrupted) {
      rank = queue.remove();
      records = rank.records;
      faults = rank.faults;
      take(rank.type);
      if (rank.next()) {
        queue.add(rank);
      }
      interrupted = records.interrupted();
    }
    return finish(interrupted, () -> ranks.forEach(file -> file.faults.report(file.records::warn)));
  }

  private boolean finish(boolean interrupted, Runnable reportFaults) throws IOException {
    boolean held = roles.define();
    if (notes != null) {
      notes.declareCapabilities();
    } else if (!old) {
      sink.declare(Capability.MESSAGE_SIZES, Capability.COMMUNICATORS);
    } else {
      sink.declare(Capability.MESSAGE_SIZES);
    }
    if (interrupted) {
      return true;
    }
    definitions.complete();
    if (held) {
      early.finish();
      states.finish();
      if (!isRenumbered()) {
        members.describe(sink);
      }
      reportFaults.run();
      communicators.offer(sink, processes.timelinesOfRanks(), this::label);
    }
    return held;
  }

  private void take(int type) throws IOException {
    switch (type) {
      case Records.BARE_EVENT, Records.INFO_EVENT -> event(type == Records.INFO_EVENT);
      case Records.MESSAGE -> message();
      case Records.STATE_DEFINITION -> define(records.integer(4), records.integer(8), 16);
      case Records.EVENT_DEFINITION -> define(records.integer(0), records.integer(0), 8);
      case Records.COMMUNICATOR -> {
        if (!old) {
          int communicator = rank == null ? records.integer(4) : rank.announce();
          members.announce(communicator, records.integer(8), records.integer(12));
          early.release(communicator, records.integer(8));
          communicators.announce(
              records.integer(0), communicator, records.integer(8), records.integer(12));
        }
      }
      default -> extra(type);
    }
  }

  /** Constants, collectives, source locations and time shifts give nothing to draw. */
  private void extra(int type) {
    if (type == Records.COLLECTIVE && notes != null) {
      notes.collective(records);
      if (notes.hasRequest() && locate()) {
        notes.endCollective(sink.stream(timeline), number(), notes.takeRequest());
      }
    } else if (type == Records.CONSTANT && notes != null) {
      notes.constant(records.text(8, 32));
    } else if (type == Records.CONSTANT && records.text(8, 32).equals(RecorderNotes.CONSTANT)) {
      notes = new Notes(sink, roles);
    }
  }

  private void define(int start, int end, int texts) {
    String color = records.text(texts, 24);
    String name = records.text(texts + 24, 32);
    definitions.add(new Definition(start, end, name, color, records.text(texts + 56, 40)));
  }

  private void event(boolean hasInfo) throws IOException {
    if (notes != null && hasInfo && records.integer(0) == RecorderNotes.EVENT) {
      if (!notes.take(records) && locate() && !notes.take(records, timeline, time, number())) {
        faults.add(records.offset(), "skipped a damaged note");
      }
      return;
    }
    Role role = roles.of(records.integer(0));
    Action action = role.action();
    if (action == Action.NOTHING || !locate()) {
      return;
    }
    long number = action == Action.SOLO ? 0 : number();
    if (hasInfo) {
      records.bytes(8, info);
    }
    boolean sound =
        notes != null && (role.takesNotes() || action != Action.SOLO && notes.stacks.hasContexts())
            ? call(role, number, hasInfo)
            : plainEvent(role, number, hasInfo);
    if (!sound) {
      faults.add(records.offset(), "a state ends before it starts, and is shown with no length");
    }
  }

  /** Returns false if the event ends a state before its start. */
  private boolean plainEvent(Role role, long number, boolean hasInfo) throws IOException {
    Action action = role.action();
    long value = action == Action.END ? StatePairs.VALUE_OF_START : number;
    if (hasInfo) {
      value = sink.withInfo(number, info, INFO_BYTES);
    } else if (notes != null) {
      byte[] text = notes.takeInfo();
      value = text.length == 0 ? value : sink.withInfo(number, text, text.length);
    }
    if (action == Action.START) {
      states.start(timeline, role.category(), number, time, value);
    } else if (action == Action.SOLO) {
      sink.event(timeline, role.category(), time, value);
    } else {
      return states.end(timeline, role.category(), number, time, value);
    }
    return true;
  }

  /** The same for the start or end of a state that may hold typed records. */
  private boolean call(Role role, long number, boolean hasInfo) throws IOException {
    ThreadStream stream = sink.stream(timeline);
    if (role.action() == Action.END) {
      notes.endCall(timeline, stream, number);
    }
    byte[] text = hasInfo ? info : notes.takeInfo();
    if (text.length > 0) {
      stream.info(text, text.length);
    }
    if (role.action() == Action.END) {
      return stream.leave(role.category(), time);
    }
    stream.enter(role.category(), time);
    stream.communicator(number);
    stream.site(notes.stacks.context(records.integer(4)));
    return true;
  }

  private void message() throws IOException {
    int peerRank = records.integer(8);
    if (peerRank < 0 || !locate()) {
      return;
    }
    int kind = records.integer(0);
    if (kind != SEND && kind != RECEIVE) {
      faults.add(records.offset(), "skipped a message that is neither a send nor a receive");
      return;
    }
    boolean send = kind == SEND;
    int own = communicator();
    if (rank != null && !members.isAnnounced(own, records.rank())) {
      // A temporary file's records are its owner's, so each says who has that rank.
      members.announce(own, records.rank(), rank.owner);
      early.release(own, records.rank());
    }
    int other = old ? own : peerCommunicator();
    int tag = records.integer(old ? 4 : 12);
    long size = size(send);
    long request = notes == null ? 0 : notes.takeRequest();
    if (notes != null && send) {
      notes.begun(timeline, request);
    }
    ThreadStream stream = sink.stream(timeline);
    long number = isRenumbered() ? number() : members.number(own, other);
    Optional<Oddity> alone = notes == null ? Optional.empty() : notes.takeAlone(send);
    if (alone.isPresent()) {
      int peer = members.worldRank(other, peerRank);
      stream.unpaired(alone.get(), time, number, peer, tag, size, request);
      return;
    }
    long when = time;
    // Where a rank has not even announced itself, no announcement is to be expected.
    if (members.isAnnounced(other, peerRank) || !members.isAnnounced(own, records.rank())) {
      give(stream, send, when, number, members.worldRank(other, peerRank), tag, size, request);
    } else {
      early.add(
          other, peerRank, peer -> give(stream, send, when, number, peer, tag, size, request));
    }
  }

  private static void give(
      ThreadStream stream,
      boolean send,
      long time,
      long communicator,
      int peer,
      int tag,
      long size,
      long request)
      throws IOException {
    if (send) {
      stream.send(time, communicator, peer, tag, size, request);
    } else {
      stream.receive(time, communicator, peer, tag, size, request);
    }
  }

  private long size(boolean send) {
    int size = records.integer(16);
    if (notes != null) {
      return notes.takeSize(size);
    }
    if (size < 0 && send) {
      faults.add(records.offset(), "a message has a negative size, and is counted as empty");
    }
    return Math.max(0, size);
  }

  /** Whether the notes give the communicators the numbers that they had before the export. */
  private boolean isRenumbered() {
    return notes != null && notes.run.hasCommunicators();
  }

  /** The trace's number for the record's communicator. */
  private long number() {
    return notes == null
        ? Integer.toUnsignedLong(communicator())
        : notes.run.number(communicator());
  }

  private String label(int communicator) {
    return notes == null ? "comm " + communicator : notes.run.label(communicator);
  }

  private int communicator() {
    return rank == null ? records.communicator() : rank.communicator();
  }

  private int peerCommunicator() {
    return rank == null ? records.integer(4) : rank.peerCommunicator();
  }

  /** Finds the record's time and timeline, or notes why it has none. */
  private boolean locate() {
    double seconds = rank == null ? records.time() : records.time() + rank.shift;
    if (!Times.isValid(seconds)) {
      faults.add(records.offset(), "skipped a record whose time is not a number or out of range");
      return false;
    }
    int process =
        rank == null ? members.worldRank(records.communicator(), records.rank()) : rank.owner;
    int thread = records.thread();
    if (process < 0 || thread < 0) {
      faults.add(records.offset(), "skipped a record with a negative rank or thread");
      return false;
    }
    time = Times.nanos(seconds);
    timeline = processes.timeline(process, thread);
    return true;
  }
}
