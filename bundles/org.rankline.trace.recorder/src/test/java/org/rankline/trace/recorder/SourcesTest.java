package org.rankline.trace.recorder;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SourcesTest {
  @Test
  void everySourceIsListed() throws IOException {
    Path sources =
        Path.of(
            System.getProperty("rankline.root"), "bundles/org.rankline.trace.recorder/src/main/c");
    try (Stream<Path> files = Files.list(sources)) {
      assertEquals(
          files.map(file -> file.getFileName().toString()).sorted().toList(), Sources.NAMES);
    }
  }
}
