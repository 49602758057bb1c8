package org.rankline.bench.file;

import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.scan.Scan;

/** Streams a result file into memory and checks its shape. Unknown fields are passed over. */
final class ResultReader {
  private final Path file;
  private final JsonInput json;
  private int timings;

  ResultReader(Path file, Reader in) {
    this.file = file;
    json = new JsonInput(file, in);
  }

  Result read() throws IOException {
    try {
      Result result = result();
      json.expect(JsonToken.END_DOCUMENT, "the end of the file");
      return result;
    } catch (EOFException e) {
      throw json.error(json.getPath().equals("$") ? "the file is empty" : "the file is cut off");
    } catch (MalformedJsonException e) {
      throw json.error("not valid JSON");
    }
  }

  private Result result() throws IOException {
    List<Report> reports = null;
    RunInfo run = null;
    Scan scan = null;
    json.enterObject("a result file, which is a JSON object with \"reports\"");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "version" -> checkVersion(json.whole(1, Integer.MAX_VALUE));
        case "run" -> run = run();
        case "scan" -> scan = scan();
        case "reports" -> reports = json.list(this::report);
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Result(
        json.required(reports, "reports"), Optional.ofNullable(run), Optional.ofNullable(scan));
  }

  private void checkVersion(long version) throws IOException {
    if (version > ResultFile.VERSION) {
      throw json.error("the file has version " + version + "; open it with a newer Rankline");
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
    json.enterObject("an object");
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
            texts.put(name, json.text());
        case "status" -> status = status(json.text());
        case "repairs" -> repairs = json.list(json::text);
        case "hosts" -> hosts = json.list(json::text);
        case "cores" -> cores = json.list(json::text);
        case "iterations" -> iterations = json.list(() -> (int) json.whole(0, Integer.MAX_VALUE));
        case "warnings" -> warnings = json.list(json::text);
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
    throw json.error("unknown status \"" + id + "\"");
  }

  private Scan scan() throws IOException {
    Long bytes = null;
    Integer iterations = null;
    List<String> hosts = null;
    List<Scan.Link> links = null;
    json.enterObject("a pair scan");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "bytes" -> bytes = json.whole(0, Long.MAX_VALUE);
        case "iterations" -> iterations = (int) json.whole(1, Integer.MAX_VALUE);
        case "hosts" -> hosts = json.list(json::text);
        case "links" -> links = json.list(this::link);
        default -> json.skipValue();
      }
    }
    json.endObject();
    if (json.required(links, "links").isEmpty()) {
      throw json.error("the scan that ends here has no links");
    }
    try {
      return new Scan(
          json.required(hosts, "hosts"),
          json.required(bytes, "bytes"),
          json.required(iterations, "iterations"),
          links);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": $.scan: " + e.getMessage(), e);
    }
  }

  private Scan.Link link() throws IOException {
    Integer a = null;
    Integer b = null;
    double[] seconds = null;
    json.enterObject("a link");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "a" -> a = (int) json.whole(0, Integer.MAX_VALUE);
        case "b" -> b = (int) json.whole(0, Integer.MAX_VALUE);
        case "seconds" -> seconds = times();
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Scan.Link(
        json.required(a, "a"), json.required(b, "b"), json.required(seconds, "seconds"));
  }

  private Report report() throws IOException {
    String path = json.getPath();
    String title = null;
    Integer pes = null;
    Long iterations = null;
    Integer cases = null;
    List<Row> rows = null;
    boolean barrierAfterEachCall = false;
    json.enterObject("a report");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "title" -> title = json.text();
        case "pes" -> pes = (int) json.whole(1, Integer.MAX_VALUE);
        case "iterations" -> iterations = json.whole(0, Long.MAX_VALUE);
        case "cases" -> cases = (int) json.whole(0, Integer.MAX_VALUE);
        case "barrierAfterEachCall" -> {
          json.expect(JsonToken.BOOLEAN, "true or false");
          barrierAfterEachCall = json.nextBoolean();
        }
        case "rows" -> rows = json.list(this::row);
        default -> json.skipValue();
      }
    }
    json.endObject();
    Report report =
        new Report(
            json.required(title, "title"),
            json.required(pes, "pes"),
            json.required(iterations, "iterations"),
            json.required(cases, "cases"),
            json.required(rows, "rows"),
            barrierAfterEachCall);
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
    json.enterObject("a row");
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "bytes" -> bytes = json.whole(0, Long.MAX_VALUE);
        case "bytesMoved" -> bytesMoved = json.whole(0, Long.MAX_VALUE);
        case "seconds" -> seconds = json.list(this::times);
        default -> json.skipValue();
      }
    }
    json.endObject();
    return new Row(
        json.required(bytes, "bytes"),
        json.required(bytesMoved, "bytesMoved"),
        json.required(seconds, "seconds").toArray(double[][]::new));
  }

  private double[] times() throws IOException {
    DoubleStream.Builder times = DoubleStream.builder();
    json.expect(JsonToken.BEGIN_ARRAY, "a list of times");
    json.beginArray();
    while (json.hasNext()) {
      json.expect(JsonToken.NUMBER, "a time in seconds");
      double time = Double.parseDouble(json.nextString());
      if (time < 0 || Double.isInfinite(time)) {
        throw json.error("a time must be finite and not negative, but is " + time);
      }
      if (++timings > Result.MAX_TIMINGS) {
        throw json.error(
            "more than " + Result.MAX_TIMINGS + " timings, the limit for a result file");
      }
      times.add(time);
    }
    json.endArray();
    return times.build().toArray();
  }
}
