package org.rankline.trace.formats.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.container.RecordingWriter;
import org.rankline.trace.formats.recording.symbols.Addresses;
import org.rankline.trace.formats.recording.symbols.Machine;
import org.rankline.trace.formats.recording.symbols.Symbols;

/** Real programs and the real binutils. The program itself prints the addresses. */
@EnabledOnOs(OS.LINUX)
class ResolvingTest extends OneRank {
  /** Its code comes first, which makes some releases of addr2line name the wrong file. */
  private static final String HEADER =
      """
      extern "C" int printf(const char *, ...);
      #define KEPT __attribute__((noipa))
      KEPT void here() { printf("%lx\\n", (long)__builtin_return_address(0) - 1); }
      static inline __attribute__((always_inline)) void inner() { here(); }
      namespace app { struct Pair { KEPT int compute(int n) { printf(" "); inner(); return n; } }; }
      """;

  private static final String SOURCE =
      """
      #include "a.h"
      KEPT static int hidden(int n) { here(); here(); return n; }
      int main() { app::Pair().compute(1); hidden(2); printf("%lx\\n", (long)hidden); }
      """;
  private static final String BUILD_ID = "0123456789abcdef";

  private Path header;
  private Path program;
  private String startOfHidden;

  private String run(List<String> words) throws Exception {
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), said);
    return said;
  }

  private void compile(String buildId, String... flags) throws Exception {
    Path folder = Files.createDirectories(scratch.resolve("it's a \"$(folder)\" `x`"));
    header = Files.writeString(folder.resolve("a.h"), HEADER);
    Files.writeString(folder.resolve("a.cpp"), SOURCE);
    program = folder.resolve("my program");
    List<String> words = new ArrayList<>(List.of("g++", "-O2", "-no-pie"));
    words.add("-Wl,--build-id=" + (buildId.isEmpty() ? "none" : "0x" + buildId));
    words.addAll(List.of(flags));
    words.addAll(
        List.of("-o", program.toString(), folder + "/../" + folder.getFileName() + "/a.cpp"));
    run(words);
  }

  /** Gives the rank a sample at each of the three calls of {@code here}. */
  private void sample(String buildId, String... flags) throws Exception {
    compile(buildId, flags);
    String[] printed = run(List.of(program.toString())).strip().split("\\s+");
    long modified = Files.getLastModifiedTime(program).toInstant().getEpochSecond();
    rank.module(
        1, program.toString(), HexFormat.of().parseHex(buildId), Files.size(program), modified);
    for (int i = 1; i <= 3; i++) {
      rank.context(i, 0, 1, Long.parseLong(printed[i - 1], 16)).sample(0, 10 * i, 10, i);
    }
    startOfHidden = printed[3];
  }

  @ParameterizedTest
  @ValueSource(strings = {BUILD_ID, ""})
  void aFolderShowsLinesAndInlinedFunctionsUntilTheProgramIsRebuilt(String buildId)
      throws Exception {
    sample(buildId, "-g");
    Path folder = open();
    assertEquals(List.of("Pair::compute:5 inner:4", "hidden:2", "hidden:2"), sampled(0));
    List<Frame> first = stacks(0).get(0);
    assertEquals(List.of(false, true), first.stream().map(Frame::inlined).toList());
    assertEquals(header.toString(), first.get(1).source().file());
    assertEquals(
        header.resolveSibling("a.cpp").toString(), stacks(0).get(1).get(0).source().file());
    assertEquals(List.of(), trace.overview().warnings());
    assertEquals(List.of(rank.name()), List.of(folder.toFile().list()));

    compile(buildId.replace('0', 'f'), "-g", "-O0");
    open();
    assertEquals(List.of("(in my program)"), sampled(0).stream().distinct().toList());
    assertOneWarning(program.toString());
  }

  @Test
  void withoutDebuggingInformationThereAreNamesAndOneHint() throws Exception {
    sample(BUILD_ID);
    Symbols symbols = resolve(RecordingFile.inFolder(open()));
    assertEquals(List.of("Pair::compute", "hidden", "hidden"), sampled(0));
    assertEquals(List.of(), trace.overview().warnings());
    assertTrue(symbols.hint().isPresent());
  }

  @Test
  void aStrippedFunctionDoesNotTakeTheNameOfTheOneBeforeIt() throws Exception {
    sample(BUILD_ID, "-rdynamic", "-s");
    open();
    String unknown = "my program+0x" + startOfHidden;
    assertEquals(List.of("Pair::compute", unknown, unknown), sampled(0));
  }

  @Test
  void aSavedRecordingNeedsNoProgramAndTellsOfDamagedSymbols() throws Exception {
    sample(BUILD_ID, "-g");
    Path saved = save(RecordingFile.inFolder(open()));
    List<List<Frame>> stacks = stacks(0);
    Files.delete(program);
    close();
    trace = Samples.open(saved, scratch);
    assertEquals(stacks, stacks(0));
    assertEquals(List.of(), trace.overview().warnings());

    byte[] bytes = Files.readAllBytes(saved);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("hidden")] = 'b';
    open(bytes);
    assertFalse(sampled(0).toString().contains("bidden"));
    assertEquals(3, sampled(0).size());
    assertTrue(trace.overview().warnings().get(0).contains(RecordingFile.SYMBOLS));
  }

  private static Symbols resolve(List<RecordingFile> files) throws IOException {
    Addresses addresses = new Addresses();
    RecordingSummary.findAddresses(files, addresses, Progress.NONE);
    return Symbols.resolve(addresses, Machine.local(() -> {}));
  }

  private Path save(List<RecordingFile> files) throws IOException {
    Path saved = scratch.resolve("saved.rankline");
    try (OutputStream out = Files.newOutputStream(saved);
        RecordingWriter zip = new RecordingWriter(out, new Manifest("", true))) {
      zip.add(files.get(0));
      Symbols symbols = resolve(files);
      assertEquals(Optional.empty(), symbols.hint());
      symbols.addTo(zip);
      zip.finish();
    }
    return saved;
  }

  private void assertOneWarning(String naming) {
    List<String> warnings = trace.overview().warnings();
    assertEquals(1, warnings.size(), warnings.toString());
    assertTrue(warnings.get(0).contains(naming), warnings.toString());
  }
}
