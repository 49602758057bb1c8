package org.rankline.trace.index.match;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.LongStream;
import org.rankline.core.PrivateFiles;
import org.rankline.core.Progress;

/**
 * Message ends on disk, in the order of their posting. An end's place is taken when it is posted
 * and filled in when it completes. The log is cut into stretches that have no process in common.
 */
final class EndLog implements Closeable {
  private static final int END_BYTES = 6 * Long.BYTES;
  private static final int BUFFERED = 1 << 13;

  /** Shared out among the stretches in a replay, so that few ends wait for their partners. */
  private static final int ENDS_IN_A_ROUND = 1 << 18;

  private static final int LEAST_TURN = 16;
  private static final int LONGEST_TURN = 1024;
  private static final int KIND_SHIFT = 56;
  private static final MessageEnd.Kind[] KINDS = MessageEnd.Kind.values();

  /** Takes ends, and may change them. */
  interface Taker {
    void take(MessageEnd end) throws IOException;
  }

  /** What a replay has left of a stretch. */
  private final class Stretch {
    long from;
    long to;
    long time = Long.MIN_VALUE;

    void give(ByteBuffer turn, MessageEnd end, Taker taker) throws IOException {
      int count = (int) Math.min(to - from, turn.capacity() / END_BYTES);
      turn.clear().limit(count * END_BYTES);
      while (turn.hasRemaining()) {
        if (channel.read(turn, from * END_BYTES + turn.position()) < 0) {
          throw new IOException(file + ": the file is shorter than what was written to it");
        }
      }
      from += count;
      for (int at = 0; at < turn.limit(); at += END_BYTES) {
        decode(turn, at, end);
        time = Math.max(time, end.time);
        if (end.kind != MessageEnd.Kind.NONE) {
          taker.take(end);
        }
      }
    }
  }

  private final Path file;
  private final FileChannel channel;
  private final ByteBuffer buffer = direct(BUFFERED);
  private final ByteBuffer single = direct(1);
  private final LongStream.Builder cuts = LongStream.builder();
  private long[] stretchEnds = {};
  private long written;
  private long size;

  EndLog(Path folder) throws IOException {
    file = WorkFiles.next(folder);
    channel =
        PrivateFiles.create(file, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE);
  }

  private static ByteBuffer direct(int ends) {
    return ByteBuffer.allocateDirect(ends * END_BYTES).order(ByteOrder.nativeOrder());
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Appends the end, and returns its place. */
  long append(MessageEnd end) throws IOException {
    if (size - written == BUFFERED) {
      flush();
    }
    encode(end, buffer, (int) (size - written) * END_BYTES);
    return size++;
  }

  /** Puts the end in the place of another. */
  void replace(long place, MessageEnd end) throws IOException {
    if (place >= written) {
      encode(end, buffer, (int) (place - written) * END_BYTES);
    } else {
      encode(end, single.clear(), 0);
      write(single, place);
    }
  }

  /** Ends a stretch. */
  void cut() {
    cuts.add(size);
  }

  /** Ends the writing. */
  void finish() throws IOException {
    flush();
    stretchEnds = cuts.add(size).build().toArray();
  }

  /** Gives all ends of these logs. The stretch that is furthest behind takes the next turn. */
  static void replay(List<EndLog> logs, Progress progress, Taker taker) throws IOException {
    PriorityQueue<Stretch> queue = new PriorityQueue<>(Comparator.comparingLong(each -> each.time));
    logs.forEach(log -> log.addStretches(queue));
    int share = ENDS_IN_A_ROUND / Math.max(1, queue.size());
    ByteBuffer turn = direct(Math.max(LEAST_TURN, Math.min(LONGEST_TURN, share)));
    MessageEnd end = new MessageEnd();
    for (Stretch next = queue.poll(); next != null; next = queue.poll()) {
      progress.checkCancelled();
      next.give(turn, end, taker);
      if (next.from < next.to) {
        queue.add(next);
      }
    }
  }

  private void addStretches(Collection<Stretch> stretches) {
    long from = 0;
    for (long to : stretchEnds) {
      if (to > from) {
        Stretch stretch = new Stretch();
        stretch.from = from;
        stretch.to = to;
        stretches.add(stretch);
      }
      from = to;
    }
  }

  private void flush() throws IOException {
    write(buffer.limit((int) (size - written) * END_BYTES), written);
    buffer.clear();
    written = size;
  }

  private void write(ByteBuffer bytes, long place) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes, place * END_BYTES + bytes.position());
    }
  }

  private static void encode(MessageEnd end, ByteBuffer out, int at) {
    out.putLong(at, (long) end.kind.ordinal() << KIND_SHIFT | end.communicator);
    out.putLong(at + 8, end.time).putLong(at + 16, end.bytes).putLong(at + 24, end.request);
    out.putInt(at + 32, end.process).putInt(at + 36, end.timeline);
    out.putInt(at + 40, end.peer).putInt(at + 44, end.tag);
  }

  private static void decode(ByteBuffer in, int at, MessageEnd end) {
    end.kind = KINDS[(int) (in.getLong(at) >>> KIND_SHIFT)];
    end.communicator = in.getLong(at) & (1L << KIND_SHIFT) - 1;
    end.time = in.getLong(at + 8);
    end.bytes = in.getLong(at + 16);
    end.request = in.getLong(at + 24);
    end.on(in.getInt(at + 32), in.getInt(at + 36));
    end.peer = in.getInt(at + 40);
    end.tag = in.getInt(at + 44);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
