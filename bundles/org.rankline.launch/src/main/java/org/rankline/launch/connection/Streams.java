package org.rankline.launch.connection;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rankline.core.Progress;

/** A shell's standard streams as files, which a process that it leaves running cannot hold open. */
record Streams(Path in, Path out, Path err) {
  /** Runs the shell on them, in place of any earlier one, and gives its exit status. */
  int run(ProcessBuilder shell, Progress progress) throws IOException {
    shell.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    return Processes.await(shell.start(), progress);
  }

  String errors() throws IOException {
    return new String(Files.readAllBytes(err), StandardCharsets.UTF_8);
  }
}
