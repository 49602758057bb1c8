package org.rankline.launch.connection;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.rankline.core.Progress;

/** Carries the questions of ssh, and of its jump hosts, to a {@link Prompter}. */
final class Askpass {
  private final Scratch scratch;
  private final Prompter prompter;

  Askpass(Scratch scratch, Prompter prompter) {
    this.scratch = scratch;
    this.prompter = prompter;
  }

  /** Makes this ssh ask here, whether or not it has a terminal. */
  void install(ProcessBuilder ssh) throws IOException {
    Path program = scratch.file("askpass");
    try (InputStream script = Askpass.class.getResourceAsStream("askpass.sh")) {
      Files.copy(script, program);
    }
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("r-x------"));
    Process mkfifo = new ProcessBuilder("mkfifo", scratch.file("answer").toString()).start();
    if (Processes.await(mkfifo, Progress.NONE) != 0) {
      throw new IOException("cannot create the pipe " + scratch.file("answer"));
    }
    ssh.environment().put("SSH_ASKPASS", program.toString());
    ssh.environment().put("SSH_ASKPASS_REQUIRE", "force");
    // OpenSSH before 8.4 asks only where there seems to be a display.
    ssh.environment().putIfAbsent("DISPLAY", "none");
  }

  /** Answers the question that is waiting, and says whether there was one. */
  boolean serve(String host) throws IOException {
    Path file = scratch.file("question");
    if (!Files.exists(file)) {
      return false;
    }
    String question = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip();
    Files.delete(file);
    boolean aboutKey = question.contains("(yes/no") || question.startsWith("Please type 'yes'");
    String answer =
        prompter
            .ask(question, !aboutKey)
            .orElseThrow(
                () ->
                    new IOException(
                        "cannot log in to " + host + ": no answer was given to: " + question));
    // Opened for reading too, so that it does not block if ssh has given up meanwhile.
    try (RandomAccessFile pipe = new RandomAccessFile(scratch.file("answer").toFile(), "rw")) {
      pipe.write((answer.lines().findFirst().orElse("") + "\n").getBytes(StandardCharsets.UTF_8));
    }
    return true;
  }
}
