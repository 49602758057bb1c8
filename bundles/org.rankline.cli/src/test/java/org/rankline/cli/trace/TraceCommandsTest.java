package org.rankline.cli.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.CommandResult;
import org.rankline.core.Progress;

/** {@code info}, {@code dump} and {@code profile}, on traces that MPE wrote. */
@Timeout(60)
public class TraceCommandsTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));
  private static final Path HALO = ROOT.resolve("testdata/traces/halo16.clog2");

  /** The reference and the index round each time to a nanosecond. */
  private static final double NANO = 1e-9;

  private String out;
  private String err;
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> infoAgreesWithMpe() throws IOException {
    try (Stream<Path> files = Files.walk(shared())) {
      List<Path> traces = files.filter(f -> f.toString().endsWith(".clog2")).sorted().toList();
      assertFalse(traces.isEmpty());
      return DynamicTest.stream(traces.stream(), f -> "" + f.getFileName(), this::checkInfo);
    }
  }

  private void checkInfo(Path trace) throws IOException {
    JsonObject expected = expected(trace);
    JsonObject found = json("info", trace, "--json");
    for (String field :
        "format version processes threads states events arrows arrowBytes".split(" ")) {
      assertEquals(expected.get(field), found.get(field), field);
    }
    assertEquals(number(expected, "start"), number(found, "start"), 2 * NANO);
    assertEquals(number(expected, "end"), number(found, "end"), 2 * NANO);
    assertEquals(categories(expected).size(), categories(found).size());
    for (int i = 0; i < categories(expected).size(); i++) {
      JsonObject wanted = categories(expected).get(i);
      JsonObject got = categories(found).get(i);
      assertEquals(
          wanted.remove("inclusive").getAsDouble(),
          got.remove("inclusive").getAsDouble(),
          slack(wanted));
      assertEquals(wanted, got);
    }
    assertEquals(
        found.getAsJsonArray("warnings").asList().stream()
            .map(warning -> "warning: " + warning.getAsString())
            .toList(),
        err.lines().toList());
  }

  @Test
  void looseHalvesAreWarnedOfAndNotDumped() {
    JsonArray warnings = json("info", made("unmatched"), "--json").getAsJsonArray("warnings");
    assertEquals(4, warnings.size(), err);
    assertEquals(3, dump("message", made("unmatched")).size());
    assertFalse(out.contains("never"), out);
    assertTrue(err.contains("warning: 1 send without a receive"), err);
  }

  @ParameterizedTest
  @CsvSource({"info,'Total (s)'", "profile,'Inclusive (s)'"})
  void tablesAreAligned(String command, String heading) {
    assertEquals(0, run(command, HALO), err);
    String header = out.lines().filter(line -> line.startsWith("Category")).findAny().orElseThrow();
    int end = header.indexOf(heading) + heading.length();
    for (String start : List.of("compute .* 10\\.10347\\d{4}", "MPI_Barrier .* 0\\.01556\\d{4}")) {
      assertTrue(
          out.lines().anyMatch(l -> l.length() >= end && l.substring(0, end).matches(start)), out);
    }
  }

  @Test
  void dumpHoldsEveryDrawable() throws IOException {
    for (JsonObject category : categories(expected(HALO))) {
      List<String[]> rows = dump(category.get("name").getAsString(), HALO);
      assertEquals(number(category, "count"), rows.size());
      assertEquals(category.get("kind").getAsString(), rows.get(0)[0]);
      double total = rows.stream().mapToDouble(TraceCommandsTest::length).sum();
      assertEquals(number(category, "inclusive"), total, slack(category));
    }
    assertTrue(out.startsWith("kind,category,process,thread,start,end,peer,tag,bytes,info\n"));
  }

  @Test
  void theRingPassesItsTokenTenTimes() {
    assertEquals(
        IntStream.range(0, 40)
            .mapToObj(i -> List.of("" + i / 10, "" + (i / 10 + 1) % 4, "" + i % 10, "1024"))
            .toList(),
        dump("message", made("ring")).stream().map(r -> List.of(r[2], r[6], r[7], r[8])).toList());
  }

  @Test
  void aBackwardArrowEndsBeforeItStarts() {
    List<String[]> arrows = dump("message", made("backward"), "--from", "-1");
    assertEquals(12, arrows.size());
    arrows.forEach(row -> assertEquals(row[2].equals("0"), length(row) < 0));
  }

  @Test
  void dumpDecodesInfo() {
    assertEquals("step=2 dt=0.125", dump("time step", made("user-states")).get(2)[9]);
    assertEquals("method=gmres iterations=10", dump("solve", made("user-states")).get(0)[9]);
  }

  @Test
  void aRangeIsHalfOpenAndClipsOnlyTheProfile() {
    String[] state = dump("compute", HALO).get(0);
    BigDecimal end = new BigDecimal(state[5]);
    BigDecimal inside = end.subtract(new BigDecimal("7e-9"));
    assertEquals(List.of(state), List.of(dump("compute", HALO, "--from", inside).get(0)));
    assertFalse(Arrays.equals(state, dump("compute", HALO, "--from", end).get(0)));
    assertTrue(dump("compute", HALO, "--to", state[4]).stream().noneMatch(r -> r[2].equals("0")));
    assertEquals(0, run("profile", HALO, "--by-rank", "--csv", "--from", inside, "--to", end));
    assertEquals(
        List.of(
            "process,name,count,inclusive,exclusive,kind",
            "0,compute,1,0.000000007,0.000000007,state"),
        out.lines().limit(2).toList());
    assertEquals(List.of(), categories(json("profile", HALO, "--json", "--from", "5")));
  }

  @Test
  void eachRankComputesLongerAndWaitsLess() {
    JsonObject profile = json("profile", made("imbalance"), "--by-rank", "--json");
    double[] computed = {0.1004, 0.2004, 0.3003, 0.4003};
    double[] waited = {0.3006, 0.2004, 0.1004, 0.0002};
    for (int rank = 0; rank < 4; rank++) {
      assertEquals(rank, number(named(profile, "compute").get(rank), "process"));
      assertEquals(5, number(named(profile, "compute").get(rank), "count"));
      assertEquals(computed[rank], number(named(profile, "compute").get(rank), "exclusive"), 1e-4);
      assertEquals(
          waited[rank], number(named(profile, "MPI_Allreduce").get(rank), "inclusive"), 1e-4);
    }
  }

  @Test
  void recursionCountsOnce() {
    JsonObject descend = named(json("profile", made("recursive"), "--json"), "descend").get(0);
    assertEquals(16, number(descend, "count"));
    // The outermost calls are 12 of every 30 ms, of the 0.1307 s that all calls add up to.
    assertEquals(0.1307 * 12 / 30, number(descend, "inclusive"), 0.002);
    assertEquals(descend.get("inclusive"), descend.get("exclusive"));
  }

  @Test
  void exclusiveTimeLeavesOutTheChildren() throws IOException {
    JsonObject reference = expected(HALO);
    double outer = number(named(reference, "MPI_Waitall").get(0), "inclusive");
    double inner = number(named(reference, "MPE_Irecv_waited").get(0), "inclusive");
    JsonObject found = named(json("profile", HALO, "--json"), "MPI_Waitall").get(0);
    assertEquals(outer - inner, number(found, "exclusive"), (192 + 768) * NANO);
  }

  @Test
  void aDamagedIndexIsRebuiltBeforeAnythingIsPrinted() throws IOException {
    assertEquals(0, run("dump", HALO));
    String sound = out;
    try (Stream<Path> files = Files.walk(folder)) {
      Path records = files.filter(file -> file.endsWith("part-0")).findAny().orElseThrow();
      byte[] bytes = Files.readAllBytes(records);
      bytes[bytes.length - 1000] ^= 1;
      Files.write(records, bytes);
    }
    assertEquals(0, run("dump", HALO), err);
    assertEquals(sound, out);
  }

  @Test
  void dumpStopsWhenItsOutputIsClosed() {
    AtomicInteger writes = new AtomicInteger();
    Writer closed =
        new Writer() {
          @Override
          public void write(char[] text, int from, int length) throws IOException {
            writes.incrementAndGet();
            throw new IOException("Broken pipe");
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    CommandResult said =
        CommandResult.by(closed, Progress.NONE, CommandResult.cacheIn(folder), "dump", HALO);
    err = said.err();
    assertEquals(1, said.status());
    assertEquals(1, writes.get());
  }

  @ParameterizedTest
  @ValueSource(strings = {"info", "dump", "profile"})
  void badInputGetsOneLine(String command) throws IOException {
    Map.of(
            folder.resolve("missing"),
            "no such file",
            folder,
            "a folder",
            Files.writeString(folder.resolve("empty"), ""),
            "the file is empty",
            Files.writeString(folder.resolve("text"), "hello\n"),
            "not a trace",
            Files.write(folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(HALO), 40)),
            "byte ")
        .forEach(
            (file, cause) -> {
              assertEquals(1, run(command, file), err);
              assertEquals("", out);
              assertEquals(1, err.lines().count(), err);
              assertTrue(err.startsWith("rankline: " + file + ": ") && err.contains(cause), err);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "--from NaN,not a number",
    "--to 1ms,not a number",
    "--to 1e999999999,126 years",
    "--from 2 --to 1,later than",
    "--to 1 --from 1.000000001,later than",
    "--json --csv,mutually exclusive"
  })
  void badUsageIsRefusedBeforeTheFileIsRead(String options, String cause) {
    assertEquals(2, run((Object[]) ("profile missing " + options).split(" ")));
    assertTrue(err.contains(cause) && !err.contains("Exception"), err);
  }

  public static Path shared() {
    Path traces = ROOT.resolve("../shared/traces").normalize();
    String missing = traces + " is missing";
    assertFalse("true".equals(System.getenv("CI")) && !Files.isDirectory(traces), missing);
    assumeTrue(Files.isDirectory(traces), missing);
    return traces;
  }

  public static Path made(String name) {
    return shared().resolve("made/" + name + ".clog2");
  }

  private static JsonObject expected(Path trace) throws IOException {
    return JsonParser.parseString(Files.readString(Path.of(trace + ".expected.json")))
        .getAsJsonObject();
  }

  private static List<JsonObject> categories(JsonObject parent) {
    return parent.getAsJsonArray("categories").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static List<JsonObject> named(JsonObject parent, String name) {
    return categories(parent).stream()
        .filter(c -> c.get("name").getAsString().equals(name))
        .toList();
  }

  private static double number(JsonObject object, String field) {
    return object.get(field).getAsDouble();
  }

  private static double slack(JsonObject category) {
    return NANO * (number(category, "count") + 1);
  }

  private static double length(String[] row) {
    return Double.parseDouble(row[5]) - Double.parseDouble(row[4]);
  }

  /** The rows of one category. No cell of these traces has a comma. */
  private List<String[]> dump(String category, Object... args) {
    assertEquals(0, run(Stream.concat(Stream.of("dump"), Stream.of(args)).toArray()), err);
    return out.lines()
        .skip(1)
        .map(line -> line.split(",", -1))
        .filter(row -> row[1].equals(category))
        .toList();
  }

  private JsonObject json(Object... args) {
    assertEquals(0, run(args), err);
    return JsonParser.parseString(out).getAsJsonObject();
  }

  @Test
  void convertWritesEveryDrawableAndJoinsEachFlow() throws IOException {
    Path file = folder.resolve("halo.json");
    assertEquals(0, run("convert", HALO, "-o", file), err);
    Map<String, Integer> counts = new HashMap<>();
    Map<String, Double> flows = new HashMap<>();
    for (JsonElement element :
        JsonParser.parseString(Files.readString(file))
            .getAsJsonObject()
            .getAsJsonArray("traceEvents")) {
      JsonObject event = element.getAsJsonObject();
      counts.merge(event.get(event.has("cat") ? "cat" : "name").getAsString(), 1, Integer::sum);
      if (event.has("flow_out")) {
        flows.put(event.get("bind_id").getAsString(), event.get("ts").getAsDouble());
      } else if (event.has("flow_in")) {
        assertTrue(
            flows.remove(event.get("bind_id").getAsString()) <= event.get("ts").getAsDouble());
      }
    }
    JsonObject expected = expected(HALO);
    assertEquals(Map.of(), flows);
    assertEquals(expected.get("processes").getAsInt(), counts.get("process_name"));
    assertEquals(expected.get("states").getAsInt(), counts.get("state"));
    assertEquals(expected.get("events").getAsInt(), counts.get("event"));
    assertEquals(2 * expected.get("arrows").getAsInt(), counts.get("message"));

    assertEquals(0, run("convert", HALO, "-o", file, "--from", "2"), err);
    assertFalse(Files.readString(file).contains("compute"));
    assertEquals(2, run("convert", file, "-o", file));
  }

  private int run(Object... args) {
    CommandResult said = CommandResult.by(CommandResult.cacheIn(folder), args);
    out = said.out();
    err = said.err();
    return said.status();
  }
}
