package org.rankline.trace.formats.recording;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.container.RecordingWriter;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormatException;

/** A recording as a zip: whole, cut off, damaged, and half moved out of its folder. */
class ContainerTest {
  private static final Path SAMPLES = Samples.ROOT.resolve("testdata/recorder");
  private static final int ROUNDS = Integer.getInteger("rankline.damageRounds", 40);

  @TempDir Path scratch;

  private record Read(List<Drawable> drawables, List<String> damage) {}

  @Test
  void moreEntriesThanAPlainZipHoldsAreFoundByUsAndByTheJdk() throws IOException {
    List<RecordingFile> files = new ArrayList<>();
    for (int rank = 0; rank < 66_000; rank++) {
      files.add(RecordingFile.of(new TraceFile(Path.of(rank + ".rlog"), new byte[] {(byte) rank})));
    }
    Path zip = Files.write(scratch.resolve("many.rankline"), zip(files));
    List<String> warnings = new ArrayList<>();
    List<RecordingFile> found = RecordingFile.inZip(zip, warnings::add);
    assertEquals(List.of(), warnings);
    assertEquals(1 + files.size(), found.size());
    try (ZipFile other = new ZipFile(zip.toFile());
        FileBytes last = found.get(files.size()).open()) {
      assertEquals(1 + files.size(), other.size());
      assertArrayEquals(new byte[] {(byte) 65_999}, last.read(0, 9).array());
    }
  }

  @Test
  void aCutLosesOnlyTheRanksAfterIt() throws IOException {
    byte[] bytes = zip(barriers(4));
    // In the header of the third rank.
    int cut = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("rank-2-") + 99;
    Read read = read(Files.write(scratch.resolve("cut"), Arrays.copyOf(bytes, cut)));
    assertEquals(List.of(0, 1), read.drawables().stream().map(Drawable::timeline).toList());
    assertTrue(read.damage().stream().anyMatch(line -> line.startsWith("byte " + cut + ": ")));
  }

  @Test
  void aChangedByteThatStillMakesSenseIsTold() throws IOException {
    byte[] bytes = zip(barriers(1));
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("node0")] = 'c';
    List<String> damage = read(Files.write(scratch.resolve("changed"), bytes)).damage();
    assertEquals(1, damage.size());
    assertTrue(damage.get(0).startsWith("rank-0-"), damage.get(0));
  }

  @Test
  void aFolderWhoseSavingFailedHalfwayOpensWhole() throws IOException {
    Path folder = Files.createDirectory(scratch.resolve("ranks"));
    byte[] bytes = zip(barriers(4));
    int cut = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("rank-2-") + 99;
    Files.write(folder.resolve(RecordingFile.PACKED), Arrays.copyOf(bytes, cut));
    new MadeRank(2, 4).barrier(1000, 1010).save(folder);
    new MadeRank(3, 4).barrier(1000, 1010).save(folder);
    assertEquals(read(Files.write(scratch.resolve("whole"), bytes)), read(folder));
  }

  @ParameterizedTest
  @ValueSource(strings = {"assorted-v2", "assorted-v3.rankline"})
  void damageIsNeverSilentAndNeverFatal(String sample) throws IOException {
    Path path = SAMPLES.resolve(sample);
    byte[] bytes =
        Files.isDirectory(path) ? zip(RecordingFile.inFolder(path)) : Files.readAllBytes(path);
    Path file = scratch.resolve("damaged");
    Read whole = read(Files.write(file, bytes));
    int[] used = IntStream.range(0, bytes.length).filter(i -> bytes[i] != 0).toArray();
    Random random = new Random(14);
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = bytes.clone();
      for (int flips = 1 << random.nextInt(5); flips > 0; flips--) {
        damaged[used[random.nextInt(used.length)]] ^= (byte) (1 + random.nextInt(255));
      }
      int length = round % 4 == 0 ? used[random.nextInt(used.length)] : bytes.length;
      try {
        Read read = read(Files.write(file, Arrays.copyOf(damaged, length)));
        assertFalse(
            read.damage().equals(whole.damage()) && !read.drawables().equals(whole.drawables()),
            "round " + round);
      } catch (TraceFormatException e) {
        assertTrue(e.getMessage().startsWith(file + ": "), e.getMessage());
      }
    }
  }

  private static List<RecordingFile> barriers(int ranks) {
    List<RecordingFile> files = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      MadeRank made = new MadeRank(rank, ranks).barrier(1000, 1010);
      files.add(RecordingFile.of(new TraceFile(Path.of(made.name()), made.bytes())));
    }
    return files;
  }

  private static byte[] zip(List<RecordingFile> files) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RecordingWriter zip = new RecordingWriter(out, new Manifest("", true))) {
      for (RecordingFile file : files) {
        zip.add(file);
      }
      zip.finish();
    }
    return out.toByteArray();
  }

  private Read read(Path path) throws IOException {
    try (Trace trace = Samples.open(path, scratch)) {
      return new Read(Samples.all(trace, Drawable.class), trace.overview().damage());
    }
  }
}
