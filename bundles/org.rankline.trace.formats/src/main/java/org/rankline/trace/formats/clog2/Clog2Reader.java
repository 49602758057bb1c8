package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.rankline.trace.read.Piece;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Reads a CLOG2 file, or the temporary files of a run, in one pass, although most states are
 * defined last: events are paired by their customary numbers, and named afterwards. Only if a
 * definition contradicts that is a second pass asked for.
 */
final class Clog2Reader implements TraceReader {
  private static final int MOST_RANGES = 8;

  private final List<TraceFile> files;
  private final List<Preamble> preambles = new ArrayList<>();
  private final Preamble first;
  private final Definitions definitions = new Definitions();
  private long bytesRead;

  /** Several files are in order of rank. */
  Clog2Reader(List<TraceFile> files) throws IOException {
    this.files = files;
    for (TraceFile file : files) {
      preambles.add(Preamble.read(file));
    }
    first = preambles.get(0);
  }

  @Override
  public String version() {
    return first.version();
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    if (first.minor() > Preamble.NEWEST_MINOR) {
      sink.warn("version " + version() + " is unknown; read as 2." + Preamble.NEWEST_MINOR);
    }
    bytesRead = 0;
    double size = files.stream().mapToLong(TraceFile::size).sum();
    LongPredicate advance =
        bytes -> {
          bytesRead += bytes;
          return sink.advance(bytesRead / size);
        };
    Pass pass = new Pass(first, definitions, sink);
    if (first.merged()) {
      return pass.run(new Records(files.get(0), first, 1, advance, sink::warn));
    }
    boolean alone = files.size() == 1;
    Map<String, Integer> ids = alone ? null : new HashMap<>();
    List<RankFile> ranks = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      String name = alone ? "" : files.get(i).path().getFileName() + ": ";
      Consumer<String> warn = warning -> sink.warn(name + warning);
      Records records = new Records(files.get(i), preambles.get(i), files.size(), advance, warn);
      ranks.add(new RankFile(records, ids));
    }
    describe(ranks.stream().map(rank -> rank.owner).toList(), sink);
    return pass.run(ranks);
  }

  private void describe(List<Integer> ranks, TraceSink sink) {
    String lead = "the log was never finalised: ";
    if (ranks.size() > 1) {
      String world = first.worldSize() > ranks.size() ? " of " + first.worldSize() : "";
      sink.warn(
          lead
              + "these are the temporary files of %s%s ranks (%s), each as far as it was written"
                  .formatted(ranks.size(), world, ranges(ranks)));
      ranks.stream().filter(rank -> rank >= 0).forEach(rank -> sink.list(sink.timeline(rank, 0)));
    } else if (ranks.get(0) != Piece.NO_PROCESS) {
      sink.warn(lead + "this is the temporary file of rank " + ranks.get(0));
    }
  }

  /** Such as "0-2, 5". */
  private static String ranges(List<Integer> ranks) {
    List<String> ranges = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < ranks.size() && ranges.size() < MOST_RANGES; i++) {
      if (i + 1 == ranks.size() || ranks.get(i + 1) != ranks.get(i) + 1) {
        ranges.add(ranks.get(from) + (i == from ? "" : "-" + ranks.get(i)));
        from = i + 1;
      }
    }
    return String.join(", ", ranges) + (from < ranks.size() ? " and more" : "");
  }
}
