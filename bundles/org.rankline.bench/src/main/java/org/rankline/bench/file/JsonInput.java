package org.rankline.bench.file;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.bench.Result;

/** Reads JSON values of an expected type, with errors that name the file and the place. */
final class JsonInput extends JsonReader {
  private static final Pattern PLACE = Pattern.compile("line \\d+ column \\d+");

  private final Path file;

  /** Reads one element of a list. */
  interface Part<T> {
    T read() throws IOException;
  }

  JsonInput(Path file, Reader in) {
    super(in);
    this.file = file;
  }

  <T> List<T> list(Part<T> element) throws IOException {
    List<T> list = new ArrayList<>();
    expect(JsonToken.BEGIN_ARRAY, "a list");
    beginArray();
    while (hasNext()) {
      if (list.size() == Result.MAX_TIMINGS) {
        throw error("more than " + Result.MAX_TIMINGS + " entries, the limit for a list");
      }
      list.add(element.read());
    }
    endArray();
    return list;
  }

  String text() throws IOException {
    expect(JsonToken.STRING, "text in quotes");
    return nextString();
  }

  long whole(long min, long max) throws IOException {
    String wanted = "a whole number from " + min + " to " + max;
    expect(JsonToken.NUMBER, wanted);
    long value;
    try {
      value = nextLong();
    } catch (NumberFormatException e) {
      throw error("expected " + wanted);
    }
    if (value < min || value > max) {
      throw error("expected " + wanted + ", found " + value);
    }
    return value;
  }

  void enterObject(String what) throws IOException {
    expect(JsonToken.BEGIN_OBJECT, what);
    beginObject();
  }

  void expect(JsonToken token, String what) throws IOException {
    if (peek() != token) {
      throw error("expected " + what);
    }
  }

  <T> T required(T value, String name) throws IOException {
    if (value == null) {
      throw error("the object that ends here lacks \"" + name + "\"");
    }
    return value;
  }

  IOException error(String cause) {
    // JsonReader tells its line and column in no other way.
    Matcher place = PLACE.matcher(toString());
    return new IOException(file + ": " + (place.find() ? place.group() : getPath()) + ": " + cause);
  }
}
