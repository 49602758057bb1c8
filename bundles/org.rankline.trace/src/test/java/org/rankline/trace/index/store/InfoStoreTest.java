package org.rankline.trace.index.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Entries that are shared read back as they were given. */
class InfoStoreTest {
  private record Entry(long number, byte[] bytes, long value) {}

  @Test
  void entriesThatDifferInOneByteStayApart(@TempDir Path folder) throws IOException {
    Path path = folder.resolve(IndexLayout.infoName(0));
    Random random = new Random(1);
    List<Entry> entries = new ArrayList<>();
    try (InfoStore store = new InfoStore(folder, 0)) {
      for (int i = 0; i < 50_000; i++) {
        int length = i == 0 ? 0 : random.nextInt(34);
        byte[] bytes = new byte[length + 1 + random.nextInt(9)];
        bytes[random.nextInt(bytes.length)] = (byte) -random.nextInt(5);
        long number = i % 2;
        entries.add(
            new Entry(number, Arrays.copyOf(bytes, length), store.add(number, bytes, length)));
      }
      store.finish();
    }
    try (LongFile file = new LongFile(path)) {
      InfoFiles info = new InfoFiles(List.of(file));
      for (Entry entry : entries) {
        assertEquals(entry.number, info.number(entry.value));
        assertArrayEquals(entry.bytes, info.bytes(entry.value));
      }
    }
    assertTrue(entries.stream().mapToLong(Entry::value).distinct().count() < entries.size());
  }
}
