package org.rankline.trace.formats.recording;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankline.trace.mpi.MpiCalls;

/** A file of version 3 made to order from {@code log.h}, for what no run on one host gives. */
final class MadeRank {
  static final long DATE = 1_700_000_000_000_000_000L;
  static final int SEND = 0x4f;
  static final int RECEIVE = 0x6f;

  final ByteBuffer header;

  private final ByteArrayOutputStream definitions = new ByteArrayOutputStream();
  private final ByteArrayOutputStream records = new ByteArrayOutputStream();
  private ByteBuffer status = ByteBuffer.allocate(0);
  private ByteBuffer lastStack = ByteBuffer.allocate(0);
  private long time;

  /** A finished rank of world 1, on clock 1, which read 1,000 at {@link #DATE}. */
  MadeRank(int rank, int size, ByteOrder order) {
    header = ByteBuffer.allocate(256).order(order);
    header.put("RANKLOG3".getBytes(StandardCharsets.US_ASCII)).putInt(0x01020304);
    header.putInt(rank).putInt(size).putInt(1).putLong(32, 1);
    header.put(128, ("node" + rank).getBytes(StandardCharsets.US_ASCII));
    started(1, 1000, DATE);
  }

  MadeRank(int rank, int size) {
    this(rank, size, ByteOrder.LITTLE_ENDIAN);
  }

  MadeRank started(long clock, long reading, long date) {
    header.putLong(40, clock).putLong(48, reading).putLong(56, date);
    return this;
  }

  MadeRank world(long id) {
    header.putLong(32, id);
    return this;
  }

  /** A call, with the type and operands of one record inside it, or none. */
  MadeRank call(String name, long from, long to, long... inside) {
    write(records, 1, code(name), from - time);
    write(records, inside);
    write(records, 2, to - from);
    time = to;
    return this;
  }

  static int code(String name) {
    return IntStream.range(2, 2000)
        .filter(c -> MpiCalls.nameOfCode(c).orElse("").equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** A run of so many polls, with this much time inside them. */
  MadeRank polls(String name, long from, long to, long spun, long count, long inside) {
    write(records, 13, from - time, to - from, spun, 0, 1, code(name), count, inside);
    if (count > 1) {
      write(records, inside / count, 0);
    }
    time = to;
    return this;
  }

  /** A record whose operands follow their length. */
  MadeRank sized(int type, long... numbers) {
    ByteArrayOutputStream operands = new ByteArrayOutputStream();
    write(operands, numbers);
    write(records, type, operands.size());
    records.writeBytes(operands.toByteArray());
    return this;
  }

  /** Gives the thread a status, for the caller to fill. */
  ByteBuffer status() {
    if (status.capacity() == 0) {
      status = ByteBuffer.allocate(1256).order(header.order());
    }
    return status;
  }

  MadeRank barrier(long from, long to) {
    return call("MPI_Barrier", from, to, 8, 0, signed(-1), 0, 0);
  }

  MadeRank message(int type, long at, int communicator, int peer, int bytes) {
    String name = type == SEND ? "MPI_Send" : "MPI_Recv";
    return call(name, at, at + 10, type, 0, communicator, signed(peer), 0, signed(bytes));
  }

  /** Communicator 1, from all of its own world to so many ranks of another. */
  MadeRank link(int object, int remoteSize) {
    ByteArrayOutputStream operands = new ByteArrayOutputStream();
    write(operands, 1, object, 0, 1, 77, header.getInt(12));
    write(operands, 1, 0, signed(1), header.getInt(16));
    write(operands, 1, signed(-3), signed(-1), remoteSize);
    write(definitions, 33, operands.size());
    definitions.writeBytes(operands.toByteArray());
    return this;
  }

  MadeRank fact(String key, String value) {
    return define(32, key, value);
  }

  MadeRank module(int number, String path, byte[] buildId, long size, long modified) {
    return define(37, number, path, buildId, size, modified);
  }

  MadeRank context(int number, int parent, int module, long address) {
    return define(38, number, parent, module, address);
  }

  MadeRank named(int number, int parent, String function, int line) {
    return define(38, number, parent, 0, 2, function, "/src/a.py", line);
  }

  /** Its time and weight are microseconds. */
  MadeRank sample(int thread, long at, long weight, int context) {
    return define(40, thread, 1, at, 2 * weight, context);
  }

  MadeRank counters(long at, long cpu, long resident) {
    return define(41, at, cpu, resident);
  }

  MadeRank pause(long from, long to) {
    write(records, 15, from - time, 16, to - from);
    time = to;
    return this;
  }

  MadeRank lastStack(int thread, int context, long at) {
    lastStack = ByteBuffer.allocate(16).order(header.order());
    lastStack.putInt(thread).putInt(context).putLong(at);
    return this;
  }

  /** A definition of numbers, texts and arrays of bytes. */
  private MadeRank define(int type, Object... values) {
    ByteArrayOutputStream operands = new ByteArrayOutputStream();
    for (Object value : values) {
      if (value instanceof Number number) {
        write(operands, number.longValue());
      } else {
        byte[] bytes =
            value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
        write(operands, bytes.length);
        operands.writeBytes(bytes);
      }
    }
    write(definitions, type, operands.size());
    definitions.writeBytes(operands.toByteArray());
    return this;
  }

  byte[] bytes() {
    ByteBuffer file = ByteBuffer.allocate(2048 + definitions.size() + records.size());
    file.order(header.order()).put(header.array());
    for (int thread = -1; thread <= 0; thread++) {
      byte[] stream = (thread < 0 ? definitions : records).toByteArray();
      int length = stream.length + 7 & ~7;
      file.putInt(1).putInt(thread).putInt(length).putInt(stream.length).putLong(0).put(stream);
      file.position(file.position() + length - stream.length);
    }
    if (status.capacity() > 0) {
      file.putInt(2).putInt(0).putInt(status.capacity()).putInt(0).putLong(0).put(status.array());
    }
    if (lastStack.capacity() > 0) {
      file.putInt(5).putInt(-1).putInt(16).putInt(16).putLong(0).put(lastStack.array());
    }
    return Arrays.copyOf(file.array(), file.position());
  }

  String name() {
    return "rank-%s-%s-%s.rlog"
        .formatted(header.getInt(12), header.getLong(32), header.getLong(56));
  }

  Path save(Path folder) throws IOException {
    return Files.write(folder.resolve(name()), bytes());
  }

  static long signed(long value) {
    return value << 1 ^ value >> 63;
  }

  private static void write(ByteArrayOutputStream out, long... numbers) {
    for (long number : numbers) {
      long rest = number;
      for (; rest > 0x7f; rest >>>= 7) {
        out.write((int) (rest & 0x7f | 0x80));
      }
      out.write((int) rest);
    }
  }
}
