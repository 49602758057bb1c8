package org.rankline.bench.run;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What is kept with a job, so that a later Rankline can make a result of its output.
 *
 * @param date of the submission, which dates a run that never starts
 * @param cores of the one machine that runs all ranks; 0 if they may run elsewhere
 */
record RunNotes(
    Settings settings, String date, String mpi, String target, String sshHost, int cores) {
  private static final String PREFIX = "bench.";

  static RunNotes of(Map<String, String> notes) throws IOException {
    try {
      return new RunNotes(
          new Settings(
              Pattern.named(text(notes, "pattern")),
              Integer.parseInt(text(notes, "ranks")),
              Sizes.parse(text(notes, "sizes")),
              Integer.parseInt(text(notes, "iterations")),
              Integer.parseInt(text(notes, "cases"))),
          text(notes, "date"),
          text(notes, "mpi"),
          text(notes, "target"),
          text(notes, "ssh"),
          Integer.parseInt(text(notes, "cores")));
    } catch (IllegalArgumentException e) {
      throw new IOException(
          "The job is no benchmark that this Rankline can read. " + e.getMessage(), e);
    }
  }

  Map<String, String> addedTo(Map<String, String> callers) {
    Map<String, String> notes = new HashMap<>(callers);
    Map.of(
            "pattern",
            settings.pattern().id(),
            "ranks",
            settings.ranks(),
            "sizes",
            settings.sizes(),
            "iterations",
            settings.iterations(),
            "cases",
            settings.cases(),
            "date",
            date,
            "mpi",
            mpi,
            "target",
            target,
            "ssh",
            sshHost,
            "cores",
            cores)
        .forEach((name, value) -> notes.put(PREFIX + name, value.toString()));
    return notes;
  }

  private static String text(Map<String, String> notes, String name) {
    return notes.getOrDefault(PREFIX + name, "");
  }
}
