package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The library's C sources, from src/main/c, which are resources at the root of this bundle. */
final class Sources {
  /** A bundle's resources cannot be listed, so a test holds this against the folder. */
  static final List<String> NAMES =
      List.of(
          "awaited.c",
          "base.h",
          "blocked.c",
          "budget.c",
          "call.h",
          "cfi.c",
          "collectives.c",
          "comms.c",
          "contexts.c",
          "counters.c",
          "definitions.c",
          "file.c",
          "gaps.c",
          "identity.c",
          "lifetime.c",
          "log.h",
          "messages.c",
          "modules.c",
          "mpe.h",
          "mpe_log.h",
          "objects.c",
          "parameters.tsv",
          "pause.c",
          "polls.c",
          "pulse.c",
          "python.c",
          "python.h",
          "rankline.f90",
          "rankline.py",
          "regions.c",
          "requests.c",
          "samples.c",
          "sampling.c",
          "sampling.h",
          "signals.c",
          "sites.c",
          "sleeps.c",
          "stack.h",
          "stream.c",
          "stream.h",
          "table.c",
          "tasks.c",
          "threads.c",
          "time.c",
          "totals.c",
          "transfer.h",
          "types.c",
          "unwind.c",
          "unwind.h",
          "usage.c",
          "waits.c",
          "wrappers.h");

  /** Those that users' programs take in, to mark regions of their own. */
  static final List<String> FOR_PROGRAMS =
      List.of("mpe.h", "mpe_log.h", "rankline.f90", "rankline.py");

  private Sources() {}

  /** Writes the sources into the folder that is the one argument, for releng's scripts. */
  public static void main(String[] arguments) throws IOException {
    for (Map.Entry<String, String> source : all().entrySet()) {
      Files.writeString(Path.of(arguments[0], source.getKey()), source.getValue());
    }
  }

  /** What has to be compiled, by file name, with the generated wrappers. */
  static Map<String, String> all() throws IOException {
    Map<String, String> sources = new TreeMap<>();
    for (String name : NAMES) {
      if (!name.startsWith("rankline.")) {
        sources.put(name, source(name));
      }
    }
    sources.put("wrappers.c", Wrappers.generate(sources.remove("parameters.tsv")));
    return sources;
  }

  static String source(String name) throws IOException {
    return text("/" + name);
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
