package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.rankline.trace.index.open.Trace;

/** Every sample gives the summary that was worked out with MPE's own tools. */
class SamplesTest extends EverySample {
  private static final Set<String> INCOMPLETE = Set.of("cut-off.clog2", "crash-rank0.clog2");

  @Override
  void check(Path file) throws IOException {
    try (Trace trace = Samples.open(file, scratch)) {
      Expected.check(file, trace.overview());
      List<String> damage = trace.overview().damage();
      assertEquals(INCOMPLETE.contains(name(file)), !damage.isEmpty(), "damage: " + damage);
    }
  }
}
