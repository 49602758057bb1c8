package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.cli.trace.TraceCommandsTest.made;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.cli.CommandResult;
import org.rankline.cli.record.Recordings;
import org.rankline.cli.trace.TraceCommandsTest;
import org.rankline.trace.analysis.pattern.WaitPattern;

/** {@code analyze}. The expected delays are those that the traced programs were given. */
@Timeout(60)
class AnalyzeCommandTest {
  private static final Path DATA = Path.of(System.getProperty("rankline.root"), "testdata");
  private static final Path BACKWARD = DATA.resolve("traces/backward.clog2");
  private static final Set<String> PATTERNS =
      Stream.of(WaitPattern.values()).map(WaitPattern::word).collect(Collectors.toSet());

  /** The programs' sleeps overshoot, by about a millisecond in all. */
  private static final double SLACK = 0.003;

  @TempDir static Path cache;
  @TempDir Path folder;

  @Test
  void aSenderThatIsFiveTimes50MsLate() {
    JsonObject found = json(made("late-sender"));
    assertEquals(0.250, waited(found, "late-sender", 1), SLACK);
    assertEquals(0, waited(found, "late-sender", 3), SLACK);
    assertEquals(0.200, waited(found, "wait-at-barrier", 2), SLACK);
    JsonObject wait = where(found, "waits", "pattern", "late-sender").get(0);
    assertEquals(List.of(1.0, 5.0, 0.0), numbers(wait, "process", "count", "cause"));
    assertFalse(wait.has("atMost"));
    JsonObject longest = rows(found, "criticalPath").get(0);
    assertEquals("delay", longest.get("category").getAsString());
    assertEquals(0, number(longest, "process"));
    assertEquals(0.250, number(longest, "seconds"), SLACK);
    assertEquals("recorded", found.getAsJsonObject("clock").get("used").getAsString());

    // The report's range for the finding holds one of the five delays.
    String report = ok("analyze", made("late-sender")).out();
    String[] flags = report.replaceAll("(?s).*?Worst on rank 0: (.*?)\n.*", "$1").split(" ");
    JsonObject part = json(made("late-sender"), flags[0], flags[1], flags[2], flags[3]);
    assertEquals(0.050, waited(part, "late-sender", 1), SLACK);
    assertEquals(Double.parseDouble(flags[1]), number(part.getAsJsonObject("efficiency"), "from"));
  }

  /** Rank 1 waits for rank 0's delay, and ranks 2 and 3 wait for rank 1. */
  @Test
  void everyTableOfARangeCoversJustThat() {
    double start = number(json(made("late-sender")).getAsJsonObject("efficiency"), "from");
    JsonObject found = json(made("late-sender"), "--from", start + 0.06, "--to", start + 0.08);
    JsonObject cause = rows(found, "causes").get(0);
    assertEquals(0, number(cause, "process"));
    assertEquals("delay", cause.get("function").getAsString());
    assertTrue(cause.get("file").isJsonNull() && cause.get("line").isJsonNull());

    JsonObject finding = rows(found, "findings").get(0);
    assertEquals("[0]", finding.get("processes").toString());
    assertEquals(
        List.of("0 work", "1 relay", "2 victim", "3 victim"),
        rows(finding, "chain").stream()
            .map(step -> step.get("process") + " " + step.get("part").getAsString())
            .distinct()
            .sorted()
            .toList());
    for (double waiting :
        new double[] {
          sum(found, "causes", "seconds"),
          sum(found, "waits", "seconds"),
          sum(found, "ranks", "waiting"),
          sum(finding, "waits", "seconds"),
          number(finding, "seconds")
        }) {
      assertEquals(3 * 0.020, waiting, 1e-4);
    }
    assertEquals(0.020, sum(found, "criticalPath", "seconds"), 1e-8);
    assertEquals(List.of(), rows(found, "matrix"));
  }

  private static double sum(JsonObject parent, String table, String field) {
    return rows(parent, table).stream().mapToDouble(row -> number(row, field)).sum();
  }

  @Test
  void ranksThatCompute100To400Ms() {
    JsonObject found = json(made("imbalance"));
    for (int rank = 0; rank < 4; rank++) {
      assertEquals(0.1 * (3 - rank), waited(found, "wait-at-nxn", rank), SLACK);
      assertEquals(0.1 * (rank + 1), number(rows(found, "ranks").get(rank), "useful"), SLACK);
    }
    JsonObject efficiency = found.getAsJsonObject("efficiency");
    assertEquals(250.0 / 400, number(efficiency, "loadBalance"), 0.01);
    assertEquals(250.0 / 400, number(efficiency, "parallel"), 0.01);
    assertEquals(1, number(efficiency, "communication"), 0.01);
    JsonObject wide =
        json(made("imbalance"), "--from", -5, "--to", 5).getAsJsonObject("efficiency");
    assertEquals(250.0 / 400, number(wide, "parallel"), 0.01);
    assertEquals(3, number(rows(found, "criticalPath").get(0), "process"));
    assertEquals(0.400 - 0.250, number(rows(found, "imbalance").get(0), "imbalance"), SLACK);
  }

  @TestFactory
  Stream<DynamicTest> everySharedTraceKeepsTheContractOrIsRefused() throws IOException {
    try (Stream<Path> files = Files.walk(TraceCommandsTest.shared())) {
      List<Path> traces =
          files.filter(f -> f.toString().matches(".*\\.[cs]log2?")).sorted().toList();
      assertFalse(traces.isEmpty());
      return DynamicTest.stream(traces.stream(), f -> "" + f.getFileName(), this::checkContract);
    }
  }

  private void checkContract(Path trace) {
    CommandResult report = run("analyze", trace);
    if (report.status() != 0) {
      assertEquals(run("info", trace), report);
      return;
    }
    assertTrue(report.out().contains("\nFindings\n"), report.out());
    JsonObject found = json(trace);
    List<JsonObject> waits = rows(found, "waits");
    assertEquals(
        waits.size(),
        waits.stream()
            .map(wait -> List.of(wait.get("pattern"), wait.get("process"), wait.has("atMost")))
            .distinct()
            .count());
    for (JsonObject wait : waits) {
      assertTrue(PATTERNS.contains(wait.get("pattern").getAsString()));
      assertTrue(number(wait, "seconds") > 0 && number(wait, "count") > 0, "" + wait);
      assertTrue(!wait.has("atMost") || wait.get("atMost").getAsBoolean());
    }
    for (String name : List.of("parallel", "loadBalance", "communication")) {
      JsonElement value = found.getAsJsonObject("efficiency").get(name);
      assertTrue(value.isJsonNull() || value.getAsDouble() >= 0 && value.getAsDouble() <= 1);
    }
  }

  @Test
  void whatATraceLacksIsNotZero() throws IOException {
    Path halo = DATA.resolve("traces/halo16.clog2");
    assertEquals(1, where(json(halo), "notComputed", "pattern", "late-receiver").size());
    assertTrue(ok("analyze", "--csv", halo).out().contains("\nlate-receiver,,,,,,,,,Late rec"));
    JsonObject nameless = json(renamed("MPI_", "XYZ_"));
    assertTrue(nameless.getAsJsonObject("efficiency").get("parallel").isJsonNull());
    assertEquals(PATTERNS.size(), rows(nameless, "notComputed").size());
  }

  @Test
  void aRootTurnsBoundsIntoWaits() {
    JsonObject bounded = json(made("collectives"));
    assertTrue(
        where(bounded, "waits", "pattern", "late-broadcast").get(0).get("atMost").getAsBoolean());
    double exact =
        rows(bounded, "waits").stream()
            .filter(wait -> !wait.has("atMost"))
            .mapToDouble(wait -> number(wait, "seconds"))
            .sum();
    assertEquals(exact, sum(bounded, "causes", "seconds"), 1e-6);
    assertEquals(
        sum(bounded, "waits", "seconds") - exact, sum(bounded, "causesAtMost", "seconds"), 1e-6);
    assertTrue(
        rows(json(made("collectives"), "--root", 0), "waits").stream()
            .noneMatch(w -> w.has("atMost")));
  }

  @Test
  void aClockThatIs20MsBehindIsRepairedUnlessTold() throws IOException {
    JsonObject clock = json(BACKWARD).getAsJsonObject("clock");
    assertEquals(List.of(6.0, 0.0), numbers(clock, "violationsBefore", "violationsAfter"));
    assertEquals(0.020, number(clock, "largestShift"), SLACK);
    assertTrue(ok("analyze", BACKWARD).out().contains("Clocks repaired: 6 violations before"));
    CommandResult recorded = ok("analyze", BACKWARD, "--clock", "recorded");
    assertTrue(recorded.err().contains("warning: the recorded clocks have 6 violations"));

    assertEquals(6, backwardArrows(ok("dump", BACKWARD)));
    assertEquals(0, backwardArrows(ok("dump", BACKWARD, "--clock", "repaired")));
    Path svg = folder.resolve("out.svg");
    ok("render", BACKWARD, "-o", svg, "--clock", "repaired");
    String plain = Files.readString(svg);
    for (String flag : List.of("--waits", "--critical-path")) {
      ok("render", BACKWARD, "-o", svg, "--clock", "repaired", flag);
      assertNotEquals(plain, Files.readString(svg), flag);
    }
  }

  @Test
  void clocksThatAreRepairedAreNotWarnedOf() {
    String warning = "the clocks disagree";
    assertTrue(ok("dump", BACKWARD).err().contains(warning));
    assertTrue(ok("analyze", BACKWARD, "--clock", "recorded").err().contains(warning));
    assertFalse(ok("dump", BACKWARD, "--clock", "repaired").err().contains(warning));
    assertFalse(ok("analyze", BACKWARD).err().contains(warning));
    assertFalse(ok("analyze", BACKWARD, "--before", BACKWARD).err().contains(warning));
  }

  private static long backwardArrows(CommandResult dump) {
    return dump.out()
        .lines()
        .map(line -> line.split(","))
        .filter(
            row ->
                row[0].equals("arrow") && Double.parseDouble(row[5]) < Double.parseDouble(row[4]))
        .count();
  }

  @Test
  void messagesStandBesideTheNetworksRate() throws IOException {
    Path osu =
        Files.writeString(
            folder.resolve("osu.txt"),
            "# OSU MPI Latency Test v7.0\n# Size Latency (us)\n512 1.00\n1024 2.00\n");
    JsonObject ring = json(made("ring"), "--benchmark", osu);
    assertEquals(
        List.of(1024.0, 40.0, 1024 / 2e-6),
        numbers(rows(ring, "sizes").get(0), "minBytes", "messages", "networkBytesPerSecond"));
    assertEquals(
        List.of(0.0, 1.0, 10.0, 10240.0),
        numbers(rows(ring, "matrix").get(0), "sender", "receiver", "messages", "bytes"));
    assertTrue(ok("analyze", made("ring"), "--benchmark", osu).out().contains("512.0 MB/s"));
  }

  @Test
  void aHostileNameStaysText() throws IOException {
    Path trace = renamed("compute", "=a,\"b\033c");
    String cell = "\"'=a,\"\"b\033c\",";
    assertTrue(ok("analyze", trace, "--csv", "path").out().contains("\n" + cell + "3,0.40"));
    assertTrue(ok("analyze", trace, "--before", trace, "--csv").out().contains("category," + cell));
    assertEquals(1, where(json(trace), "imbalance", "category", "=a,\"b\033c").size());
    assertFalse(ok("analyze", trace).out().contains("\033"));
    assertFalse(ok("analyze", trace, "--before", trace).out().contains("\033"));
  }

  @ParameterizedTest
  @CsvSource({
    "waits,'pattern,process,'",
    "calls,'pattern,call,'",
    "regions,'pattern,region,'",
    "findings,'kind,'",
    "consequences,'finding,pattern,'",
    "causes,'process,function,file,line,seconds,'",
    "path,'category,process,'",
    "imbalance,'category,seconds,'",
    "efficiency,'parallel,'",
    "ranks,'process,useful,'",
    "matrix,'sender,'",
    "sizes,'minBytes,'"
  })
  void eachTableIsPrintedAlone(String table, String start) {
    List<String> lines = ok("analyze", "--csv", table, made("late-sender")).out().lines().toList();
    assertTrue(lines.get(0).startsWith(start) && lines.size() > 1, "" + lines);
    assertEquals(
        1,
        lines.stream().map(l -> l.replaceAll("\"[^\"]*\"|[^,]", "")).distinct().count(),
        "" + lines);
  }

  @Test
  void comparesAcrossFormatsAndRankCounts() {
    Path slog = made("late-sender").resolveSibling("late-sender.slog2");
    JsonObject found = json(made("imbalance"), "--before", slog);
    JsonObject sender = where(found, "changes", "name", "late-sender").get(0);
    assertEquals(-0.250, number(sender, "change"), SLACK);
    assertEquals(0.400 - 0.250, number(rows(found, "changes").get(0), "change"), SLACK);
    assertEquals(
        "compute", where(found, "changes", "kind", "category").get(0).get("name").getAsString());

    JsonObject fewer = json(BACKWARD, "--before", made("imbalance"));
    JsonObject compute = where(fewer, "changes", "name", "compute").get(0);
    assertEquals(0.250, number(compute, "before"), SLACK);
    assertTrue(compute.get("perRank").getAsBoolean());
    String report = ok("analyze", BACKWARD, "--before", made("imbalance")).out();
    assertTrue(
        report.contains("4 and 2 ranks") && report.contains("After: Clocks repaired"), report);
  }

  @ParameterizedTest
  @CsvSource({
    "2,--json --csv,mutually exclusive",
    "2,--csv wiats,is no table",
    "2,--clock sundial,sundial",
    "2,--root 2,which has ranks 0-1",
    "2,--root -1,must be a rank",
    "2,--from 5,no time to analyse",
    "2,--from 0.01 --to 0.01,no time to analyse",
    "2,--before old --to 1,whole runs",
    "2,--before old --csv matrix,one table",
    "2,--before old --benchmark b.json,no --benchmark",
    "1,--before old.clog2,old.clog2: no such file",
    "1,--benchmark b.json,b.json: no such file"
  })
  void badFlagsAreNamedAndPrintNoData(int status, String flags, String cause) {
    CommandResult said =
        run(Stream.concat(Stream.of("analyze", BACKWARD), Stream.of(flags.split(" "))).toArray());
    assertEquals(List.of(status, ""), List.of(said.status(), said.out()), said.err());
    assertTrue(said.err().contains(cause) && !said.err().contains("Exception"), said.err());
  }

  /** The imbalanced trace, with other letters of the same length in its names. */
  private Path renamed(String from, String to) throws IOException {
    String bytes = Files.readString(made("imbalance"), StandardCharsets.ISO_8859_1);
    return Files.writeString(
        folder.resolve("renamed.clog2"), bytes.replace(from, to), StandardCharsets.ISO_8859_1);
  }

  private static double waited(JsonObject found, String pattern, int process) {
    return where(found, "waits", "pattern", pattern).stream()
        .filter(wait -> number(wait, "process") == process)
        .mapToDouble(wait -> number(wait, "seconds"))
        .sum();
  }

  private static List<JsonObject> where(JsonObject parent, String table, String key, String value) {
    return rows(parent, table).stream()
        .filter(r -> r.get(key).getAsString().equals(value))
        .toList();
  }

  private static List<JsonObject> rows(JsonObject parent, String table) {
    return parent.getAsJsonArray(table).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static List<Double> numbers(JsonObject object, String... fields) {
    return Stream.of(fields).map(field -> number(object, field)).toList();
  }

  private static double number(JsonObject object, String field) {
    return object.get(field).getAsDouble();
  }

  private static JsonObject json(Object... args) {
    CommandResult said =
        ok(Stream.concat(Stream.of("analyze", "--json"), Stream.of(args)).toArray());
    return JsonParser.parseString(said.out()).getAsJsonObject();
  }

  private static CommandResult ok(Object... args) {
    CommandResult said = run(args);
    assertEquals(0, said.status(), said.err());
    return said;
  }

  private static CommandResult run(Object... args) {
    return Recordings.run(cache, args);
  }
}
