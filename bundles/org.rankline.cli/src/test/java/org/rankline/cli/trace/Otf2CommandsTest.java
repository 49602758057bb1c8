package org.rankline.cli.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.CommandResult;

/** Small archives of known content, through the command line, and the conversion to archives. */
class Otf2CommandsTest {
  private static final Path DATA = Path.of(System.getProperty("rankline.root"), "testdata");
  private static final Path CASES = DATA.resolve("otf2-cases");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"gpu-stream", "old-version"})
  void aGpuStreamIsATrackAndNoRank(String name) {
    JsonObject info = json("info", name);
    assertEquals(
        List.of("0 Master thread node-a thread", "0 CUDA[0:7] node-a gpu-stream"),
        rows(info, "tracks", "process", "name", "host", "kind").subList(0, 2));
    assertTrue(rows(info, "categories", "name", "file", "line").contains("solve solver.c 42"));
    assertEquals(
        0,
        json("analyze", name)
            .getAsJsonArray("imbalance")
            .get(0)
            .getAsJsonObject()
            .get("imbalance")
            .getAsDouble());
  }

  @Test
  void functionsOfOneNameStayApart() {
    assertEquals(
        List.of("init io.c 3.000000000", "init mesh.c 1.000000000"),
        rows(json("profile", "same-name"), "categories", "name", "file", "inclusive"));
  }

  @Test
  void regionsAreTheFunctionsOfATraceWithoutStacks() {
    CommandResult result =
        run("profile", CASES.resolve("same-name"), "--by-function", "--by-rank", "--json");
    assertEquals(
        List.of("0 init io.c 3.000000000", "0 init mesh.c 1.000000000"),
        rows(
            JsonParser.parseString(result.out()).getAsJsonObject(),
            "functions",
            "process",
            "name",
            "file",
            "exclusive"));
  }

  @Test
  void aWaitCountsOnlyWithinTheRun() {
    JsonObject analysis = json("analyze", "wait-before-run");
    assertEquals(6, analysis.getAsJsonObject("efficiency").get("from").getAsDouble());
    assertEquals(
        0.01,
        analysis.getAsJsonArray("waits").get(0).getAsJsonObject().get("seconds").getAsDouble(),
        1e-9);
  }

  @Test
  void aFinalLineBreakIsHarmless() {
    assertEquals(2, json("info", "final-newline").get("states").getAsInt());
    assertEquals("", run("info", CASES.resolve("final-newline")).err());
  }

  @Test
  void infoTellsOfSamplesAndCounters() {
    JsonObject info = json("info", "samples-only");
    assertEquals(10, info.get("samples").getAsInt());
    assertEquals(
        List.of("0 Master thread node-a thread", "0 power node-a counter"),
        rows(info, "tracks", "process", "name", "host", "kind"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"otf1", "otf1/t.otf", "otf1/t.1.events"})
  void otf1IsNamed(String name) {
    CommandResult result = run("info", CASES.resolve(name));
    assertEquals(1, result.status());
    assertTrue(result.err().contains("OTF 1"), result.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.otf2", "out.clog2"})
  void aConversionHasTheChosenClock(String name) {
    Path source = DATA.resolve("traces/backward.clog2");
    Path out = folder.resolve(name);
    assertEquals(0, run("convert", source, "-o", out, "--clock", "repaired").status());
    assertEquals(arrows(run("dump", source, "--clock", "repaired")), arrows(run("dump", out)));
    assertNotEquals(arrows(run("dump", source)), arrows(run("dump", out)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.otf2", "out.clog2"})
  void aConversionKeepsTracksAndFunctionsApart(String name) {
    String out = folder.resolve(name).toString();
    assertEquals(0, run("convert", CASES.resolve("gpu-stream"), "-o", out).status());
    assertEquals(json("analyze", "gpu-stream"), json("analyze", out));
    assertEquals(0, run("convert", CASES.resolve("same-name"), "-o", out).status());
    assertEquals(
        List.of("3.000000000", "1.000000000"),
        rows(json("profile", out), "categories", "inclusive"));
  }

  private static List<String> arrows(CommandResult dump) {
    return dump.out().lines().filter(line -> line.startsWith("arrow")).toList();
  }

  /** These fields of each object in a list. */
  private static List<String> rows(JsonObject json, String list, String... fields) {
    return json.getAsJsonArray(list).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            row ->
                Arrays.stream(fields)
                    .filter(row::has)
                    .map(field -> row.get(field).getAsString())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  @Test
  void renderDrawsStacksAndCountersWhenAsked() throws IOException {
    assertEquals(List.of("hot_loop"), namesDrawn());
    assertEquals(List.of("hot_loop", "power"), namesDrawn("--counters"));
    assertEquals(List.of("hot_loop", "main", "power"), namesDrawn("--stacks", "all"));
    for (String ranks : List.of("7", "some")) {
      assertEquals(
          2,
          run(
                  "render",
                  CASES.resolve("samples-only"),
                  "-o",
                  folder.resolve("no.svg"),
                  "--stacks",
                  ranks)
              .status());
    }
  }

  private List<String> namesDrawn(String... options) throws IOException {
    Path file = folder.resolve("drawn.svg");
    CommandResult result =
        run(
            Stream.concat(
                    Stream.of("render", CASES.resolve("samples-only"), "-o", file),
                    Stream.of(options))
                .toArray());
    assertEquals(0, result.status(), result.err());
    String svg = Files.readString(file);
    return Stream.of("hot_loop", "main", "power").filter(name -> svg.contains(name + "<")).toList();
  }

  private JsonObject json(String command, String name) {
    CommandResult result = run(command, CASES.resolve(name), "--json");
    assertEquals(0, result.status(), result.err());
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }

  private CommandResult run(Object... arguments) {
    return CommandResult.by(CommandResult.cacheIn(folder), arguments);
  }
}
