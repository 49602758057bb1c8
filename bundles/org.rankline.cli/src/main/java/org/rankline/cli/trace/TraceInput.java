package org.rankline.cli.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Work;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.model.Overview;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.TraceService;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.local.LocalTraces;
import picocli.CommandLine.Parameters;

/** The {@code TRACE} parameter of a command, and the opening of its files. */
public final class TraceInput {
  @Parameters(
      arity = "1..*",
      paramLabel = "TRACE",
      description =
          "A trace file, the folder of a recording, or the temporary files that the ranks of a crashed run left.")
  private List<Path> files;

  /** The trace of these files, for an option that names a second one. */
  public static TraceInput of(List<Path> files) {
    TraceInput input = new TraceInput();
    input.files = files;
    return input;
  }

  /** The trace's file as it was given, or the first of them. */
  public String name() {
    return files.get(0).toString();
  }

  /** As they were given. */
  List<Path> files() {
    return files;
  }

  /** Whether this is one of the trace's files. */
  boolean includes(Path path) throws IOException {
    return AtomicFiles.isAnyOf(path, files);
  }

  /** Opens the trace, prints its warnings, and does the work on a clock. */
  <T> T with(Terminal terminal, Clock clock, Work<TraceSnapshot, T> work) throws IOException {
    return withRecorded(
        terminal,
        "",
        clock,
        recorded -> {
          if (clock == Clock.RECORDED) {
            return work.on(recorded);
          }
          TraceSnapshot chosen =
              Interruption.during(
                  terminal,
                  name(),
                  progress -> TraceSnapshot.of(recorded.service(), clock, progress));
          chosen.repair().map(Repair::describe).ifPresent(terminal::note);
          return work.on(chosen);
        });
  }

  /**
   * Opens the trace, prints its warnings after a prefix, and does work that will ask for this
   * clock.
   */
  public <T> T withRecorded(
      Terminal terminal, String prefix, Clock clock, Work<TraceSnapshot, T> work)
      throws IOException {
    LocalTraces traces = new LocalTraces(terminal.environment());
    try (TraceService service =
        Interruption.during(terminal, name(), progress -> traces.open(files, progress))) {
      TraceSnapshot recorded = TraceSnapshot.of(service, Clock.RECORDED, terminal.progress());
      warnings(recorded.overview(), clock).forEach(warning -> terminal.warn(prefix + warning));
      mentionCompanions(traces, terminal);
      return work.on(recorded);
    }
  }

  /** Leaves out the last, that the clocks disagree, if they are about to be repaired. */
  private static List<String> warnings(Overview overview, Clock clock) {
    List<String> all = overview.warnings();
    boolean repairs = clock != Clock.RECORDED && overview.backwardArrows() > 0;
    return repairs ? all.subList(0, all.size() - 1) : all;
  }

  private void mentionCompanions(LocalTraces traces, Terminal terminal) {
    List<Path> others = files.size() == 1 ? traces.companions(files.get(0)) : List.of();
    if (!others.isEmpty()) {
      String found =
          others.size() == 1
              ? "the file of another rank of this run lies beside it (%s)".formatted(others.get(0))
              : "the files of %s other ranks of this run lie beside it (%s and more)"
                  .formatted(others.size(), others.get(0));
      terminal.note(found + "; name them all to open them as one trace");
    }
  }
}
