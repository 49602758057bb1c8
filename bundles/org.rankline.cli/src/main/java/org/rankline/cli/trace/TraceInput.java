package org.rankline.cli.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Work;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.analysis.clock.RepairedTrace;
import org.rankline.trace.analysis.compare.AnalysedTrace.Clock;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.model.Overview;
import picocli.CommandLine.Parameters;

/**
 * The {@code TRACE} parameter of a command, and the opening of its files. Work is run again if the
 * index proves damaged, so it must finish reading before it prints.
 */
public final class TraceInput {
  @Parameters(
      arity = "1..*",
      paramLabel = "TRACE",
      description = "A trace file, or the temporary files that the ranks of a crashed run left.")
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

  /** Writes the trace in another form, no more readable than it is. */
  void writeCopy(Path output, AtomicFiles.Content content) throws IOException {
    AtomicFiles.writeCopy(files, output, content);
  }

  /** Opens the trace, prints its warnings, and does the work. */
  <T> T with(Terminal terminal, Work<Query, T> work) throws IOException {
    return with(terminal, Clock.RECORDED, work);
  }

  /** The same on the given clock. */
  <T> T with(Terminal terminal, Clock clock, Work<Query, T> work) throws IOException {
    return withTrace(
        terminal,
        "",
        clock,
        trace -> {
          if (clock == Clock.RECORDED) {
            return ask(trace, work);
          }
          try (RepairedTrace repaired =
              Interruption.during(terminal, name(), step -> RepairedTrace.of(trace, step))) {
            terminal.note(repaired.repair().describe());
            return attempt(repaired.trace(), retimed -> ask(retimed, work));
          }
        });
  }

  /** Opens the trace, prints its warnings after a prefix, and does work that uses this clock. */
  public <T> T withTrace(Terminal terminal, String prefix, Clock clock, Work<Trace, T> work)
      throws IOException {
    Traces traces = new Traces(Formats.all(), terminal.environment());
    try (Trace trace = open(traces, terminal)) {
      warnings(trace.overview(), clock).forEach(warning -> terminal.warn(prefix + warning));
      mentionCompanions(traces, terminal);
      return attempt(trace, work);
    } catch (DamagedIndexException e) {
      try (Trace trace = open(traces, terminal)) {
        return attempt(trace, work);
      }
    }
  }

  /** Leaves out the last, that the clocks disagree, if they are about to be repaired. */
  private static List<String> warnings(Overview overview, Clock clock) {
    List<String> all = overview.warnings();
    boolean repairs = clock != Clock.RECORDED && overview.backwardArrows() > 0;
    return repairs ? all.subList(0, all.size() - 1) : all;
  }

  private void mentionCompanions(Traces traces, Terminal terminal) {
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

  private Trace open(Traces traces, Terminal terminal) throws IOException {
    return Interruption.during(terminal, name(), progress -> traces.open(files, progress, null));
  }

  private static <T> T attempt(Trace trace, Work<Trace, T> work) throws IOException {
    try {
      return work.on(trace);
    } catch (DamagedIndexException e) {
      trace.discard();
      throw e;
    }
  }

  private static <T> T ask(Trace trace, Work<Query, T> work) throws IOException {
    try (Query query = trace.query()) {
      return work.on(query);
    }
  }
}
