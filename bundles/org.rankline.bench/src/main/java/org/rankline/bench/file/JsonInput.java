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
import java.util.stream.DoubleStream;
import org.rankline.bench.Result;

/** Reads JSON values of an expected type, with errors that name the file and the place. */
final class JsonInput extends JsonReader {
  private static final Pattern PLACE = Pattern.compile("line \\d+ column \\d+");

  private final Path file;
  private int timings;

  /** Reads one value. */
  interface Part<T> {
    T read(JsonInput in) throws IOException;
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
      list.add(element.read(this));
    }
    endArray();
    return list;
  }

  String text() throws IOException {
    expect(JsonToken.STRING, "text in quotes");
    return nextString();
  }

  long whole(long min, long max) throws IOException {
    String wanted = "a whole number";
    expect(JsonToken.NUMBER, wanted);
    long value;
    try {
      value = nextLong();
    } catch (NumberFormatException e) {
      throw error("expected " + wanted);
    }
    if (value < min || value > max) {
      throw error("expected " + wanted + " from " + min + " to " + max + ", found " + value);
    }
    return value;
  }

  boolean flag() throws IOException {
    expect(JsonToken.BOOLEAN, "true or false");
    return nextBoolean();
  }

  double[] times() throws IOException {
    DoubleStream.Builder times = DoubleStream.builder();
    expect(JsonToken.BEGIN_ARRAY, "a list of times");
    beginArray();
    while (hasNext()) {
      expect(JsonToken.NUMBER, "a time in seconds");
      double time = Double.parseDouble(nextString());
      if (time < 0 || Double.isInfinite(time)) {
        throw error("a time must be finite and not negative, but is " + time);
      }
      if (++timings > Result.MAX_TIMINGS) {
        throw error("more than " + Result.MAX_TIMINGS + " timings, the limit for a result file");
      }
      times.add(time);
    }
    endArray();
    return times.build().toArray();
  }

  void expect(JsonToken token, String what) throws IOException {
    if (peek() != token) {
      throw error("expected " + what);
    }
  }

  IOException error(String cause) {
    // JsonReader tells its line and column in no other way.
    Matcher place = PLACE.matcher(toString());
    return new IOException(file + ": " + (place.find() ? place.group() : getPath()) + ": " + cause);
  }
}
