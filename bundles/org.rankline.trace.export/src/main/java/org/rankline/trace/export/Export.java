package org.rankline.trace.export;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.trace.export.clog2.Clog2Export;
import org.rankline.trace.export.otf2.ArchiveFiles;
import org.rankline.trace.export.otf2.Otf2Export;
import org.rankline.trace.export.records.Excerpt;
import org.rankline.trace.formats.otf2.Otf2Format;
import org.rankline.trace.index.input.Archives;
import org.rankline.trace.index.input.TraceFiles;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;

/**
 * A request to write a trace in another format.
 *
 * @param range whatever has time in it is written whole, except that folded stacks have only that
 *     time
 * @param sources the trace's files or folders; the copy is no more readable than they are
 */
public record Export(ExportFormat format, TimeRange range, Path output, List<Path> sources) {
  /** Readers hold times in a double, which keeps the nanoseconds up to about here. */
  private static final long LATEST_EXACT = 1L << 50;

  public Export {
    sources = List.copyOf(sources);
  }

  /** Refuses, before long work, an output that cannot or must not be written. */
  public void check() throws IOException {
    for (Path source : sources) {
      if (Files.exists(output) && AtomicFiles.isAnyOf(output, parts(source))) {
        throw new FileSystemException(output.toString(), null, "is a part of the trace itself");
      }
    }
    if (format == ExportFormat.OTF2) {
      new ArchiveFiles(output, sources).check();
    } else {
      AtomicFiles.checkWritable(output);
    }
  }

  /**
   * Writes the output whole or not at all.
   *
   * @return what the user should know about it
   */
  public List<String> write(Query query, Progress progress) throws IOException {
    check();
    List<String> notes = new ArrayList<>();
    long origin = origin(query.overview().extent());
    if (origin != 0) {
      notes.add("time 0 in " + output + " is " + Times.instant(origin) + " in the trace");
    }
    if (format == ExportFormat.CHROME_JSON) {
      AtomicFiles.writeCopy(
          sources, output, out -> ChromeTrace.write(query, range, origin, out, progress));
      return notes;
    }
    if (format == ExportFormat.FOLDED) {
      AtomicFiles.writeCopy(
          sources, output, out -> FoldedStacks.write(query, range, out, progress));
      return notes;
    }
    try (Excerpt excerpt = new Excerpt(query, range, progress)) {
      if (format == ExportFormat.OTF2) {
        notes.addAll(Otf2Export.write(excerpt, new ArchiveFiles(output, sources)));
      } else {
        AtomicFiles.writeCopy(
            sources, output, out -> notes.addAll(Clog2Export.write(excerpt, origin, out)));
      }
    }
    return notes;
  }

  /** The time that is written as 0: the trace's start, if the format cannot hold its times. */
  private long origin(TimeRange extent) {
    boolean holds =
        switch (format) {
          case CHROME_JSON -> extent.from() >= 0 && extent.to() <= LATEST_EXACT;
          case CLOG2 -> extent.from() >= -LATEST_EXACT && extent.to() <= LATEST_EXACT;
          case OTF2, FOLDED -> true;
        };
    return holds ? 0 : extent.from();
  }

  /** A source, and the other files of an OTF2 archive that it is the anchor or the folder of. */
  private static List<Path> parts(Path source) throws IOException {
    List<TraceFormat> archives = List.of(new Otf2Format());
    try {
      Path file = Files.isDirectory(source) ? Archives.anchor(source, archives) : source;
      List<Path> parts = new ArrayList<>(Archives.files(file, TraceFiles.find(file, archives)));
      parts.add(file);
      return parts;
    } catch (TraceFormatException noArchive) {
      return List.of(source);
    }
  }
}
