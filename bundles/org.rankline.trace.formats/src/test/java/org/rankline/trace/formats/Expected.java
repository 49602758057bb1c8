package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;

/** Holds an overview against the {@code .expected.json} beside its trace. */
public final class Expected {
  private Expected() {}

  /** Times may differ by what rounding each drawable to nanoseconds explains. */
  public static void check(Path trace, Overview actual) throws IOException {
    String text = Files.readString(Path.of(trace + ".expected.json"));
    JsonObject json = JsonParser.parseString(text).getAsJsonObject();
    assertEquals(json.get("format").getAsString(), actual.format());
    assertEquals(json.get("version").getAsString(), actual.version());
    assertEquals(json.get("processes").getAsInt(), actual.processes(), "processes");
    assertEquals(json.get("threads").getAsInt(), actual.threads(), "threads");
    if (json.has("start")) {
      assertEquals(nanos(json, "start"), actual.start(), 2, "start");
      assertEquals(nanos(json, "end"), actual.end(), 2, "end");
    }
    for (Shape shape : Shape.values()) {
      String field = shape.word() + "s";
      assertEquals(json.get(field).getAsLong(), actual.count(shape), field);
    }
    if (json.has("arrowBytes")) {
      assertEquals(json.get("arrowBytes").getAsLong(), actual.arrowBytes(), "arrowBytes");
    }

    JsonArray categories = json.getAsJsonArray("categories");
    List<Tally> totals = actual.totals().stream().filter(tally -> tally.count() > 0).toList();
    assertEquals(categories.size(), totals.size(), () -> "categories: " + actual.categories());
    for (int i = 0; i < totals.size(); i++) {
      JsonObject expected = categories.get(i).getAsJsonObject();
      Tally tally = totals.get(i);
      Category category = actual.categories().get(tally.category());
      String name = category.name();
      assertEquals(expected.get("name").getAsString(), name);
      assertEquals(expected.get("kind").getAsString(), category.shape().word(), name);
      assertEquals(expected.get("color").getAsString(), category.hexColor(), name);
      assertEquals(expected.get("count").getAsLong(), tally.count(), name);
      assertEquals(nanos(expected, "inclusive"), tally.total(), tally.count() + 1, name);
    }
  }

  private static double nanos(JsonObject json, String field) {
    return json.get(field).getAsBigDecimal().movePointRight(9).doubleValue();
  }
}
