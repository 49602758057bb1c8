package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;

/** Archives that the OTF2 library wrote show what {@code otf2-print} finds in them. */
class Otf2Test {
  @TempDir Path scratch;

  @Test
  void aMadeToOrderArchiveOfSeveralChunks() throws Exception {
    Path anchor = Programs.make(scratch, 4, 700);
    assertTrue(Files.size(anchor.resolveSibling("made/0.evt")) > 256 << 10);
    try (Trace trace = Samples.open(anchor, scratch)) {
      new Printed(anchor, scratch).check(trace);
      assertEquals(List.of(), trace.overview().damage());
    }
  }

  @Test
  void callsAndArrowsNameTheirRequests() throws IOException {
    try (Trace trace = Samples.open(Samples.ROOT.resolve("testdata/otf2"), scratch)) {
      assertEquals(
          List.of(
              "request=1", "request=2", "request=3", "request=4", "completed=4", "root=3 bytes=64"),
          Samples.all(trace, Drawable.State.class).stream()
              .map(Drawable::info)
              .filter(info -> !info.isEmpty())
              .limit(6)
              .toList());
      assertEquals(
          List.of("sendRequest=4 recvRequest=1", "sendRequest=0 recvRequest=2", ""),
          Samples.all(trace, Drawable.Arrow.class).stream().limit(3).map(Drawable::info).toList());
    }
  }

  @Test
  void hpccAsEzTraceRecordsIt() throws Exception {
    Path example = Path.of(Programs.need("/usr/share/doc/hpcc/examples/_hpccinf.txt"));
    List<String> input = new ArrayList<>(Files.readAllLines(example));
    input.set(5, "100 Ns");
    Files.write(scratch.resolve("hpccinf.txt"), input);
    String launch =
        Programs.need("/usr/bin/mpirun.openmpi") + " --allow-run-as-root --oversubscribe";
    String record = Programs.need("/usr/bin/eztrace") + " -t openmpi hpcc";
    Programs.run(scratch, (launch + " -n 4 " + record).split(" "));
    try (Trace trace = Samples.open(scratch.resolve("hpcc_trace"), scratch)) {
      new Printed(scratch.resolve("hpcc_trace/eztrace_log.otf2"), scratch).check(trace);
      assertEquals("", trace.overview().tracks().get(0).host());
      String warning = trace.overview().damage().get(0);
      assertTrue(warning.startsWith("non-blocking receives whose completion is not"), warning);
    }
  }
}
