package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.rankline.cli.CommandResult;
import org.rankline.cli.record.Recordings;

/** What {@code analyze --json} says of a trace. */
record Report(Path trace, JsonObject json) {
  static Report of(Path trace) {
    return new Report(trace, parse(trace, "analyze"));
  }

  /** Of a recording, and of the same as CLOG2. */
  static List<Report> inBothFormats(Path recording) {
    Path clog2 = recording.resolveSibling("converted.clog2");
    CommandResult said = Recordings.run(recording.getParent(), "convert", recording, "-o", clog2);
    assertEquals(0, said.status(), said.err());
    return List.of(of(recording), of(clog2));
  }

  private static JsonObject parse(Path trace, String command) {
    CommandResult said = Recordings.run(trace.getParent(), command, trace, "--json");
    assertEquals(0, said.status(), said.err());
    return JsonParser.parseString(said.out()).getAsJsonObject();
  }

  List<JsonObject> rows(String table) {
    return rows(json, table);
  }

  static List<JsonObject> rows(JsonObject parent, String table) {
    return parent.getAsJsonArray(table).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  /** The findings, but for starvation, which is real where four ranks spin on two cores. */
  List<JsonObject> aboutTheProgram() {
    return rows("findings").stream().filter(is("kind", "starvation").negate()).toList();
  }

  /** The exact seconds in the chosen rows of a table. */
  double seconds(String table, Predicate<JsonObject> chosen) {
    return rows(table).stream()
        .filter(chosen.and(row -> !row.has("atMost")))
        .mapToDouble(row -> row.get("seconds").getAsDouble())
        .sum();
  }

  static Predicate<JsonObject> is(String field, Object value) {
    return row ->
        row.get(field) instanceof JsonPrimitive found
            && found.getAsString().equals(value.toString());
  }

  double efficiency(String name) {
    return json.getAsJsonObject("efficiency").get(name).getAsDouble();
  }

  /** The seconds that the profile gives a call. */
  double timeIn(String call) {
    return rows(parse(trace, "profile"), "categories").stream()
        .filter(is("name", call))
        .mapToDouble(row -> row.get("inclusive").getAsDouble())
        .sum();
  }

  @Override
  public String toString() {
    JsonObject told = new JsonObject();
    for (String name :
        List.of("findings", "causes", "waitsByCall", "waits", "ranks", "efficiency", "stuck")) {
      told.add(name, json.get(name));
    }
    return trace.getFileName() + " " + told;
  }
}
