package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.rankline.trace.export.clog2.Blocks.Member;
import org.rankline.trace.export.records.Call;
import org.rankline.trace.export.records.CallRecord;
import org.rankline.trace.export.records.Communicators.Comm;
import org.rankline.trace.export.records.MessageEnd;
import org.rankline.trace.export.records.RecordWriter;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.mpi.MpiCall;

/** Turns the records of one thread into CLOG2's. */
final class ThreadWriter implements RecordWriter {
  private static final byte[] NO_INFO = {};

  private final Clog2Export export;
  private final Blocks out;
  private final int process;
  private final int thread;
  private final Member inWorld;
  private final PackedBytes note = new PackedBytes();

  /** The requests of the open call's sends. One that was cancelled, or left out, is not here. */
  private Set<Long> sent = new HashSet<>();

  ThreadWriter(Clog2Export export, Timeline timeline) {
    this.export = export;
    out = export.out;
    process = timeline.process();
    thread = timeline.thread();
    inWorld = new Member(0, process);
  }

  @Override
  public void at(long time) {
    out.at(time - export.origin);
    out.on(thread);
  }

  @Override
  public void enter(Call call) throws IOException {
    int event = Legend.event(call.category());
    Member member = member(call.communicator());
    out.from(call.site());
    if (call.end() == Call.NEVER) {
      export.legend.write(out, member, call.category(), event, call.info(), "");
    } else {
      out.event(member, event, NO_INFO);
    }
    for (CallRecord record : call.records()) {
      if (goesAtEnter(call, record)) {
        pack(record);
      }
    }
    writeNote(member);
    if (exchanges(call)) {
      for (CallRecord record : call.records()) {
        if (record.posts()) {
          post(record.request());
        }
      }
    }
  }

  /** Whether nothing else would hold all of the record. */
  private static boolean goesAtEnter(Call call, CallRecord record) {
    return switch (record.type()) {
      case SEND, RECEIVE, COMPLETE -> false;
      case POST -> record.communicator() != CallRecords.UNKNOWN;
      case POLLS -> record.detail() == 1;
      case COLLECTIVE -> call.end() == Call.NEVER && record.isCollective() && record.bytes() >= 0;
      case SOURCES, MADE_BY -> call.end() == Call.NEVER;
      default -> true;
    };
  }

  /** Requests have 32 bits, as in the other notes. */
  private void pack(CallRecord record) {
    CallRecords.write(
        note,
        record.type(),
        record.communicator(),
        record.peer(),
        record.detail(),
        record.bytes(),
        Integer.toUnsignedLong((int) record.request()));
  }

  private void writeNote(Member member) throws IOException {
    out.packed(member, RecorderNotes.RECORDS, note);
    note.clear();
  }

  @Override
  public void leave(Call call, List<Call> inside) throws IOException {
    Member member = member(call.communicator());
    writeCollectives(call);
    export.legend.write(
        out, member, call.category(), Legend.event(call.category()) + 1, call.info(), words(call));
    if (!sent.isEmpty()) {
      sent = new HashSet<>();
    }
  }

  private void writeCollectives(Call call) throws IOException {
    Member member = inWorld;
    for (CallRecord record : call.records()) {
      if (record.type() == CallRecords.Type.SOURCES || record.type() == CallRecords.Type.MADE_BY) {
        pack(record);
      } else if (record.isCollective()
          && (record.bytes() != CallRecords.UNKNOWN || record.detail() > 0)) {
        writeNote(member);
        member = member(record.communicator());
        if (record.detail() > 0) {
          out.note(member, RecorderNotes.SKIPPED).putLong(record.detail());
        }
        out.collective(
            member,
            Legend.event(call.category()),
            record.peer(),
            record.bytes(),
            isPlain(call) ? 0 : record.request());
      }
    }
    writeNote(member);
  }

  /** Words cannot tell a receive from a send with the same request, as in MPI_Isendrecv. */
  private static boolean exchanges(Call call) {
    return call.mpi() != null && call.mpi().role() == MpiCall.Role.EXCHANGE;
  }

  /** Whether the call begins nothing but one collective, on its own communicator. */
  private static boolean isPlain(Call call) {
    return call.records().size() == 1
        && call.records().get(0).communicator() == call.communicator();
  }

  /** A reader takes a request that is neither a send's nor a collective's for a posted receive. */
  private String words(Call call) {
    if (call.records().isEmpty()) {
      return "";
    }
    StringJoiner begun = new StringJoiner(",", " request=", "").setEmptyValue("");
    StringJoiner completed = new StringJoiner(",", " completed=", "").setEmptyValue("");
    boolean exchanges = exchanges(call);
    long polls = 0;
    for (CallRecord record : call.records()) {
      long request = record.request();
      if (record.type() == CallRecords.Type.POLLS) {
        polls += record.detail();
      } else if (record.type() == CallRecords.Type.COMPLETE) {
        completed.add(Integer.toUnsignedString((int) request));
      } else if (record.posts() && !exchanges
          || request != 0 && record.isCollective() && isPlain(call)
          || record.type() == CallRecords.Type.SEND && sent.remove(request)) {
        begun.add(Integer.toUnsignedString((int) request));
      }
    }
    return (begun.toString() + completed + (polls > 1 ? " polls=" + polls : "")).strip();
  }

  @Override
  public void strayEnd(int category, long communicator) throws IOException {
    out.event(member(communicator), Legend.event(category) + 1, NO_INFO);
  }

  @Override
  public void event(int category, byte[] info) throws IOException {
    export.legend.write(out, inWorld, category, Legend.event(category), info, "");
  }

  @Override
  public void message(MessageEnd end) throws IOException {
    Comm comm = export.communicators.of(end, process);
    Member member = export.members.of(comm, process);
    Member peer = export.members.of(comm, end.peer());
    if (end.alone()) {
      out.note(member, RecorderNotes.ALONE).putInt(end.inGap() ? 1 : 0);
    }
    out.message(member, end.send(), peer, end.tag(), end.bytes(), end.request());
    if (end.send() && end.request() != 0) {
      sent.add(end.request());
    }
  }

  @Override
  public void post(long request) throws IOException {
    out.note(inWorld, RecorderNotes.POST).putInt((int) request);
  }

  @Override
  public void beginGap(Gap gap) throws IOException {
    out.note(inWorld, RecorderNotes.GAP)
        .putInt(gap.stopped() ? RecorderNotes.STOP : RecorderNotes.PAUSE);
  }

  @Override
  public void endGap() throws IOException {
    out.note(inWorld, RecorderNotes.GAP).putInt(RecorderNotes.RESUME);
  }

  private Member member(long communicator) throws IOException {
    return export.members.of(export.communicators.get(communicator), process);
  }
}
