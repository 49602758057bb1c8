package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.read.TraceFormatException;

/** The sample archive, renamed, changed, incomplete and damaged. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class Otf2FilesTest {
  private static final Path SAMPLE = Samples.ROOT.resolve("testdata/otf2");
  private static final int ROUNDS = Integer.getInteger("rankline.damageRounds", 60);

  // By the script that wrote it, with 4 ranks and 3 rounds.
  private static final int STATES = 4 * (1 + 3 * 10);
  private static final int ARROWS = 4 * 3 * 3;

  @TempDir Path scratch;
  private Path folder;
  private final List<Path> files = new ArrayList<>();

  @BeforeEach
  void copy() throws IOException {
    folder = scratch.resolve("run");
    try (Stream<Path> all = Files.walk(SAMPLE)) {
      for (Path file : all.sorted().toList()) {
        Path copy = Files.copy(file, folder.resolve(SAMPLE.relativize(file).toString()));
        if (Files.isRegularFile(copy)) {
          files.add(copy);
        }
      }
    }
  }

  @Test
  void knowsEveryFileThatAnExportMustSpare() throws IOException {
    Traces traces = new Traces(Formats.all(), scratch.resolve("cache"), Long.MAX_VALUE);
    Path picture = Files.writeString(folder.resolve("made/view.png"), "");
    for (Path trace : List.of(folder.resolve("made.otf2"), folder)) {
      for (Path file : files) {
        assertTrue(traces.isPartOf(file, trace), file.toString());
      }
      assertFalse(traces.isPartOf(picture, trace));
    }
  }

  @Test
  void opensByAnyAnchorNameAndEitherFolder() throws IOException {
    assertEquals(STATES + ARROWS, drawables(open(folder.resolve("made"))));
    Path anchor = Files.move(folder.resolve("made.otf2"), folder.resolve("my run"));
    assertEquals(STATES + ARROWS, drawables(open(anchor)));
    assertEquals(STATES + ARROWS, drawables(open(folder)));
    Files.copy(anchor, folder.resolve("other.otf2"));
    assertEquals(
        folder + ": holds several archives; open one of my run, other.otf2", refusal(folder));
  }

  @Test
  void anAnchorAloneIsRefused() throws IOException {
    Path anchor = Files.copy(folder.resolve("made.otf2"), scratch.resolve("made.otf2"));
    assertTrue(refusal(anchor).endsWith("made.def and the folder made must lie beside it"));
  }

  @Test
  void theCacheNoticesAnEventFileThatGoesAndComesBack() throws IOException {
    Path events = folder.resolve("made/4294967296.evt");
    byte[] bytes = Files.readAllBytes(events);
    assertEquals(STATES + ARROWS, drawables(open(folder)));
    Files.delete(events);
    assertEquals(STATES + ARROWS - 3, drawables(open(folder)));
    assertEquals(
        Path.of("made/4294967296.evt") + ": the file is missing", open(folder).damage().get(0));
    Files.write(events, Arrays.copyOf(bytes, bytes.length - 4));
    assertEquals(STATES + ARROWS - 1, drawables(open(folder)));
    Files.write(events, bytes);
    assertEquals(STATES + ARROWS, drawables(open(folder)));
  }

  @Test
  void withoutDefinitionsTheStatesAreStillThere() throws IOException {
    Files.delete(folder.resolve("made.def"));
    try (Trace trace = Samples.open(folder, scratch)) {
      assertEquals(STATES, Samples.all(trace, Drawable.State.class).size());
      assertEquals("made.def: the file is missing", trace.overview().damage().get(0));
    }
  }

  @Test
  void everyCutIsNamedInAWarning() throws IOException {
    Random random = new Random(1);
    files.remove(folder.resolve("made.otf2"));
    for (int round = 0; round < ROUNDS; round++) {
      Path file = files.get(round % files.size());
      byte[] bytes = Files.readAllBytes(file);
      Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length - 1)));
      try (Trace trace = Samples.open(folder, scratch)) {
        String warning = trace.overview().damage().get(0);
        assertTrue(warning.startsWith(folder.relativize(file) + ": byte "), warning);
        assertTrue(warning.contains("the file is cut off"), warning);
        assertTrue(drawables(trace.overview()) > STATES / 2, warning);
      }
      Files.write(file, bytes);
    }
  }

  @Test
  void flippedBytesLeaveAnIndexThatAgreesWithItself() throws IOException {
    Random random = new Random(2);
    Path anchor = folder.resolve("made.otf2");
    for (int round = 0; round < 2 * ROUNDS; round++) {
      Path file = files.get(round % files.size());
      byte[] bytes = Files.readAllBytes(file);
      byte[] damaged = bytes.clone();
      for (int flips = 1 << random.nextInt(3); flips > 0; flips--) {
        damaged[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
      }
      Files.write(file, damaged);
      try (Trace trace = Samples.open(anchor, scratch)) {
        long loose = trace.overview().oddities().values().stream().mapToLong(n -> n).sum();
        assertEquals(
            drawables(trace.overview()) + loose, Samples.all(trace, Drawable.class).size());
      } catch (TraceFormatException e) {
        assertEquals(anchor, file, e.getMessage());
        assertTrue(e.getMessage().startsWith(anchor + ": byte "), e.getMessage());
      }
      Files.write(file, bytes);
    }
  }

  /** Opens with one cache for the whole test. */
  private Overview open(Path path) throws IOException {
    Traces traces = new Traces(Formats.all(), scratch.resolve("cache"), Long.MAX_VALUE);
    try (Trace trace = traces.open(path, Progress.NONE)) {
      return trace.overview();
    }
  }

  private String refusal(Path path) {
    return assertThrows(TraceFormatException.class, () -> open(path)).getMessage();
  }

  private static long drawables(Overview overview) {
    return overview.totals().stream().mapToLong(Tally::count).sum();
  }
}
