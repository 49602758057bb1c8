package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.read.TraceFormatException;

/** Damaged copies of the samples give their readable part, or an error that names the file. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamageTest {
  private static final int ROUNDS = Integer.getInteger("rankline.damageRounds", 20);

  @TempDir Path scratch;

  static List<Path> samples() throws IOException {
    List<Path> samples = new ArrayList<>(Samples.under(Samples.OWN));
    samples.add(Samples.ROOT.resolve("testdata/recorder/stacks-notes1.clog2"));
    return samples;
  }

  @ParameterizedTest
  @MethodSource("samples")
  void whatIsCutOffIsNotLostInSilence(Path sample) throws IOException {
    byte[] bytes = Files.readAllBytes(sample);
    long whole = drawables(read(bytes));
    Random random = new Random(bytes.length);
    for (int round = 0; round < ROUNDS; round++) {
      int length = place(random, bytes);
      Overview cut =
          assertDoesNotThrow(() -> read(Arrays.copyOf(bytes, length)), "cut to " + length);
      if (cut != null) {
        boolean warned = cut.damage().stream().anyMatch(line -> line.startsWith("byte "));
        assertTrue(warned || drawables(cut) == whole, "cut to " + length);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void flippedBytesLeaveAnIndexThatAgreesWithItself(Path sample) throws IOException {
    byte[] bytes = Files.readAllBytes(sample);
    Random random = new Random(bytes.length);
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = bytes.clone();
      for (int flips = 1 << random.nextInt(6); flips > 0; flips--) {
        damaged[place(random, bytes)] ^= (byte) (1 + random.nextInt(255));
      }
      assertDoesNotThrow(() -> read(damaged), "round " + round);
    }
  }

  /** Favours the front: a small trace is mostly the unused tail of its one block. */
  private static int place(Random random, byte[] bytes) {
    return random.nextInt(Math.min(bytes.length, 4096 << random.nextInt(8)));
  }

  /** Opens the bytes and visits every drawable; null if they are refused. */
  private Overview read(byte[] bytes) throws IOException {
    Path file = Files.write(scratch.resolve("damaged"), bytes);
    try (Trace trace = Samples.open(file, scratch)) {
      Overview overview = trace.overview();
      long loose = overview.oddities().values().stream().mapToLong(Long::longValue).sum();
      assertEquals(drawables(overview) + loose, Samples.all(trace, Drawable.class).size());
      assertEquals(overview.samples(), FuzzTarget.visitStacks(trace));
      return overview;
    } catch (TraceFormatException e) {
      assertTrue(e.getMessage().startsWith(file + ": "), e.getMessage());
      return null;
    }
  }

  private static long drawables(Overview overview) {
    return overview.totals().stream().mapToLong(Tally::count).sum();
  }
}
