package org.rankline.trace.export;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

class ChromeTraceTest {
  @TempDir Path folder;

  @Test
  void overlapsGetAThreadAndNegativeTimesAreShifted() throws IOException {
    String json =
        export(
            sink -> {
              int work = MadeTrace.define(sink, "work", Shape.STATE, 0x4682b4);
              sink.state(sink.timeline(0, 0), work, -5000, 1000, 0);
              sink.state(sink.timeline(0, 0), work, -1000, 3001, 0);
              sink.state(sink.timeline(0, 0), work, 0, 1000, 0);
            });
    for (String part :
        List.of(
            "tid:1,cat:state,ts:0.000,dur:6.000",
            "tid:2,cat:state,ts:4.000,dur:4.001",
            "tid:1,cat:state,ts:5.000,dur:1.000",
            "tid:2,args:{name:thread 0, overlap 1}",
            "originSeconds:-0.000005000")) {
      assertTrue(json.contains(part), part + " in " + json);
    }
  }

  @Test
  void tracksHaveTheirNamesAndHosts() throws IOException {
    String json =
        export(
            sink -> {
              int stream = sink.timeline(3, 1);
              sink.describe(stream, new Track("CUDA[0:7]", "node-a", Track.Kind.GPU_STREAM, ""));
              sink.state(stream, MadeTrace.define(sink, "kernel", Shape.STATE, 0), 0, 5, 0);
            });
    assertTrue(json.contains("process_name,pid:1,tid:1,args:{name:rank 3 on node-a}"), json);
    assertTrue(json.contains("thread_name,pid:1,tid:1,args:{name:CUDA[0:7]}"), json);
  }

  /** The JSON without its quotes. */
  private String export(MadeTrace.Content content) throws IOException {
    Path out = folder.resolve("out.json");
    try (Trace trace = MadeTrace.open(folder, content);
        Query query = trace.query()) {
      new Export(ExportFormat.CHROME_JSON, TimeRange.ALL, out, List.of())
          .write(query, Progress.NONE);
    }
    return Files.readString(out).replace("\"", "");
  }
}
