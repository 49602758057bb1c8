package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.rankline.trace.Capability;
import org.rankline.trace.Oddity;
import org.rankline.trace.Track;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Turns the {@link RecorderNotes} of a file into the typed records that they stand for. */
final class Notes {
  private static final byte[] NO_INFO = {};

  final RunNotes run;
  final StackNotes stacks;

  private final TraceSink sink;
  private final Roles roles;

  /** At first those of a file that does not say. */
  private final Set<Capability> capabilities =
      EnumSet.of(
          Capability.COMMUNICATORS,
          Capability.MESSAGE_SIZES,
          Capability.MESSAGE_TAGS,
          Capability.ROOTS,
          Capability.REQUESTS,
          Capability.ALL_REQUESTS,
          Capability.POSTING_ORDER,
          Capability.POLLS);

  private final PackedNotes packed = new PackedNotes();
  private final NoteText text = new NoteText();
  private final byte[] piece = new byte[RecorderNotes.TEXT_BYTES];

  /** The count, total, shortest and longest of the calls whose exclusive time comes next. */
  private final long[] totals = new long[4];

  /** By timeline, the requests of its current call that are known without its words. */
  private final Map<Integer, Set<Long>> begun = new HashMap<>();

  // Of the next message or collective.
  private long request;
  private long bytes = -1;
  private boolean alone;
  private boolean inGap;

  // Of the collective that the next event ends, if its size is not negative.
  private int root;
  private long collectiveBytes = -1;

  Notes(TraceSink sink, Roles roles) {
    this.sink = sink;
    this.roles = roles;
    run = new RunNotes(sink, roles);
    stacks = new StackNotes(sink);
  }

  /** Takes the name of a constant. */
  void constant(String name) {
    capabilities.removeIf(capability -> name.equals(RecorderNotes.LACKS + capability.name()));
    Arrays.stream(Capability.values())
        .filter(capability -> name.equals(RecorderNotes.HAS + capability.name()))
        .forEach(capabilities::add);
  }

  void declareCapabilities() {
    capabilities.forEach(sink::declare);
  }

  /** Takes a note, unless it is one that needs its thread; then returns false. */
  boolean take(Records record) {
    switch (record.integer(8)) {
      case RecorderNotes.TRANSFER -> {
        request = Integer.toUnsignedLong(record.integer(12));
        bytes = wide(record, 16);
      }
      case RecorderNotes.TEXT -> {
        record.bytes(12, piece);
        text.append(piece);
      }
      case RecorderNotes.ALONE -> {
        alone = true;
        inGap = record.integer(12) == 1;
      }
      case RecorderNotes.MORE -> packed.append(record);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Takes any other note, and returns false if it is damaged. */
  boolean take(Records record, int timeline, long time, long communicator) throws IOException {
    int kind = record.integer(8);
    if (kind < RecorderNotes.MORE) {
      takeFixed(record, timeline, time, communicator);
      return true;
    }
    packed.append(record);
    if (kind >= RecorderNotes.NAMES) {
      return packed.take(in -> stacks.take(kind, in, timeline));
    } else if (kind != RecorderNotes.RECORDS) {
      return packed.take(in -> run.take(kind, in));
    }
    ThreadStream stream = sink.stream(timeline);
    if (collectiveBytes >= 0) {
      endCollective(stream, communicator, 0);
    }
    return packed.take(
        in -> CallNotes.give(new CallRecords(in), stream, time, posted -> begun(timeline, posted)));
  }

  private void takeFixed(Records record, int timeline, long time, long communicator)
      throws IOException {
    ThreadStream stream = sink.stream(timeline);
    switch (record.integer(8)) {
      case RecorderNotes.GAP -> gap(record.integer(12), stream, time);
      case RecorderNotes.POST -> {
        long posted = Integer.toUnsignedLong(record.integer(12));
        if (!begun.getOrDefault(timeline, Set.of()).contains(posted)) {
          stream.post(posted);
        }
      }
      case RecorderNotes.TRACK -> track(record, timeline);
      case RecorderNotes.TOTALS -> totals(record, stream);
      case RecorderNotes.SKIPPED -> stream.skipCollectives(communicator, amount(record, 12));
      default -> {
        // No release has written such a note.
      }
    }
  }

  private static void gap(int change, ThreadStream stream, long time) throws IOException {
    if (change == RecorderNotes.PAUSE) {
      stream.pause(time);
    } else if (change == RecorderNotes.RESUME) {
      stream.resume(time);
    } else if (change == RecorderNotes.STOP) {
      stream.stop(time);
    }
  }

  private void track(Records record, int timeline) {
    boolean counter = record.integer(12) == RecorderNotes.COUNTER;
    String name = record.text(16, RecorderNotes.TRACK_NAME_BYTES);
    sink.describe(
        timeline, new Track(name, "", counter ? Track.Kind.COUNTER : Track.Kind.GPU_STREAM, ""));
  }

  private void totals(Records record, ThreadStream stream) throws IOException {
    int part = record.integer(16);
    if (part == 0 || part == 1) {
      totals[2 * part] = amount(record, 20);
      totals[2 * part + 1] = amount(record, 28);
    } else if (part == 2) {
      Roles.Role role = roles.of(record.integer(12));
      if (role.action() == Roles.Action.START) {
        stream.totals(
            role.category(), totals[0], totals[1], amount(record, 20), totals[2], totals[3]);
      }
      Arrays.fill(totals, 0);
    }
  }

  private static long wide(Records record, int at) {
    return Keys.of(record.integer(at), record.integer(at + Integer.BYTES));
  }

  private static long amount(Records record, int at) {
    return Math.max(0, Math.min(Limits.TIME, wide(record, at)));
  }

  void collective(Records record) {
    root = Math.max(ThreadStream.NO_PEER, record.integer(4));
    collectiveBytes = takeSize(record.integer(8));
  }

  /**
   * Whether that collective has a request of its own, as each of those that one call starts has.
   */
  boolean hasRequest() {
    return request != 0;
  }

  /** The size of the message or collective whose record gives this one. */
  long takeSize(int recorded) {
    long size = bytes < 0 ? Math.max(0, recorded) : Math.min(bytes, TraceSink.MAX_NUMBER);
    bytes = -1;
    return size;
  }

  /** The request of the message whose record this is. */
  long takeRequest() {
    long taken = request;
    request = 0;
    return taken;
  }

  /** What that message is, if it has no partner. */
  Optional<Oddity> takeAlone(boolean send) {
    Optional<Oddity> kind = alone ? Optional.of(Oddity.ofMessage(send, inGap)) : Optional.empty();
    alone = false;
    return kind;
  }

  /** Notes that the timeline's current call began this send or receive. */
  void begun(int timeline, long number) {
    if (number != 0) {
      begun.computeIfAbsent(timeline, key -> new HashSet<>(2)).add(number);
    }
  }

  /**
   * Gives the stream what the notes say of the call that ends now. A request that it began, and
   * that is neither a send nor its collective, is a receive: this is how posting order is known.
   */
  void endCall(int timeline, ThreadStream stream, long communicator) throws IOException {
    Set<Long> known = Objects.requireNonNullElse(begun.remove(timeline), Set.of());
    text.takeNumbers(
        "request=",
        number -> {
          if (collectiveBytes >= 0) {
            endCollective(stream, communicator, number);
          } else if (number != 0 && !known.contains(number)) {
            stream.post(number);
          }
        });
    if (collectiveBytes >= 0) {
      endCollective(stream, communicator, 0);
    }
    text.takeNumbers("completed=", stream::complete);
    text.takeNumbers("polls=", stream::polls);
  }

  /** Gives the stream the collective that was last noted. */
  void endCollective(ThreadStream stream, long communicator, long number) {
    stream.collective(communicator, root, collectiveBytes, number);
    collectiveBytes = -1;
  }

  /** What the notes have left for this event, as info; empty if nothing. */
  byte[] takeInfo() {
    if (collectiveBytes >= 0) {
      text.prepend((root < 0 ? "" : "root=" + root + " ") + "bytes=" + collectiveBytes);
      collectiveBytes = -1;
    }
    return text.isEmpty() ? NO_INFO : text.take();
  }
}
