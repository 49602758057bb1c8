package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Ending;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.run.Categories;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.LastCall;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankHeader;
import org.rankline.trace.formats.recording.run.RankLog;
import org.rankline.trace.formats.recording.run.RankStreams;
import org.rankline.trace.formats.recording.run.World;
import org.rankline.trace.formats.recording.symbols.Addresses;
import org.rankline.trace.mpi.MpiCalls;

/** A file that begins with {@code RANKLOG3}. */
public final class Ranklog3 implements RankLog {
  private static final List<Ending.Kind> STATES =
      List.of(
          Ending.Kind.RUNNING,
          Ending.Kind.FINISHED,
          Ending.Kind.ABORTED,
          Ending.Kind.EXITED,
          Ending.Kind.SIGNALLED);
  private static final int COPIED = 1;
  private static final int UNCOUNTED = 2;
  private static final int SEES_OFF_CORE = 4;
  private static final int BEATS = 8;
  private static final int OVERFLOWED = 16;
  private static final int SAMPLED = 32;

  private final RankHeader header;
  private final ByteOrder order;
  private final long clock;
  private final long started;
  private final long seen;
  private final long stopped;
  private final int flags;
  private final int struck;
  private @Nullable Definitions definitions;

  /** Takes the first {@link RankHeader#BYTES} of the file. */
  public Ranklog3(ByteBuffer head) {
    order = RankHeader.ordered(head).order();
    clock = head.getLong(40);
    started = Status.time(head, 48);
    seen = Status.time(head, 64);
    stopped = Status.time(head, 72);
    flags = head.getInt(84);
    struck = head.getInt(104) - 1;
    header =
        new RankHeader(
            3,
            head.getInt(12),
            head.getInt(16),
            head.getLong(32),
            RankHeader.text(head, 128),
            head.getInt(28),
            head.getLong(56),
            ending(head),
            stopped == 0 ? OptionalInt.empty() : OptionalInt.of(head.getInt(80)),
            head.getLong(88),
            (flags & UNCOUNTED) != 0);
  }

  /** A rank that left from within a signal's handler was ended by that signal. */
  private static Ending ending(ByteBuffer head) {
    int state = head.getInt(20);
    if (state < 0 || state >= STATES.size()) {
      return Ending.UNKNOWN;
    }
    int signal = head.getInt(96);
    if (signal == 0 || STATES.get(state) == Ending.Kind.FINISHED) {
      return new Ending(STATES.get(state), head.getInt(24));
    }
    boolean overflowed = (head.getInt(84) & OVERFLOWED) != 0;
    Ending.Origin origin =
        switch (head.getInt(100)) {
          case 1, 2 -> overflowed ? Ending.Origin.STACK_OVERFLOW : Ending.Origin.OWN;
          case 3, 4 -> Ending.Origin.OUTSIDE;
          default -> Ending.Origin.UNKNOWN;
        };
    return new Ending(Ending.Kind.SIGNALLED, signal, origin, OptionalLong.empty());
  }

  static String name(int call) {
    return MpiCalls.nameOfCode(call).orElseGet(() -> "MPI call " + call);
  }

  @Override
  public RankHeader header() {
    return header;
  }

  private boolean isFinished() {
    return header.ending().kind() == Ending.Kind.FINISHED;
  }

  private Blocks blocks(FileBytes file) throws IOException {
    return new Blocks(file, order, !isFinished());
  }

  @Override
  public void survey(FileBytes file, Rank rank, Communicators communicators, Categories categories)
      throws IOException {
    rank.clock.id = OptionalLong.of(clock);
    rank.clock.started = started;
    rank.lags = (flags & COPIED) != 0 && header.ending().kind() == Ending.Kind.RUNNING;
    rank.seesOffCore = (flags & SEES_OFF_CORE) != 0;
    rank.sampled = (flags & SAMPLED) != 0;
    rank.beats = (flags & BEATS) != 0;
    rank.communicators.put(0, communicators.of(rank.world));
    definitions = new Definitions(rank);
    Blocks blocks = blocks(file);
    if (!isFinished()) {
      blocks.threads.forEach((thread, own) -> noteLastCall(rank, thread, own.status));
    }
    definitions.read(blocks.definitions, communicators, categories);
  }

  private static void noteLastCall(Rank rank, int thread, Status status) {
    boolean pending = status.waits().stream().anyMatch(wait -> wait.request() != 0);
    List<String> awaited =
        status.waits().stream()
            .map(wait -> words(wait, rank.world))
            .filter(words -> !words.isEmpty())
            .toList();
    String list = LastCall.list(awaited, pending);
    if (status.call() != 0) {
      String collective =
          status.waits().stream()
              .filter(wait -> wait.kind() == Records.COLLECTING && wait.request() == 0)
              .map(wait -> LastCall.collective(rank.world.process(wait.peer()), wait.bytes()))
              .findFirst()
              .orElse("");
      rank.lastCalls.add(new LastCall(thread, name(status.call()), list, collective, false));
    } else if (status.run().isPresent()) {
      rank.lastCalls.add(
          new LastCall(thread, name(status.run().get().calls().get(0).call()), list, "", true));
    }
  }

  /** Empty where the name of the call says as much. */
  private static String words(Status.Wait wait, World world) {
    boolean send = wait.kind() == Records.SENDING;
    if (wait.kind() >= Records.NEEDING) {
      return "";
    } else if (wait.kind() == Records.COLLECTING || wait.kind() == Records.ACCESSING) {
      String what =
          wait.kind() == Records.COLLECTING ? "a collective" : "an access to memory or a file";
      return wait.request() == 0 ? "" : what;
    } else if (wait.peer() < Records.ANY) {
      return (send ? "send to" : "receive from") + " a rank of another world";
    } else if (send && wait.peer() == Records.ANY) {
      return "send to a rank that does not exist";
    }
    return LastCall.transfer(send, world.process(wait.peer()), wait.tag());
  }

  @Override
  public void findAddresses(FileBytes file, Addresses addresses) throws IOException {
    Contexts.findAddresses(blocks(file).definitions, addresses);
  }

  @Override
  public void completeSurvey(Communicators communicators) {
    if (definitions != null) {
      definitions.complete(communicators);
    }
  }

  @Override
  public void findMeetings(FileBytes file, Rank rank) throws IOException {
    Blocks blocks = blocks(file);
    Blocks.OfThread first = blocks.threads.get(0);
    if (first != null) {
      Meetings.find(new Records(first.pieces), blocks.threads.size() == 1, rank.clock.meetings);
    }
  }

  @Override
  public void replay(FileBytes file, Rank rank, RankStreams streams) throws IOException {
    Blocks blocks = blocks(file);
    streams.reach(rank.clock.inTrace(seen));
    Replay replay =
        new Replay(rank, Objects.requireNonNull(definitions), streams, blocks, stopped, seen);
    replay.run(file.size());
    if (!isFinished() && streams.isWanted()) {
      Ending.Origin origin = header.ending().origin();
      boolean own = origin == Ending.Origin.OWN || origin == Ending.Origin.STACK_OVERFLOW;
      replay.giveLastStacks(own ? struck : -1);
    }
    DamageException damage = blocks.damage().or(replay::damage).orElse(null);
    if (damage != null) {
      throw damage;
    } else if (blocks.threads.isEmpty() && isFinished()) {
      throw new DamageException(file.size(), "the file is cut off");
    }
  }
}
