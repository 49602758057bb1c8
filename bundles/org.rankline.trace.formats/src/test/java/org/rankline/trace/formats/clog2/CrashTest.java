package org.rankline.trace.formats.clog2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.read.TraceFormatException;

/** The temporary files of a run, opened together, give the trace that MPE merged from them. */
class CrashTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"halo16", "subcomms", "threads", "backward", "unmatched", "user-states"})
  void theRanksFilesGiveTheMergedTrace(String name) throws IOException {
    compare(Samples.OWN.resolve(name + ".clog2"));
  }

  @Test
  void soDoThoseOfTheCollection() throws IOException {
    int compared = 0;
    for (Path sample : Samples.under(Samples.shared())) {
      if (sample.toString().endsWith(".clog2") && Files.size(sample) < 2_000_000) {
        String head = Files.readString(sample, StandardCharsets.ISO_8859_1);
        if (head.startsWith("CLOG-02.44") && overview(List.of(sample)).damage().isEmpty()) {
          compare(sample);
          compared++;
        }
      }
    }
    assertTrue(compared > 10);
  }

  private void compare(Path merged) throws IOException {
    List<Path> files = new ArrayList<>(Unmerge.split(merged, folder));
    Collections.reverse(files);
    try (Trace whole = open(List.of(merged));
        Trace pieces = open(files)) {
      assertEquals(whole.overview().timelines(), pieces.overview().timelines(), merged::toString);
      assertEquals(whole.overview().categories(), pieces.overview().categories(), merged::toString);
      assertEquals(whole.overview().totals(), pieces.overview().totals(), merged::toString);
      assertEquals(whole.overview().oddities(), pieces.overview().oddities(), merged::toString);
      assertEquals(arrows(whole), arrows(pieces), merged::toString);
    }
  }

  private static List<String> arrows(Trace trace) {
    return Samples.all(trace, Drawable.Arrow.class).stream()
        .map(Object::toString)
        .sorted()
        .toList();
  }

  @Test
  void missingEmptyAndCutOffFilesAreNamed() throws IOException {
    List<Path> files = split("halo16");
    Files.write(files.get(3), new byte[0]);
    Files.write(files.get(4), Arrays.copyOf(Files.readAllBytes(files.get(4)), 1024));
    Files.write(files.get(5), Arrays.copyOf(Files.readAllBytes(files.get(5)), 1024 + 4096 + 8));
    Overview overview = overview(files.subList(0, 6));
    assertEquals(4, overview.processes());
    assertEquals(
        List.of(
            files.get(3).getFileName() + ": left out, since it is empty",
            files.get(4).getFileName() + ": left out, since it holds no record",
            "the log was never finalised: these are the temporary files of 4 of 16 ranks (0-2, 5),"
                + " each as far as it was written",
            files.get(5).getFileName()
                + ": byte 5120: the file is cut off; what was logged after this is missing"),
        overview.damage());
  }

  @Test
  void companionsAreTheOtherRanksOfTheSameRun() throws IOException {
    List<Path> files = new ArrayList<>(split("subcomms"));
    split("halo16");
    Path whole = Files.copy(Samples.OWN.resolve("subcomms.clog2"), folder.resolve("whole"));
    Files.copy(files.get(1), folder.resolve("copy"));
    Files.writeString(folder.resolve("notes"), "CLOG-02.");
    Path packed = folder.resolve("packed");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(files.get(2), out);
    }
    Files.delete(files.set(2, packed));
    assertEquals(overview(List.of(whole)).totals(), overview(files).totals());
    assertEquals(files.subList(1, files.size()), traces().companions(files.get(0)));
    assertEquals(List.of(), traces().companions(whole));
    assertEquals(List.of(), traces().companions(folder.resolve("absent")));
  }

  @Test
  void filesThatDoNotBelongTogetherAreRefused() throws IOException {
    Path first = split("halo16").get(0);
    Path foreign = Samples.OWN.resolve("crash-rank0.clog2");
    assertEquals(
        foreign + ": from another run than " + first + "; open the files of one run",
        refusal(first, foreign));
    Path copy = Files.copy(first, folder.resolve("copy"));
    assertEquals(
        copy + ": holds rank 0, as does " + first + "; open one file for each rank",
        refusal(first, copy));
    Path whole = Samples.OWN.resolve("halo16.clog2");
    assertTrue(refusal(first, whole).startsWith(whole + ": a whole trace, to be opened alone"));
  }

  private String refusal(Path... files) {
    return assertThrows(TraceFormatException.class, () -> open(List.of(files))).getMessage();
  }

  private List<Path> split(String name) throws IOException {
    return Unmerge.split(Samples.OWN.resolve(name + ".clog2"), folder);
  }

  private Traces traces() {
    return new Traces(Formats.all(), folder.resolve("cache"), Long.MAX_VALUE);
  }

  private Trace open(List<Path> files) throws IOException {
    return traces().open(files, Progress.NONE, null);
  }

  private Overview overview(List<Path> files) throws IOException {
    try (Trace trace = open(files)) {
      return trace.overview();
    }
  }
}
