package org.rankline.trace.service.legend;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.FunctionChoices;

/** Reads and writes a {@link LegendProfile} as JSON. */
public final class LegendProfileFile {
  /** In place of a shape, for a sampled function. */
  static final String FUNCTION = "function";

  private static final int VERSION = 1;
  private static final long MOST_BYTES = 64 << 20;

  private LegendProfileFile() {}

  static String hex(int color) {
    return "#" + HexFormat.of().toHexDigits(color, 6);
  }

  /** Replaces the file in one step. */
  public static void write(Path file, LegendProfile profile) throws IOException {
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.beginObject().name("legendProfile").value(VERSION).name("categories").beginArray();
    for (Map.Entry<LegendProfile.Key, Choice> entry : profile.choices.entrySet()) {
      LegendProfile.Key key = entry.getKey();
      json.beginObject().name("name").value(key.name()).name("shape").value(key.shape().word());
      if (key.occurrence() > 0) {
        json.name("occurrence").value(key.occurrence());
      }
      finish(json, entry.getValue());
    }
    for (Map.Entry<String, Choice> entry : new TreeMap<>(profile.functions.byName()).entrySet()) {
      json.beginObject().name("name").value(entry.getKey()).name("shape").value(FUNCTION);
      finish(json, entry.getValue());
    }
    json.endArray().endObject();
    AtomicFiles.writeString(file, text + "\n");
  }

  private static void finish(JsonWriter json, Choice choice) throws IOException {
    if (!choice.label().isEmpty()) {
      json.name("label").value(choice.label());
    }
    if (choice.color() != Category.NO_COLOR) {
      json.name("color").value(hex(choice.color()));
    }
    json.name("visible")
        .value(choice.visible())
        .name("searchable")
        .value(choice.searchable())
        .endObject();
  }

  /** Reads a profile; a failure names the file, the place and the cause. */
  public static LegendProfile read(Path file) throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new IOException(file + ": a legend profile may have 64 MiB at most");
    }
    String text;
    try {
      text = Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": not UTF-8 text; save the legend profile as UTF-8", e);
    }
    JsonReader json = new JsonReader(new StringReader(text));
    try {
      return profile(json);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + place(json) + ": " + e.getMessage(), e);
    } catch (IOException | IllegalStateException e) {
      String message = Failures.describe(e);
      String cause =
          message.startsWith("Use JsonReader") ? "malformed JSON" : message.split(" at line ")[0];
      throw new IOException(file + ": " + place(json) + ": not a legend profile: " + cause, e);
    }
  }

  /** Gson tells the line in no other way. */
  private static String place(JsonReader json) {
    return json.toString().replaceFirst("(?s).*? at (line \\d+).*", "$1");
  }

  private static LegendProfile profile(JsonReader json) throws IOException {
    Map<LegendProfile.Key, Choice> choices = new LinkedHashMap<>();
    Map<String, Choice> functions = new HashMap<>();
    boolean versioned = false;
    for (json.beginObject(); json.hasNext(); ) {
      String field = json.nextName();
      switch (word(field)) {
        case "legendprofile" -> {
          String version = json.nextString();
          require(
              version.equals(Integer.toString(VERSION)),
              "version " + version + " of legend profiles is not known to this release");
          versioned = true;
        }
        case "categories" -> {
          for (json.beginArray(); json.hasNext(); ) {
            category(json, choices, functions);
          }
          json.endArray();
        }
        default ->
            throw new IllegalArgumentException("a legend profile has no field \"" + field + "\"");
      }
    }
    json.endObject();
    require(versioned, "\"legendProfile\": 1 is missing");
    require(json.peek() == JsonToken.END_DOCUMENT, "text follows the profile");
    return new LegendProfile(choices, new FunctionChoices(functions));
  }

  private static void category(
      JsonReader json, Map<LegendProfile.Key, Choice> choices, Map<String, Choice> functions)
      throws IOException {
    String name = null;
    String shape = Shape.STATE.word();
    int occurrence = 0;
    Choice choice = Choice.NONE;
    for (json.beginObject(); json.hasNext(); ) {
      String field = json.nextName();
      if (json.peek() == JsonToken.NULL) {
        json.nextNull();
        continue;
      }
      String value =
          json.peek() == JsonToken.BOOLEAN
              ? Boolean.toString(json.nextBoolean())
              : json.nextString();
      switch (word(field)) {
        case "name" -> name = value;
        case "shape" ->
            shape = checked(value, "state|event|arrow|function", "state, event, arrow or function");
        case "occurrence" ->
            occurrence = Integer.parseInt(checked(value, "[1-9]\\d{0,8}", "a number from 1"));
        case "label" -> choice = choice.withLabel(value.strip());
        case "color", "colour" ->
            choice =
                choice.withColor(
                    HexFormat.fromHexDigits(
                        checked(value, "#?[0-9a-f]{6}", "a colour such as #4682b4")
                            .replace("#", "")));
        case "visible" -> choice = choice.withVisible(flag(value));
        case "searchable" -> choice = choice.withSearchable(flag(value));
        default -> throw new IllegalArgumentException("a category has no field \"" + field + "\"");
      }
    }
    json.endObject();
    require(name != null, "a category has no \"name\"");
    String named = Objects.requireNonNull(name);
    Choice former =
        shape.equals(FUNCTION)
            ? functions.put(named, choice)
            : choices.put(
                new LegendProfile.Key(
                    named, Shape.valueOf(shape.toUpperCase(Locale.ROOT)), occurrence),
                choice);
    require(former == null || former.equals(choice), "\"" + name + "\" is listed twice");
  }

  private static boolean flag(String value) {
    return Boolean.parseBoolean(checked(value, "true|false", "true or false"));
  }

  private static String checked(String value, String pattern, String expected) {
    require(word(value).matches(pattern), "\"" + value + "\" is not " + expected);
    return word(value);
  }

  private static String word(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
