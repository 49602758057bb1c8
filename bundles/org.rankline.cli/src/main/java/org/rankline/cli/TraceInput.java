package org.rankline.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.DamagedIndexException;
import org.rankline.trace.index.Query;
import org.rankline.trace.index.Trace;
import org.rankline.trace.index.Traces;
import picocli.CommandLine.Parameters;

/** The {@code TRACE} parameter of a command, and the opening of that file. */
final class TraceInput {
  /** What a command does with a trace. */
  interface Work<T> {
    /** Is run again if the index proves damaged, so it must finish reading before it prints. */
    T on(Query query) throws IOException;
  }

  @Parameters(index = "0", paramLabel = "TRACE", description = "A trace file.")
  private Path file;

  Path file() {
    return file;
  }

  /** Opens the trace, prints its warnings, and does the work. */
  <T> T with(Terminal terminal, Work<T> work) throws IOException {
    Traces traces = new Traces(Formats.all(), terminal.environment());
    try (Trace trace = open(traces)) {
      trace.overview().warnings().forEach(terminal::warn);
      return attempt(trace, work);
    } catch (DamagedIndexException e) {
      try (Trace trace = open(traces)) {
        return attempt(trace, work);
      }
    }
  }

  /** Ctrl+C waits only for this step, which has a half-built index to remove. */
  private Trace open(Traces traces) throws IOException {
    try (Interruption interruption = new Interruption()) {
      return traces.open(file, interruption);
    } catch (CancellationException e) {
      throw new InterruptedIOException(file + ": interrupted");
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
