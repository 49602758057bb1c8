package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.index.Trace;

/** Every sample gives the summary that was worked out with MPE's own tools. */
class SamplesTest {
  private static final Set<String> INCOMPLETE = Set.of("cut-off.clog2", "crash-rank0.clog2");

  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> samplesInTheRepository() throws IOException {
    return tests(Samples.OWN);
  }

  @TestFactory
  Stream<DynamicTest> samplesBesideTheRepository() throws IOException {
    return tests(Samples.shared());
  }

  private Stream<DynamicTest> tests(Path folder) throws IOException {
    return DynamicTest.stream(Samples.under(folder).stream(), SamplesTest::name, this::check);
  }

  private void check(Path file) throws IOException {
    try (Trace trace = Samples.open(file, scratch)) {
      Expected.check(file, trace.overview());
      List<String> damage = trace.overview().damage();
      assertEquals(INCOMPLETE.contains(name(file)), !damage.isEmpty(), "damage: " + damage);
    }
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }
}
