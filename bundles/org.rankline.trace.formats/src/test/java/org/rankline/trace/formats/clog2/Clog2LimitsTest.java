package org.rankline.trace.formats.clog2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceFormatException;

/** The limits that the CLOG2 reader itself keeps. */
@Timeout(120)
class Clog2LimitsTest {
  @TempDir Path folder;

  /** A file of so many members would have 288 MB, so they are announced directly. */
  @Test
  void members() {
    Members members = new Members();
    for (int rank = 0; rank < 4_000_000; rank++) {
      members.announce(2, rank, rank + 1);
    }
    assertEquals(4_000_000, members.worldRank(2, 3_999_999));
    assertEquals(
        "more than 4,000,000 members of communicators, which is Rankline's limit",
        assertThrows(Limits.Exceeded.class, () -> members.announce(3, 0, 1)).getMessage());
  }

  @Test
  void communicators() throws IOException {
    List<Path> files = List.of(rankFile(0, 250_000), rankFile(1, 250_000));
    Traces traces = new Traces(Formats.all(), folder.resolve("cache"), Long.MAX_VALUE);
    try (Trace trace = traces.open(files, Progress.NONE, null)) {
      assertEquals(2, trace.overview().processes());
    }
    rankFile(1, 250_001);
    assertEquals(
        files.get(0)
            + ": with the files of the other ranks, more than 500,000 communicators,"
            + " which is Rankline's limit",
        assertThrows(TraceFormatException.class, () -> traces.open(files, Progress.NONE, null))
            .getMessage());
  }

  private Path rankFile(int rank, int communicators) throws IOException {
    Log log = new Log(ByteOrder.LITTLE_ENDIAN, false, 32 * (communicators + 2), 1);
    log.as(0, rank).shift(0);
    for (int i = 1; i <= communicators; i++) {
      log.as(i, 0).event(i, i % 2 == 1 ? 600 : 601);
    }
    return Files.write(folder.resolve("rank" + rank), log.end());
  }

  @Test
  void aTimePastTheLimitIsSkipped() throws IOException {
    double year = 365.25 * 86_400;
    byte[] log = new Log().event(126 * year, 5000).event(127 * year, 5000).end();
    try (Trace trace = Samples.open(Files.write(folder.resolve("late"), log), folder)) {
      assertEquals(126 * year, trace.overview().end() / 1e9, 1e-3);
      assertEquals(
          List.of("byte 1056: skipped a record whose time is not a number or out of range"),
          trace.overview().damage());
    }
  }
}
