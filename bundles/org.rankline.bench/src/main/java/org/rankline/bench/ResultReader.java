package org.rankline.bench;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.rankline.bench.scan.Scan;

/** Streams a result file into memory and checks its shape. Unknown fields are passed over. */
final class ResultReader {
  private static final Pattern PLACE = Pattern.compile("line \\d+ column \\d+");

  private final Path file;
  private final JsonReader json;
  private int timings;

  private interface Part<T> {
    T read() throws IOException;
  }

  ResultReader(Path file, Reader in) {
    this.file = file;
    json = new JsonReader(in);
  }

  Result read() throws IOException {
    try {
      Result result = result();
      expect(JsonToken.END_DOCUMENT, "the end of the file");
      return result;
    } catch (EOFException e) {
      throw error(json.getPath().equals("$") ? "the file is empty" : "the file is cut off");
    } catch (MalformedJsonException e) {
      throw error("not valid JSON");
    }
  }

  private Result result() throws IOException {
    List<Report> reports = null;
    RunInfo run = null;
    Scan scan = null;
    beginObject("a result file, which is a JSON object with \"reports\"");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "version" -> checkVersion(whole(1, Integer.MAX_VALUE));
        case "run" -> run = run();
        case "scan" -> scan = scan();
        case "reports" -> reports = list(this::report);
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Result(
        required(reports, "reports"), Optional.ofNullable(run), Optional.ofNullable(scan));
  }

  private void checkVersion(long version) throws IOException {
    if (version > ResultFile.VERSION) {
      throw error("the file has version " + version + "; open it with a newer Rankline");
    }
  }

  private RunInfo run() throws IOException {
    Map<String, String> texts = new HashMap<>();
    RunInfo.Status status = RunInfo.Status.FINISHED;
    List<String> repairs = List.of();
    List<String> hosts = List.of();
    List<String> cores = List.of();
    List<Integer> iterations = List.of();
    List<String> warnings = List.of();
    beginObject("an object");
    while (json.hasNext()) {
      String name = json.nextName();
      switch (name) {
        case "date",
            "failure",
            "pattern",
            "sizes",
            "transport",
            "mpi",
            "java",
            "target",
            "ssh",
            "jobId" ->
            texts.put(name, text());
        case "status" -> status = status(text());
        case "repairs" -> repairs = list(this::text);
        case "hosts" -> hosts = list(this::text);
        case "cores" -> cores = list(this::text);
        case "iterations" -> iterations = list(() -> (int) whole(0, Integer.MAX_VALUE));
        case "warnings" -> warnings = list(this::text);
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new RunInfo(
        texts.getOrDefault("date", ""),
        status,
        texts.getOrDefault("failure", ""),
        texts.getOrDefault("pattern", ""),
        texts.getOrDefault("sizes", ""),
        texts.getOrDefault("transport", ""),
        texts.getOrDefault("mpi", ""),
        texts.getOrDefault("java", ""),
        hosts,
        warnings,
        new RunInfo.Origin(
            texts.getOrDefault("target", ""),
            texts.getOrDefault("ssh", ""),
            texts.getOrDefault("jobId", ""),
            repairs),
        cores,
        iterations);
  }

  private RunInfo.Status status(String id) throws IOException {
    for (RunInfo.Status status : RunInfo.Status.values()) {
      if (status.id().equalsIgnoreCase(id)) {
        return status;
      }
    }
    throw error("unknown status \"" + id + "\"");
  }

  private Scan scan() throws IOException {
    Long bytes = null;
    Integer iterations = null;
    List<String> hosts = null;
    List<Scan.Link> links = null;
    beginObject("a pair scan");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "bytes" -> bytes = whole(0, Long.MAX_VALUE);
        case "iterations" -> iterations = (int) whole(1, Integer.MAX_VALUE);
        case "hosts" -> hosts = list(this::text);
        case "links" -> links = list(this::link);
        default -> json.skipValue();
      }
    }
    json.endObject();
    if (required(links, "links").isEmpty()) {
      throw error("the scan that ends here has no links");
    }
    try {
      return new Scan(
          required(hosts, "hosts"),
          required(bytes, "bytes"),
          required(iterations, "iterations"),
          links);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": $.scan: " + e.getMessage(), e);
    }
  }

  private Scan.Link link() throws IOException {
    Integer a = null;
    Integer b = null;
    double[] seconds = null;
    beginObject("a link");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "a" -> a = (int) whole(0, Integer.MAX_VALUE);
        case "b" -> b = (int) whole(0, Integer.MAX_VALUE);
        case "seconds" -> seconds = times();
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Scan.Link(required(a, "a"), required(b, "b"), required(seconds, "seconds"));
  }

  private Report report() throws IOException {
    String path = json.getPath();
    String title = null;
    Integer pes = null;
    Long iterations = null;
    Integer cases = null;
    List<Row> rows = null;
    beginObject("a report");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "title" -> title = text();
        case "pes" -> pes = (int) whole(1, Integer.MAX_VALUE);
        case "iterations" -> iterations = whole(0, Long.MAX_VALUE);
        case "cases" -> cases = (int) whole(0, Integer.MAX_VALUE);
        case "rows" -> rows = list(this::row);
        default -> json.skipValue();
      }
    }
    json.endObject();
    Report report =
        new Report(
            required(title, "title"),
            required(pes, "pes"),
            required(iterations, "iterations"),
            required(cases, "cases"),
            required(rows, "rows"));
    checkShape(report, path);
    return report;
  }

  private void checkShape(Report report, String path) throws IOException {
    for (int r = 0; r < report.rows().size(); r++) {
      double[][] seconds = report.rows().get(r).seconds();
      String place = file + ": " + path + ".rows[" + r + "].seconds";
      if (seconds.length != report.pes()) {
        throw new IOException(
            place + ": has " + seconds.length + " lists, but \"pes\" is " + report.pes());
      }
      for (int p = 0; p < seconds.length; p++) {
        if (seconds[p].length != report.cases()) {
          throw new IOException(
              place
                  + "["
                  + p
                  + "]: has "
                  + seconds[p].length
                  + " times, but \"cases\" is "
                  + report.cases());
        }
      }
    }
  }

  private Row row() throws IOException {
    Long bytes = null;
    Long bytesMoved = null;
    List<double[]> seconds = null;
    beginObject("a row");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "bytes" -> bytes = whole(0, Long.MAX_VALUE);
        case "bytesMoved" -> bytesMoved = whole(0, Long.MAX_VALUE);
        case "seconds" -> seconds = list(this::times);
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Row(
        required(bytes, "bytes"),
        required(bytesMoved, "bytesMoved"),
        required(seconds, "seconds").toArray(double[][]::new));
  }

  private double[] times() throws IOException {
    DoubleStream.Builder times = DoubleStream.builder();
    expect(JsonToken.BEGIN_ARRAY, "a list of times");
    json.beginArray();
    while (json.hasNext()) {
      expect(JsonToken.NUMBER, "a time in seconds");
      double time = Double.parseDouble(json.nextString());
      if (time < 0 || Double.isInfinite(time)) {
        throw error("a time must be finite and not negative, but is " + time);
      }
      if (++timings > Result.MAX_TIMINGS) {
        throw error("more than " + Result.MAX_TIMINGS + " timings, the limit for a result file");
      }
      times.add(time);
    }
    json.endArray();
    return times.build().toArray();
  }

  private <T> List<T> list(Part<T> element) throws IOException {
    List<T> list = new ArrayList<>();
    expect(JsonToken.BEGIN_ARRAY, "a list");
    json.beginArray();
    while (json.hasNext()) {
      if (list.size() == Result.MAX_TIMINGS) {
        throw error("more than " + Result.MAX_TIMINGS + " entries, the limit for a list");
      }
      list.add(element.read());
    }
    json.endArray();
    return list;
  }

  private String text() throws IOException {
    expect(JsonToken.STRING, "text in quotes");
    return json.nextString();
  }

  private long whole(long min, long max) throws IOException {
    String wanted = "a whole number from " + min + " to " + max;
    expect(JsonToken.NUMBER, wanted);
    long value;
    try {
      value = json.nextLong();
    } catch (NumberFormatException e) {
      throw error("expected " + wanted);
    }
    if (value < min || value > max) {
      throw error("expected " + wanted + ", found " + value);
    }
    return value;
  }

  private void beginObject(String what) throws IOException {
    expect(JsonToken.BEGIN_OBJECT, what);
    json.beginObject();
  }

  private void expect(JsonToken token, String what) throws IOException {
    if (json.peek() != token) {
      throw error("expected " + what);
    }
  }

  private <T> T required(T value, String name) throws IOException {
    if (value == null) {
      throw error("the object that ends here lacks \"" + name + "\"");
    }
    return value;
  }

  private IOException error(String cause) {
    // JsonReader tells its line and column in no other way.
    Matcher place = PLACE.matcher(json.toString());
    return new IOException(
        file + ": " + (place.find() ? place.group() : json.getPath()) + ": " + cause);
  }
}
