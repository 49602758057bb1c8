package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.RankHeader;

/** The blocks of a file, by thread. */
final class Blocks {
  static final int HEAD_BYTES = 24;

  private static final int DEFINITIONS = -1;
  private static final int RECORDS = 1;
  private static final int STATUS = 2;
  private static final int TOTALS = 3;
  private static final int WAITS = 4;
  private static final int STACKS = 5;

  /** What a thread has written. */
  static final class OfThread {
    final Pieces pieces;
    final List<Total> totals = new ArrayList<>();
    Status status = Status.NONE;
    private ByteBuffer furtherWaits = ByteBuffer.allocate(0);

    private OfThread(Pieces pieces) {
      this.pieces = pieces;
    }
  }

  final Pieces definitions;
  final SortedMap<Integer, OfThread> threads = new TreeMap<>();
  final SortedMap<Integer, LastStack> lastStacks = new TreeMap<>();

  private final FileBytes file;
  private final ByteOrder order;
  private @Nullable DamageException damage;

  /**
   * @param unfinished whether the rank may still write, or was killed as it appended a block
   */
  Blocks(FileBytes file, ByteOrder order, boolean unfinished) throws IOException {
    this.file = file;
    this.order = order;
    definitions = new Pieces(file, order);
    ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES).order(order);
    for (long offset = RankHeader.BYTES; offset < file.size(); ) {
      boolean whole = file.read(offset, head.array(), HEAD_BYTES) == HEAD_BYTES;
      int length = head.getInt(8);
      int used = head.getInt(12);
      if (!whole || head.getInt(0) == 0 || length > file.size() - offset - HEAD_BYTES) {
        damage = unfinished ? null : new DamageException(offset, "the file is cut off or damaged");
        break;
      } else if (used < 0 || used > length || head.getInt(4) < DEFINITIONS) {
        damage = new DamageException(offset, "a block is damaged");
        break;
      }
      take(head, offset + HEAD_BYTES, length, used);
      offset += HEAD_BYTES + (long) length;
    }
    for (OfThread thread : threads.values()) {
      thread.pieces.settle(unfinished);
      thread.status = thread.status.with(thread.furtherWaits);
    }
    definitions.settle(unfinished);
  }

  private void take(ByteBuffer head, long body, int length, int used) throws IOException {
    int type = head.getInt(0);
    int number = head.getInt(4);
    if (type == RECORDS) {
      (number == DEFINITIONS ? definitions : thread(number).pieces)
          .add(body, head.getLong(16), used);
    } else if (type == STATUS && number != DEFINITIONS && length >= Status.LEAST_BYTES) {
      thread(number).status =
          Status.of(file.read(body, Math.min(length, Status.BYTES)).order(order));
    } else if (type == WAITS && number != DEFINITIONS) {
      thread(number).furtherWaits =
          file.read(body, Math.min(used, Status.FURTHER_BYTES)).order(order);
    } else if (type == STACKS) {
      lastStacks(file.read(body, used).order(order));
    } else if (type == TOTALS && number != DEFINITIONS) {
      ByteBuffer totals = file.read(body, used).order(order);
      thread(number).totals.addAll(Total.list(totals, 0, used / Total.BYTES));
    }
  }

  private void lastStacks(ByteBuffer block) {
    for (int at = 0; at + LastStack.BYTES <= block.limit(); at += LastStack.BYTES) {
      if (block.getInt(at) >= 0 && block.getInt(at + 4) != 0) {
        lastStacks.put(
            block.getInt(at), new LastStack(block.getInt(at + 4), Status.time(block, at + 8)));
      }
    }
  }

  private OfThread thread(int number) {
    return threads.computeIfAbsent(number, n -> new OfThread(new Pieces(file, order)));
  }

  /** What ended the blocks before the file's end. */
  Optional<DamageException> damage() {
    return Optional.ofNullable(damage);
  }
}
