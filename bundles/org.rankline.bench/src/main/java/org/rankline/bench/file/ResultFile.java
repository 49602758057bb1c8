package org.rankline.bench.file;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.scan.Scan;
import org.rankline.core.AtomicFiles;

/** Result files: versioned JSON with the raw timings. docs/benchmarks.md describes them. */
public final class ResultFile {
  /** The value of a result file's first field, {@code format}. */
  public static final String FORMAT = "rankline-result";

  static final int VERSION = 1;
  private static final long MAX_BYTES = 256L << 20;

  private ResultFile() {}

  /** Reads a result file, or a bare {@code {"reports": [...]}}. */
  public static Result read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + ": is larger than 256 MiB, the limit for a result file");
    }
    try (Reader in = Files.newBufferedReader(file)) {
      return new ResultReader(file, in).read();
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": is not UTF-8 text; a result file is JSON, saved as UTF-8", e);
    }
  }

  /** Writes the file atomically. */
  public static void write(Path file, Result result) throws IOException {
    AtomicFiles.write(
        file,
        out -> {
          OutputStreamWriter text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
          JsonWriter json = new JsonWriter(text);
          json.setIndent(" ");
          json.beginObject().name("format").value(FORMAT).name("version").value(VERSION);
          if (result.run().isPresent()) {
            write(json.name("run"), result.run().get());
          }
          if (result.scan().isPresent()) {
            write(json.name("scan"), result.scan().get());
          }
          json.name("reports").beginArray();
          for (Report report : result.reports()) {
            write(json, report);
          }
          json.endArray().endObject();
          text.append('\n').flush();
        });
  }

  private static void write(JsonWriter json, RunInfo run) throws IOException {
    json.beginObject().name("date").value(run.date()).name("status").value(run.status().id());
    json.name("failure").value(run.failure());
    json.name("pattern").value(run.pattern()).name("sizes").value(run.sizes());
    json.name("transport").value(run.transport());
    json.name("mpi").value(run.mpi()).name("java").value(run.java());
    json.name("target").value(run.origin().target()).name("ssh").value(run.origin().sshHost());
    json.name("jobId").value(run.origin().jobId());
    write(json.name("repairs"), run.origin().repairs());
    write(json.name("hosts"), run.hosts());
    write(json.name("cores"), run.cores());
    json.name("iterations").jsonValue(run.iterations().toString());
    write(json.name("warnings"), run.warnings());
    json.endObject();
  }

  private static void write(JsonWriter json, List<String> texts) throws IOException {
    json.beginArray();
    for (String text : texts) {
      json.value(text);
    }
    json.endArray();
  }

  private static void write(JsonWriter json, Scan scan) throws IOException {
    json.beginObject().name("bytes").value(scan.bytes());
    json.name("iterations").value(scan.iterations());
    write(json.name("hosts"), scan.hosts());
    json.name("links").beginArray();
    for (Scan.Link link : scan.links()) {
      json.beginObject().name("a").value(link.a()).name("b").value(link.b());
      json.name("seconds").jsonValue(Arrays.toString(link.seconds())).endObject();
    }
    json.endArray().endObject();
  }

  private static void write(JsonWriter json, Report report) throws IOException {
    json.beginObject().name("title").value(report.title()).name("pes").value(report.pes());
    json.name("iterations").value(report.iterations()).name("cases").value(report.cases());
    if (report.barrierAfterEachCall()) {
      json.name("barrierAfterEachCall").value(true);
    }
    json.name("rows").beginArray();
    for (Row row : report.rows()) {
      json.beginObject().name("bytes").value(row.bytes());
      json.name("bytesMoved").value(row.bytesMoved()).name("seconds").beginArray();
      for (double[] rank : row.seconds()) {
        json.jsonValue(Arrays.toString(rank));
      }
      json.endArray().endObject();
    }
    json.endArray().endObject();
  }
}
