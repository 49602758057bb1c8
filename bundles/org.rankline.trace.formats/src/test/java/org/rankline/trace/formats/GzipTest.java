package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.model.Overview;
import org.rankline.trace.read.TraceFormatException;

/** Traces that gzip has packed. */
class GzipTest {
  private static final Path HALO = Samples.OWN.resolve("halo16.clog2");

  @TempDir Path folder;

  @Test
  void everySampleReadsTheSamePackedAndLeavesNoCopy() throws IOException {
    for (Path sample : Samples.under(Samples.OWN)) {
      byte[] plain = Files.readAllBytes(sample);
      assertEquals(overview(plain), overview(pack(plain)), sample::toString);
      assertTrue(recognizes(plain) && recognizes(pack(plain)), sample::toString);
    }
    try (Stream<Path> files = Files.walk(folder)) {
      assertEquals(List.of(), files.filter(f -> f.toString().matches(".*building-.*")).toList());
    }
  }

  @Test
  void membersFollowEachOther() throws IOException {
    byte[] plain = Files.readAllBytes(HALO);
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int at = 0; at < plain.length; at += 500) {
      members.write(pack(Arrays.copyOfRange(plain, at, Math.min(plain.length, at + 500))));
    }
    assertEquals(overview(plain), overview(members.toByteArray()));
  }

  @Test
  void aCutOffFileGivesWhatWasPackedBeforeTheCut() throws IOException {
    byte[] part = Arrays.copyOf(Files.readAllBytes(HALO), 200_000);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    byte[] cut;
    try (OutputStream out = new GZIPOutputStream(packed, true)) {
      out.write(part);
      out.flush();
      cut = packed.toByteArray();
    }
    Overview found = overview(cut);
    assertTrue(found.count(Shape.STATE) > 0);
    assertEquals(overview(part).totals(), found.totals());
    assertEquals(
        "the gzip data is cut off at byte " + cut.length + "; 200000 bytes were unpacked",
        found.damage().get(0));
  }

  @Test
  void aWrongChecksumIsWarnedOf() throws IOException {
    byte[] packed = pack(Files.readAllBytes(HALO));
    packed[packed.length - 6] ^= 1;
    assertTrue(overview(packed).damage().get(0).startsWith("the gzip data is damaged before"));
  }

  @Test
  void whatIsNoTraceIsRefusedWithoutUnpacking() throws IOException {
    byte[] zeros = pack(new byte[100_000]);
    for (byte[] bytes : List.of(zeros, Arrays.copyOf(zeros, 5), pack(new byte[0]), new byte[0])) {
      assertFalse(recognizes(bytes));
      assertThrows(TraceFormatException.class, () -> overview(bytes));
    }
    assertFalse(Files.exists(folder.resolve("cache")));
  }

  @Test
  void unpackingCanBeCancelled() throws IOException {
    Path file = Files.write(folder.resolve("trace"), pack(Files.readAllBytes(HALO)));
    Progress cancelling =
        new Progress() {
          private String latest = "";

          @Override
          public void report(String phase, double fraction) {
            latest = phase;
          }

          @Override
          public boolean isCancelled() {
            return latest.equals("Unpacking");
          }
        };
    assertThrows(CancellationException.class, () -> traces().open(file, cancelling));
    assertEquals(List.of(), List.of(folder.resolve("cache").toFile().list()));
  }

  private boolean recognizes(byte[] bytes) throws IOException {
    return traces().recognizes(new ByteArrayInputStream(bytes));
  }

  private Traces traces() {
    return new Traces(Formats.all(), folder.resolve("cache"), Long.MAX_VALUE);
  }

  private Overview overview(byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile(folder, "trace", ""), bytes);
    try (Trace trace = traces().open(file, Progress.NONE)) {
      return trace.overview();
    }
  }

  private static byte[] pack(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
