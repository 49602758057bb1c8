package org.rankline.trace.formats.recording.ranklog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.rankline.trace.Ending;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.run.Categories;
import org.rankline.trace.formats.recording.run.Clocks;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankHeader;
import org.rankline.trace.formats.recording.run.RankLog;
import org.rankline.trace.formats.recording.run.RankStreams;
import org.rankline.trace.formats.recording.run.World;

/** A file that begins with {@code RANKLOG2}. Its rank compared its clock with rank 0's. */
public final class Ranklog2 implements RankLog {
  private static final int FINISHED = 1;
  private static final int STOPPED = 2;

  final ByteOrder order;

  /** By their numbers in this file. The survey finds them. */
  final Map<Integer, Call> calls = new HashMap<>();

  /** By communicator, the processes that its peers' ranks stand for. */
  final Map<Integer, int[]> peers = new HashMap<>();

  private final RankHeader header;
  private final long startTime;
  private final long startOffset;
  private final double drift;

  /** An MPI function, and whether it is a wait or a test. */
  record Call(String name, boolean completes) {}

  /** Takes the first {@link RankHeader#BYTES} of the file. */
  public Ranklog2(ByteBuffer head) {
    order = RankHeader.ordered(head).order();
    int state = head.getInt(20);
    Ending.Kind ending =
        switch (state) {
          case FINISHED -> Ending.Kind.FINISHED;
          case STOPPED -> Ending.Kind.UNKNOWN;
          default -> Ending.Kind.RUNNING;
        };
    header =
        new RankHeader(
            2,
            head.getInt(12),
            head.getInt(16),
            head.getLong(64),
            RankHeader.text(head, 72),
            head.getInt(28),
            head.getLong(64),
            new Ending(ending, 0),
            state == STOPPED ? OptionalInt.of(head.getInt(24)) : OptionalInt.empty(),
            0,
            state == STOPPED);
    startTime = head.getLong(32);
    startOffset = head.getLong(40);
    long endTime = head.getLong(48);
    drift =
        startTime != 0 && endTime > startTime
            ? (double) (head.getLong(56) - startOffset) / (endTime - startTime)
            : 0;
  }

  @Override
  public RankHeader header() {
    return header;
  }

  @Override
  public void survey(FileBytes file, Rank rank, Communicators communicators, Categories categories)
      throws IOException {
    new Survey(this, rank, communicators, categories).run(new Records(file, order));
  }

  @Override
  public void replay(FileBytes file, Rank rank, RankStreams streams) throws IOException {
    new Replay(this, rank, streams).run(new Records(file, order), file.size());
  }

  /** What rank 0's clock read at a record: the offset moves evenly between its two measurements. */
  long time(Records record) throws DamageException {
    long time = record.time() + startOffset + Math.round(drift * (record.time() - startTime));
    if (time < 0 || time > Clocks.LATEST) {
      throw record.damage("a time is out of range");
    }
    return time;
  }

  /** The process that a message record names; negative for a wildcard, or one of another world. */
  int peer(Records record, World world) {
    int[] group = peers.get(record.integer(0));
    int peer = record.integer(1);
    if (group == null) {
      return world.process(peer);
    }
    return peer >= 0 && peer < group.length ? group[peer] : World.NO_PROCESS;
  }

  Call call(Records record) throws DamageException {
    Call call = calls.get(record.call());
    if (call == null) {
      throw record.damage("a call has no name");
    }
    return call;
  }
}
