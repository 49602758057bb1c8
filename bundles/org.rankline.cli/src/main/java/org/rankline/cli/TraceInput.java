package org.rankline.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.DamagedIndexException;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.index.Traces;
import picocli.CommandLine.Parameters;

/** The {@code TRACE} parameter of a command, and the opening of its files. */
final class TraceInput {
  /** What a command does with a trace. */
  interface Work<T> {
    /** Is run again if the index proves damaged, so it must finish reading before it prints. */
    T on(Query query) throws IOException;
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "TRACE",
      description = "A trace file, or the temporary files that the ranks of a crashed run left.")
  private List<Path> files;

  /** Whether this is one of the trace's files. */
  boolean includes(Path path) throws IOException {
    for (Path file : files) {
      if (Files.exists(path) && Files.exists(file) && Files.isSameFile(path, file)) {
        return true;
      }
    }
    return false;
  }

  /** Opens the trace, prints its warnings, and does the work. */
  <T> T with(Terminal terminal, Work<T> work) throws IOException {
    Traces traces = new Traces(Formats.all(), terminal.environment());
    try (Trace trace = open(traces)) {
      trace.overview().warnings().forEach(terminal::warn);
      mentionCompanions(traces, terminal);
      return attempt(trace, work);
    } catch (DamagedIndexException e) {
      try (Trace trace = open(traces)) {
        return attempt(trace, work);
      }
    }
  }

  private void mentionCompanions(Traces traces, Terminal terminal) {
    List<Path> others = files.size() == 1 ? traces.companions(files.get(0)) : List.of();
    if (!others.isEmpty()) {
      String found =
          others.size() == 1
              ? "the file of another rank of this run lies beside it (%s)".formatted(others.get(0))
              : "the files of %s other ranks of this run lie beside it (%s and more)"
                  .formatted(others.size(), others.get(0));
      terminal.err().println("note: " + found + "; name them all to open them as one trace");
      terminal.err().flush();
    }
  }

  /** Ctrl+C waits only for this step, which has a half-built index to remove. */
  private Trace open(Traces traces) throws IOException {
    try (Interruption interruption = new Interruption()) {
      return traces.open(files, interruption, null);
    } catch (CancellationException e) {
      throw new InterruptedIOException(files.get(0) + ": interrupted");
    }
  }

  private static <T> T attempt(Trace trace, Work<T> work) throws IOException {
    try (Query query = trace.query()) {
      return work.on(query);
    } catch (DamagedIndexException e) {
      trace.discard();
      throw e;
    }
  }
}
