package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.cli.CommandResult;
import org.rankline.core.Progress;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.model.Overview;

/** Reads a recording as it is, and as the CLOG2 file that is made of it. */
final class BothFormats {
  private final Path folder;
  private final Path trace;

  private BothFormats(Path folder, Path trace) {
    this.folder = folder;
    this.trace = trace;
  }

  static List<BothFormats> of(Path folder, Path recording) {
    BothFormats original = new BothFormats(folder, recording);
    Path clog2 = folder.resolve(recording.getFileName() + ".clog2");
    original.ask("convert", "-o", clog2.toString());
    return List.of(original, new BothFormats(folder, clog2));
  }

  Overview overview() throws IOException {
    Traces traces = new Traces(Formats.all(), folder.resolve("index"), Long.MAX_VALUE);
    try (Trace opened = traces.open(trace, Progress.NONE)) {
      return opened.overview();
    }
  }

  /** What {@code analyze} says, of the whole run or from one time to another. */
  JsonObject analysis(String... range) {
    String said =
        range.length == 0
            ? ask("analyze", "--json")
            : ask("analyze", "--json", "--from", range[0], "--to", range[1]);
    return JsonParser.parseString(said).getAsJsonObject();
  }

  /** The seconds that an analysis puts down to one use of a rank's time. */
  static double seconds(JsonObject analysis, int rank, String use) {
    return analysis.getAsJsonArray("ranks").get(rank).getAsJsonObject().get(use).getAsDouble();
  }

  /** The rows of {@code dump} that begin so, each in its ten columns. */
  List<String[]> rows(String start) {
    return ask("dump")
        .lines()
        .filter(row -> row.startsWith(start))
        .map(row -> row.split(",", 10))
        .toList();
  }

  private String ask(String command, String... options) {
    Object[] words = Stream.concat(Stream.of(command, trace), Stream.of(options)).toArray();
    CommandResult said = Recordings.run(folder, words);
    assertEquals(0, said.status(), said.err());
    return said.out();
  }

  @Override
  public String toString() {
    return trace.getFileName().toString();
  }
}
