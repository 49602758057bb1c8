package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.rankline.trace.formats.Samples;

/** Runs the programs that write and print archives. */
final class Programs {
  private Programs() {}

  /** Without the file the test is skipped, or in CI fails. */
  static String need(String file) {
    if (!"true".equals(System.getenv("CI"))) {
      assumeTrue(Files.exists(Path.of(file)), file + " is absent");
    }
    return file;
  }

  /** Runs a command in the folder, and returns the file with its standard output. */
  static Path run(Path folder, String... command) throws IOException, InterruptedException {
    Path out = Files.createTempFile(folder, "out", ".txt");
    Path errors = Files.createTempFile(folder, "errors", ".txt");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      assertTrue(process.waitFor(3, TimeUnit.MINUTES), command[0] + " did not end");
      assertEquals(0, process.exitValue(), Files.readString(errors));
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
    return out;
  }

  /** Writes a made-to-order archive into a new folder, and returns its anchor. */
  static Path make(Path scratch, int ranks, int rounds) throws IOException, InterruptedException {
    need("/usr/lib/python3/dist-packages/_otf2");
    String script = Samples.ROOT.resolve("releng/testbed/make-otf2.py").toString();
    run(scratch, "/usr/bin/python3", script, "archive", "" + ranks, "" + rounds);
    return scratch.resolve("archive/made.otf2");
  }
}
