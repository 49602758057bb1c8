package org.rankline.trace.formats.clog1;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Drawable.Arrow;
import org.rankline.trace.model.Drawable.State;
import org.rankline.trace.model.Overview;

/** What no sample has. */
class Clog1Test {
  private static final long SECOND = 1_000_000_000;

  @TempDir Path scratch;
  private final ByteBuffer log = ByteBuffer.allocate(2 * 65_536);
  private Overview overview;

  @BeforeEach
  void fillWithGarbage() {
    Arrays.fill(log.array(), (byte) 0x5a);
  }

  @ParameterizedTest
  @ValueSource(ints = {1024, 65_536})
  void theFirstBlockTellsTheSizeOfBlocks(int size) throws IOException {
    event(1, 0, 7, 0, "");
    while (log.position() < size - 100) {
      event(1, 0, -201, 0, "");
    }
    header(1, -1, 0);
    log.position(size);
    event(2, 0, 4, 0, "");
    header(2, 6, 0).putInt(0).putInt(7).putInt(4).putInt(0);
    text("green:gray3", 24);
    text("work", 16);
    header(2, -2, 0);
    assertEquals(List.of(new State(0, 0, SECOND, 2 * SECOND, 0, 0, "")), read());
    assertEquals(List.of(new Category("work", Shape.STATE, 0x00ff00)), overview.categories());
    assertEquals(List.of(), overview.warnings());
  }

  @ParameterizedTest
  @CsvSource({"7 1024, 7, 1024", "7, 7, 0", "'', 0, 0"})
  void aMessagesTextIsItsTagAndSize(String text, int tag, long bytes) throws IOException {
    event(1, 1, -102, 0, text);
    event(2, 0, -101, -1, text);
    event(3, 0, -101, 1, text);
    header(3, -2, 0);
    assertEquals(List.of(new Arrow(0, 0, 3 * SECOND, 1, SECOND, tag, bytes, "")), read());
  }

  @Test
  void aCutOffFileSaysWhatItsLostDefinitionsCost() throws IOException {
    event(1, 0, 11, 0, "");
    event(1, 0, -101, 1, "0 8");
    event(2, 1, -102, 0, "0 8");
    header(3, 1, 0);
    assertEquals(List.of(new Arrow(0, 0, SECOND, 1, 2 * SECOND, 0, 8, "")), read());
    assertEquals(
        List.of(
            "byte 168: the file is cut off; what was logged after this is missing",
            "events left out because no state is defined for them: 1;"
                + " MPI calls are defined at the end of the file"),
        overview.damage());
  }

  private ByteBuffer header(double time, int type, int rank) {
    return log.putDouble(time).putInt(type).putInt(0).putInt(rank).putInt(0);
  }

  private void event(double time, int rank, int event, int data, String text) {
    header(time, 1, rank).putInt(event).putInt(data).putLong(0);
    text(text, 16);
  }

  private void text(String text, int width) {
    int at = log.position();
    log.put(text.getBytes(StandardCharsets.UTF_8)).put((byte) 0).position(at + width);
  }

  private List<Drawable> read() throws IOException {
    Path file = Files.write(scratch.resolve("log"), Arrays.copyOf(log.array(), log.position()));
    try (Trace trace = Samples.open(file, scratch)) {
      overview = trace.overview();
      return Samples.all(trace, Drawable.class);
    }
  }
}
