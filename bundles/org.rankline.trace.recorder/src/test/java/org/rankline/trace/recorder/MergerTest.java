package org.rankline.trace.recorder;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;

/** Ranks' files made to order, for what no run on one host gives. */
class MergerTest {
  private static final long SECOND = 1_000_000_000;

  @TempDir Path folder;

  @Test
  void everySourceIsListed() throws IOException {
    Path sources =
        Path.of(
            System.getProperty("rankline.root"),
            "bundles/org.rankline.trace.recorder/src/main/java/org/rankline/trace/recorder/c");
    try (Stream<Path> files = Files.list(sources)) {
      assertEquals(
          files.map(file -> file.getFileName().toString()).sorted().toList(), Sources.NAMES);
    }
  }

  @Test
  void offsetAndDriftAreTakenOutInEitherByteOrder() throws IOException {
    save(0, events(header(0, ByteOrder.LITTLE_ENDIAN, 0, 0), 10, 17));
    // Its clock is 90 s ahead at the start, and has lost 2 s by the end.
    save(1, events(header(1, ByteOrder.BIG_ENDIAN, -90, -88), 100, 105, 110));
    assertEquals(List.of(), merge());
    assertEquals(List.of(0.0, 0.0, 6.0, 7.0, 12.0), eventTimes());
  }

  @Test
  void damageAndAFullDiskAreToldAndTheRestIsKept() throws IOException {
    save(0, events(header(0, ByteOrder.LITTLE_ENDIAN, 0, 0), 10).putLong(-1).putLong(-1));
    save(1, events(header(1, ByteOrder.LITTLE_ENDIAN, 0, 0).putInt(20, 2).putInt(24, 28), 11));
    Files.createFile(folder.resolve("empty.rlog"));
    assertEquals(
        List.of(
            "empty.rlog has no header, and is left out.",
            "The recording of rank 1 stopped early: the disk was full.",
            "0.rlog: byte 280: a damaged record; the rest of rank 0 is missing."),
        merge());
    assertEquals(List.of(0.0, 1.0), eventTimes());
  }

  /** Of a finished rank, whose clock was compared at 100 s and at 110 s. */
  private static ByteBuffer header(int rank, ByteOrder order, long firstOffset, long lastOffset) {
    ByteBuffer file = ByteBuffer.allocate(1024).order(order);
    file.put("RANKLOG1".getBytes(StandardCharsets.US_ASCII))
        .putInt(0x01020304)
        .putInt(rank)
        .putInt(2)
        .putInt(1)
        .putLong(0);
    file.putLong(100 * SECOND)
        .putLong(firstOffset * SECOND)
        .putLong(110 * SECOND)
        .putLong(lastOffset * SECOND);
    return file.position(256);
  }

  private static ByteBuffer events(ByteBuffer file, long... seconds) {
    for (long time : seconds) {
      file.putInt(15 | 24 << 8).putInt(0).putLong(time * SECOND).putInt(5000).putInt(0);
    }
    return file;
  }

  private void save(int rank, ByteBuffer file) throws IOException {
    Files.write(folder.resolve(rank + ".rlog"), file.array());
  }

  private List<String> merge() throws IOException {
    return Merger.merge(folder, folder.resolve("out.clog2"), Progress.NONE);
  }

  /** Walks the only block, by the format's table of lengths. */
  private List<Double> eventTimes() throws IOException {
    int[] bodies = {0, 0, 112, 104, 40, 8, 40, 24, 16, 48};
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("out.clog2")));
    List<Double> times = new ArrayList<>();
    int at = 1024;
    for (; file.getInt(at + 20) != 0; at += 24 + bodies[file.getInt(at + 20)]) {
      if (file.getInt(at + 20) == 5) {
        times.add(file.getDouble(at));
      }
    }
    assertEquals(1e8, file.getDouble(at));
    return times;
  }
}
