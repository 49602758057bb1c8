package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The library's C sources, which are resources of this package. */
final class Sources {
  /** A bundle's resources cannot be listed, so a test holds this against the folder. */
  static final List<String> NAMES =
      List.of(
          "clocks.c",
          "collectives.c",
          "comms.c",
          "file.c",
          "lifetime.c",
          "log.h",
          "messages.c",
          "mpe.h",
          "mpe_log.h",
          "polls.c",
          "recorder.h",
          "records.c",
          "regions.c",
          "requests.c",
          "states.c",
          "table.c",
          "time.c",
          "waits.c");

  private Sources() {}

  static Map<String, String> all() throws IOException {
    Map<String, String> sources = new TreeMap<>();
    for (String name : NAMES) {
      sources.put(name, text("c/" + name));
    }
    return sources;
  }

  static String text(String resource) throws IOException {
    try (InputStream in = Sources.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IOException("this installation lacks the recorder's " + resource);
      }
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
