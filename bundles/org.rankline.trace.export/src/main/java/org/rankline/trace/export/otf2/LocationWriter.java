package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.export.otf2.OpenRequests.Completion;
import org.rankline.trace.export.records.Call;
import org.rankline.trace.export.records.CallRecord;
import org.rankline.trace.export.records.Communicators;
import org.rankline.trace.export.records.Communicators.Comm;
import org.rankline.trace.export.records.MessageEnd;
import org.rankline.trace.export.records.RecordWriter;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.formats.otf2.EventType;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Gap;
import org.rankline.trace.mpi.MpiCall;

/** Turns the records of one thread into OTF2's events. A region's id is its category. */
final class LocationWriter implements RecordWriter {
  private static final Completion OF_SEND = new Completion(EventType.ISEND_COMPLETE);
  private static final Completion OF_RECEIVE = new Completion(EventType.IRECV);

  /** Added to a send's request if a receive has the same, as in MPI_Isendrecv. */
  private static final long SEND_OF_EXCHANGE = 1L << 41;

  private final Otf2Export export;
  private final Communicators communicators;
  private final int process;
  private final OpenRequests requests;
  private final OneSidedWriter oneSided;
  private final EventFile out;
  private final MeasurementWriter measurements;

  /** The threads of a process share {@code requests} and {@code oneSided}. */
  LocationWriter(
      Otf2Export export,
      int process,
      OpenRequests requests,
      OneSidedWriter oneSided,
      EventFile out,
      MeasurementWriter measurements) {
    this.measurements = measurements;
    this.export = export;
    this.process = process;
    this.requests = requests;
    this.oneSided = oneSided;
    this.out = out;
    communicators = export.communicators;
  }

  @Override
  public void at(long time) throws IOException {
    measurements.writeUntil(time);
    out.at(time - export.origin);
  }

  @Override
  public void enter(Call call) throws IOException {
    if (call.communicator() != 0) {
      out.attribute(Attribute.COMMUNICATOR, communicators.get(call.communicator()).id());
    }
    if (call.site() != 0) {
      site(call.site());
    }
    region(EventType.ENTER, call.category());
    export.noteInfo(call.category(), call.info());
    for (CallRecord record : call.records()) {
      if (record.posts()) {
        if (record.type() == CallRecords.Type.PROBED) {
          probed(record);
        }
        post(record.request());
      } else if (record.isCollective() && record.request() == 0) {
        out.write(EventType.COLLECTIVE_BEGIN, out.fields());
      } else if (record.isCollective()) {
        Fields fields = collective(new Fields(), call, record);
        requests.begin(
            record.request(),
            new Completion(EventType.COLLECTIVE_COMPLETE, fields, record.detail()));
        sources(call, record);
        out.write(EventType.COLLECTIVE_REQUEST, out.fields().number(record.request()));
      }
    }
    oneSided.enter(call, out);
  }

  private void site(int context) {
    Contexts contexts = export.excerpt.contexts();
    out.attribute(Attribute.SITE, context - 1);
    if (!contexts.frame(context).source().file().isEmpty()) {
      out.attribute(Attribute.SOURCE_CODE_LOCATION, contexts.frameNumber(context));
    }
  }

  /** Regions must nest, so those inside are left before it and entered again. */
  @Override
  public void leave(Call call, List<Call> inside) throws IOException {
    for (int at = inside.size() - 1; at >= 0; at--) {
      out.attribute(Attribute.PIECE, 1);
      region(EventType.LEAVE, inside.get(at).category());
    }
    long polls = 0;
    CallRecord found = null;
    for (CallRecord record : call.records()) {
      switch (record.type()) {
        case COMPLETE, CANCEL -> end(record);
        case COLLECTIVE -> endBlocking(call, record);
        case POLLS -> polls += record.detail();
        case PROBED -> found = record.request() == 0 ? record : found;
        default -> {
          // It was written at its own time, or at the call's start.
        }
      }
    }
    oneSided.leave(call, out);
    if (polls > 0) {
      out.attribute(Attribute.POLLS, polls);
    }
    call.records().forEach(this::times);
    if (found != null) {
      probed(found);
    }
    region(EventType.LEAVE, call.category());
    for (Call later : inside) {
      out.attribute(Attribute.PIECE, 1);
      region(EventType.ENTER, later.category());
    }
  }

  private void times(CallRecord record) {
    if (record.type() == CallRecords.Type.BETWEEN_POLLS) {
      out.attribute(Attribute.IDLE_BETWEEN_POLLS, record.detail());
      out.attribute(Attribute.WORK_BETWEEN_POLLS, record.bytes());
      out.attribute(Attribute.UNTOLD_BETWEEN_POLLS, record.communicator());
    } else if (record.type() == CallRecords.Type.OFF_CORE) {
      out.attribute(Attribute.OFF_CORE_INSIDE, record.detail());
      out.attribute(Attribute.OFF_CORE_BEFORE, record.bytes());
    }
  }

  /** Names the group that the records after this collective's own list, if there are any. */
  private void sources(Call call, CallRecord collective) {
    List<CallRecord> runs =
        call.records().stream()
            .dropWhile(record -> !record.equals(collective))
            .skip(1)
            .takeWhile(record -> record.type() == CallRecords.Type.SOURCES)
            .toList();
    if (!runs.isEmpty()) {
      int[] processes =
          runs.stream()
              .flatMapToInt(
                  run ->
                      IntStream.range(0, (int) run.detail())
                          .map(i -> run.peer() + i * (int) run.bytes()))
              .toArray();
      export.sources(processes).ifPresent(id -> out.attribute(Attribute.SOURCES, id));
    }
  }

  private void probed(CallRecord record) {
    out.attribute(Attribute.PROBED_COMMUNICATOR, communicators.get(record.communicator()).id());
    out.attribute(Attribute.PROBED_SENDER, record.peer());
    out.attribute(Attribute.PROBED_TAG, record.detail());
    out.attribute(Attribute.PROBED_BYTES, Math.max(0, record.bytes()));
  }

  private void end(CallRecord record) throws IOException {
    boolean ofExchange = requests.isOpen(record.request() + SEND_OF_EXCHANGE);
    long request = record.request() + (ofExchange ? SEND_OF_EXCHANGE : 0);
    Completion completion = requests.end(request);
    if (completion == null) {
      return;
    }
    Fields fields = completion.fields();
    if (fields != null) {
      skipped(completion.skippedCollectives());
      out.write(completion.type(), fields.number(request));
    } else {
      boolean completes = record.type() == CallRecords.Type.COMPLETE && completion == OF_SEND;
      out.write(
          completes ? EventType.ISEND_COMPLETE : EventType.REQUEST_CANCELLED,
          out.fields().number(request));
    }
  }

  private void endBlocking(Call call, CallRecord record) throws IOException {
    if (record.isCollective() && record.request() == 0) {
      skipped(record.detail());
      sources(call, record);
      out.write(EventType.COLLECTIVE_END, collective(out.fields(), call, record));
    }
  }

  private void skipped(long collectives) {
    if (collectives > 0) {
      out.attribute(Attribute.SKIPPED_COLLECTIVES, collectives);
    }
  }

  /**
   * A trace has one size for a collective, the rank's share, so the role says which way it went.
   */
  private Fields collective(Fields fields, Call call, CallRecord record) {
    Comm comm = communicators.get(record.communicator());
    boolean isRoot = record.peer() == process;
    int root = comm.peers(process).rank(record.peer());
    if (comm.isInter() && root < 0 && record.peer() >= 0) {
      root = isRoot ? Codes.ROOT_SELF : Codes.ROOT_THIS_GROUP;
    }
    MpiCall.Role role = call.mpi() == null ? MpiCall.Role.ALL_TO_ALL : call.mpi().role();
    long bytes = Math.max(0, record.bytes());
    long sent = role != MpiCall.Role.ONE_TO_ALL || isRoot ? bytes : 0;
    long received = role != MpiCall.Role.ALL_TO_ONE || isRoot ? bytes : 0;
    return fields
        .octet(export.operation(call.category()))
        .id(comm.id())
        .id(root)
        .number(sent)
        .number(received);
  }

  @Override
  public void strayEnd(int category, long communicator) {
    export.noteStrayEnd();
  }

  @Override
  public void event(int category, byte[] info) throws IOException {
    region(EventType.ENTER, category);
    region(EventType.LEAVE, category);
    export.noteInfo(category, info);
  }

  /** An end without a partner goes where it cannot take another's. */
  @Override
  public void message(MessageEnd end) throws IOException {
    Comm comm = end.alone() ? communicators.unmatched(end.send()) : communicators.of(end, process);
    long request = end.request();
    if (request != 0 && end.send()) {
      request += requests.isOpen(request) ? SEND_OF_EXCHANGE : 0;
      requests.begin(request, OF_SEND);
    } else if (request != 0) {
      post(request);
      requests.end(request);
    }
    Fields fields =
        out.fields()
            .id(comm.peers(process).rank(end.peer()))
            .id(comm.id())
            .id(end.tag())
            .number(end.bytes());
    if (request == 0) {
      out.write(end.send() ? EventType.SEND : EventType.RECV, fields);
    } else {
      out.write(end.send() ? EventType.ISEND : EventType.IRECV, fields.number(request));
    }
  }

  @Override
  public void post(long request) throws IOException {
    if (requests.begin(request, OF_RECEIVE)) {
      out.write(EventType.IRECV_REQUEST, out.fields().number(request));
    }
  }

  @Override
  public void beginGap(Gap gap) throws IOException {
    if (gap.stopped()) {
      out.attribute(Attribute.STOPPED, 1);
    }
    out.write(EventType.MEASUREMENT, out.fields().octet(Codes.MEASUREMENT_OFF));
  }

  @Override
  public void endGap() throws IOException {
    out.write(EventType.MEASUREMENT, out.fields().octet(Codes.MEASUREMENT_ON));
  }

  private void region(int type, int category) throws IOException {
    out.write(type, out.fields().id(category));
  }
}
