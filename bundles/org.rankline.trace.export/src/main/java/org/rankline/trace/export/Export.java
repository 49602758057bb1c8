package org.rankline.trace.export;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/**
 * A request to write a trace in another format.
 *
 * @param range whatever has time in it is written whole
 * @param sources the trace's files or folders; the copy is no more readable than they are
 */
public record Export(ExportFormat format, TimeRange range, Path output, List<Path> sources) {
  public Export {
    sources = List.copyOf(sources);
  }

  /** Refuses, before long work, an output that cannot or must not be written. */
  public void check() throws IOException {
    if (AtomicFiles.isAnyOf(output, sources)) {
      throw new FileSystemException(output.toString(), null, "is the trace itself");
    }
    AtomicFiles.checkWritable(output);
  }

  /**
   * Writes the output whole or not at all.
   *
   * @return what the user should know about it
   */
  public List<String> write(Query query, Progress progress) throws IOException {
    check();
    AtomicFiles.writeCopy(sources, output, out -> ChromeTrace.write(query, range, out, progress));
    long origin = ChromeTrace.origin(query.overview());
    return origin == 0
        ? List.of()
        : List.of("time 0 in " + output + " is " + Times.instant(origin) + " in the trace");
  }
}
