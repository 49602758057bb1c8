package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.cli.CommandResult;
import org.rankline.cli.record.Recordings;

/** The messages and collectives of {@code analyze}. The sizes are those in volumes.c. */
@Timeout(240)
class MessageTablesTest {
  private static final Path DATA = Path.of(System.getProperty("rankline.root"), "testdata");

  @TempDir Path folder;

  @Test
  void realProgramHasItsBytesOnItsCommunicatorsInEachFormat() throws Exception {
    Path program = Recordings.compile(folder, "openmpi", DATA.resolve("recorder/volumes.c"));
    Path recorded = folder.resolve("volumes.rankline");
    ok("record", "-o", recorded, "--", "mpiexec.openmpi", "-n", 4, program);
    checkBytes(recorded);
    checkNames(recorded);
    for (String name : List.of("volumes.otf2", "volumes.clog2")) {
      ok("convert", recorded, "-o", folder.resolve(name));
      checkBytes(folder.resolve(name));
    }
    checkNames(folder.resolve("volumes.otf2"));
  }

  private void checkBytes(Path trace) {
    JsonObject all = json("analyze", trace);
    assertEquals(
        List.of(
            "MPI_Alltoall 12 48000",
            "MPI_Bcast 2 1400",
            "MPI_Iallgather 4 200",
            "MPI_Bcast 2 200",
            "MPI_Barrier 4 0"),
        rows(all, "collectives", "operation", "calls", "bytes"));
    assertEquals(
        List.of("0 6 12150", "1 6 12150", "2 6 12750", "3 6 12750"),
        rows(all, "collectivesByRank", "process", "calls", "bytes"));
    assertEquals(List.of("0 1 10", "2 3 17"), rows(all, "matrix", "sender", "receiver", "bytes"));

    String upper = rows(all, "collectives", "communicator").get(1);
    JsonObject half = json("analyze", trace, "--communicator", upper);
    assertEquals(List.of("2 3 12"), rows(half, "matrix", "sender", "receiver", "bytes"));
    assertEquals(List.of("2 700", "3 700"), rows(half, "collectivesByRank", "process", "bytes"));
    assertEquals(
        List.of("2 1 12 2 1400"),
        rows(
            half,
            "communicators",
            "ranks",
            "messages",
            "messageBytes",
            "collectiveCalls",
            "collectiveBytes"));
    JsonObject world = json("analyze", trace, "--communicator", "MPI_COMM_WORLD");
    assertEquals(List.of("2 3 5"), rows(world, "matrix", "sender", "receiver", "bytes"));
  }

  private void checkNames(Path trace) {
    JsonObject all = json("analyze", trace);
    List<String> numbers = rows(all, "collectives", "communicator");
    List<String> names = rows(all, "collectives", "communicatorName");
    assertEquals(
        List.of(
            "MPI_COMM_WORLD",
            "half #" + numbers.get(1) + " (ranks 2-3)",
            "communicator " + numbers.get(2) + " (ranks 0-3)",
            "half #" + numbers.get(3) + " (ranks 0-1)",
            "=A1, \"x\""),
        names);
    assertTrue(rows(json("info", trace), "namedCommunicators", "name").contains(names.get(1)));
    assertEquals(
        "MPI_Barrier," + numbers.get(4) + ",\"'=A1, \"\"x\"\"\",4,0",
        ok("analyze", trace, "--csv", "collectives", "--communicator", names.get(4))
            .out()
            .lines()
            .toList()
            .get(1));
    assertEquals(
        "process,calls,bytes\n0,1,100\n1,1,100\n",
        ok("analyze", trace, "--csv", "collective-ranks", "--communicator", names.get(3)).out());
    for (String unclear : List.of("half", "solver", "99")) {
      CommandResult said = Recordings.run(folder, "analyze", trace, "--communicator", unclear);
      assertEquals(List.of(2, ""), List.of(said.status(), said.out()));
      assertTrue(said.err().contains(names.get(1)), said.err());
    }
  }

  @Test
  void repairedClocksGiveNoRateAndNoDuration() {
    Path trace = DATA.resolve("traces/backward.clog2");
    JsonObject repaired = json("analyze", trace);
    JsonObject recorded = json("analyze", trace, "--clock", "recorded");
    assertEquals(
        rows(recorded, "matrix", "sender", "messages", "bytes"),
        rows(repaired, "matrix", "sender", "messages", "bytes"));
    assertEquals(
        List.of("null null null null"),
        rows(repaired, "matrix", "minSeconds", "meanSeconds", "maxSeconds", "bytesPerSecond")
            .stream()
            .distinct()
            .toList());
    assertEquals(
        List.of("null"), rows(repaired, "sizes", "bytesPerSecond").stream().distinct().toList());
    assertFalse(ok("analyze", trace).out().contains("B/s"));
    assertTrue(
        rows(json("profile", trace, "--clock", "repaired"), "categories", "kind", "inclusive")
            .contains("arrow null"));
  }

  /** Each row of a table as the values of these fields. */
  private static List<String> rows(JsonObject parent, String table, String... fields) {
    return parent.getAsJsonArray(table).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            row ->
                Stream.of(fields)
                    .map(row::get)
                    .map(value -> value.isJsonNull() ? "null" : value.getAsString())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  private JsonObject json(Object... args) {
    String out = ok(Stream.concat(Stream.of(args), Stream.of("--json")).toArray()).out();
    return JsonParser.parseString(out).getAsJsonObject();
  }

  private CommandResult ok(Object... args) {
    CommandResult said = Recordings.run(folder, args);
    assertEquals(0, said.status(), said.err());
    return said;
  }
}
