package org.rankline.trace.analysis;

import java.io.IOException;
import java.util.SortedMap;
import org.rankline.trace.analysis.links.Collectives;
import org.rankline.trace.analysis.links.Links;
import org.rankline.trace.index.Words;

/**
 * How far a trace allows its waits to be measured.
 *
 * @param sendersKnown the messages for which a late sender can be told
 * @param receiversKnown the same for a late receiver
 * @param rootless the broadcasts and reductions without a root, whose waits are bounds
 * @param violations the collective calls that end before an entry which they must have awaited
 * @param blind whether the program has several communicators, and the file does not tell them apart
 * @param stopped the communicators whose members disagree on their collectives
 * @param firstStopped the lowest of them
 * @param stoppedAfter the number of its collectives before they disagree
 */
record Coverage(
    long messages,
    long sendersKnown,
    long receiversKnown,
    long rootless,
    long violations,
    boolean blind,
    long stopped,
    long firstStopped,
    long stoppedAfter) {
  static final int WORDS = 9;

  static void write(Links links, Words.Sink sink) throws IOException {
    Collectives collectives = links.collectives();
    SortedMap<Long, Long> stops = collectives.stops();
    sink.add(links.messages().room());
    sink.add(links.sendersKnown());
    sink.add(links.receiversKnown());
    sink.add(collectives.rootless());
    sink.add(collectives.violations());
    sink.add(collectives.isBlind() ? 1 : 0);
    sink.add(stops.size());
    sink.add(stops.isEmpty() ? 0 : stops.firstKey());
    sink.add(stops.isEmpty() ? 0 : stops.get(stops.firstKey()));
  }

  static Coverage read(Words words, long at) {
    return new Coverage(
        words.get(at),
        words.get(at + 1),
        words.get(at + 2),
        words.get(at + 3),
        words.get(at + 4),
        words.get(at + 5) != 0,
        words.get(at + 6),
        words.get(at + 7),
        words.get(at + 8));
  }
}
