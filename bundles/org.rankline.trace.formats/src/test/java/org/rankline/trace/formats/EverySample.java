package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Makes a test of each sample, in the repository and beside it. */
abstract class EverySample {
  @TempDir Path scratch;

  abstract void check(Path sample) throws IOException;

  boolean concerns(Path sample) {
    return true;
  }

  @TestFactory
  Stream<DynamicTest> samplesInTheRepository() throws IOException {
    return tests(Samples.OWN);
  }

  @TestFactory
  Stream<DynamicTest> samplesBesideTheRepository() throws IOException {
    return tests(Samples.shared());
  }

  private Stream<DynamicTest> tests(Path folder) throws IOException {
    List<Path> samples = Samples.under(folder).stream().filter(this::concerns).toList();
    assertFalse(samples.isEmpty());
    return DynamicTest.stream(samples.stream(), EverySample::name, this::check);
  }

  static String name(Path file) {
    return file.getFileName().toString();
  }
}
