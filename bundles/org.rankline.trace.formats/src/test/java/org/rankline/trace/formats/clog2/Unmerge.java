package org.rankline.trace.formats.clog2;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Splits a finished CLOG2 2.44 file into the temporary files that it was merged from:
 * little-endian, with private communicator numbers, and with no peer communicator or end of log.
 */
final class Unmerge {
  private static final int NO_COMMUNICATOR = -999_999_999;
  private static final int BLOCK = 4096;
  private static final int HEADER = 24;
  private static final int[] BODY = {0, 0, 112, 104, 40, 8, 40, 24, 16, 48, 48, 8};

  /** By type: how many 32-bit integers its body begins with. */
  private static final int[] INTEGERS = {0, 0, 4, 2, 2, 2, 2, 6, 4, 5, 2, 0};

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Map<Integer, Integer> numbers = new HashMap<>(Map.of(0, 0));
  private final Map<List<Integer>, Integer> intercommunicators = new HashMap<>();
  private int lastNumber;
  private int lastLocalGroup;

  /** Writes a file for each rank, and returns them in order of rank. */
  static List<Path> split(Path merged, Path folder) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(merged));
    String preamble = new String(in.array(), 0, 1024, StandardCharsets.ISO_8859_1);
    int blockSize = Integer.parseInt(preamble.split("block_size=\0")[1].split("\0")[0]);
    Map<List<Integer>, Integer> worldRanks = new HashMap<>();
    Map<Integer, Unmerge> ranks = new TreeMap<>();
    int at = 1024;
    for (int type = in.getInt(at + 20); type != 0; type = in.getInt(at + 20)) {
      if (type == 1) {
        at += blockSize - (at - 1024) % blockSize;
        continue;
      }
      ByteBuffer record = in.slice(at, HEADER + BODY[type]);
      if (type == 9) {
        worldRanks.putIfAbsent(List.of(record.getInt(28), record.getInt(32)), record.getInt(36));
      }
      int rank = record.getInt(12);
      int owner = worldRanks.getOrDefault(List.of(record.getInt(8), rank), rank);
      ranks.computeIfAbsent(owner, unused -> new Unmerge()).add(record, type);
      at += record.limit();
    }
    String own =
        "CLOG-02.44|is_big_endian=|FALSE|is_finalzed=|FALSE|block_size=|%s|max_comm_world_size=|%s|"
            .formatted(BLOCK, ranks.size());
    List<Path> files = new ArrayList<>();
    for (Map.Entry<Integer, Unmerge> rank : ranks.entrySet()) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      file.write(Arrays.copyOf(own.replace('|', '\0').getBytes(StandardCharsets.UTF_8), 1024));
      rank.getValue().endBlock();
      rank.getValue().bytes.writeTo(file);
      Path path = Files.createTempFile(folder, "clog2_", "_taskID=" + rank.getKey());
      files.add(Files.write(path, file.toByteArray()));
    }
    return files;
  }

  private void add(ByteBuffer record, int type) {
    ByteBuffer out = ByteBuffer.allocate(record.limit()).put(record.duplicate());
    out.order(ByteOrder.LITTLE_ENDIAN).putLong(0, record.getLong(0));
    for (int at = 8; at < HEADER + 4 * INTEGERS[type]; at += 4) {
      out.putInt(at, record.getInt(at));
    }
    int communicator = record.getInt(8);
    if (type == 9) {
      out.putInt(28, announce(record.getInt(24), record.getInt(28)));
      out.putLong(44, record.getLong(44));
    } else if (type == 11) {
      out.putDouble(HEADER, 0);
    }
    out.putInt(8, numbers.getOrDefault(communicator, 0));
    if (type == 7) {
      if (record.getInt(28) != communicator) {
        out.putInt(8, intercommunicators.get(List.of(communicator, record.getInt(28))));
      }
      out.putInt(28, NO_COMMUNICATOR);
    }
    if (bytes.size() % BLOCK + out.limit() + HEADER > BLOCK) {
      endBlock();
    }
    bytes.writeBytes(out.array());
  }

  private int announce(int kind, int communicator) {
    if (communicator <= 0 || kind == 10) {
      return numbers.getOrDefault(communicator, communicator);
    }
    numbers.putIfAbsent(communicator, ++lastNumber);
    if (kind == 101) {
      lastLocalGroup = communicator;
    } else if (kind == 102) {
      intercommunicators.put(List.of(lastLocalGroup, communicator), lastNumber - 2);
    }
    return lastNumber;
  }

  private void endBlock() {
    byte[] rest = new byte[BLOCK - bytes.size() % BLOCK];
    rest[20] = 1;
    bytes.writeBytes(rest);
  }
}
