package org.rankline.trace.analysis.waits;

import java.io.IOException;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.trace.analysis.links.Collectives;
import org.rankline.trace.analysis.links.Links;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.store.MappedLongs;

/**
 * How far a trace allows its waits to be measured.
 *
 * @param messages all but the inner ones
 * @param inner the messages that collectives are made of
 * @param sendersKnown the messages for which a late sender can be told
 * @param receiversKnown the same for a late receiver
 * @param rootless the broadcasts and reductions without a root, whose waits are bounds
 * @param violations the collective calls that end before an entry which they must have awaited
 * @param unnamed whether the file names no communicators
 * @param blind whether the program has several communicators, and the file does not tell them apart
 * @param stopped the communicators whose members disagree on their collectives
 * @param firstStopped the lowest of them
 * @param stoppedAfter the number of its collectives before they disagree
 * @param uncertain whether the file does not tell the groups of the program's intercommunicators
 * @param untold the time of the calls that may have waited, though the trace cannot tell
 * @param bounded the patterns that have bounds among their waits
 */
public record Coverage(
    long messages,
    long inner,
    long sendersKnown,
    long receiversKnown,
    long rootless,
    long violations,
    boolean unnamed,
    boolean blind,
    long stopped,
    long firstStopped,
    long stoppedAfter,
    boolean uncertain,
    long untold,
    Set<WaitPattern> bounded) {
  static final int WORDS = 14;

  static void write(Links links, Set<WaitPattern> bounded, MappedLongs.Sink sink)
      throws IOException {
    Collectives collectives = links.collectives();
    SortedMap<Long, Long> stops = collectives.stops();
    sink.add(links.messages().room() - links.innerMessages());
    sink.add(links.innerMessages());
    sink.add(links.sendersKnown());
    sink.add(links.receiversKnown());
    sink.add(collectives.rootless());
    sink.add(collectives.violations());
    sink.add(collectives.isUnnamed() ? 1 : 0);
    sink.add(collectives.isBlind() ? 1 : 0);
    sink.add(stops.size());
    sink.add(stops.isEmpty() ? 0 : stops.firstKey());
    sink.add(stops.isEmpty() ? 0 : stops.get(stops.firstKey()));
    sink.add(collectives.isUncertain() ? 1 : 0);
    sink.add(links.untoldTime());
    sink.add(bounded.stream().mapToLong(pattern -> 1L << pattern.ordinal()).sum());
  }

  static Coverage read(MappedLongs words, long at) {
    return new Coverage(
        words.get(at),
        words.get(at + 1),
        words.get(at + 2),
        words.get(at + 3),
        words.get(at + 4),
        words.get(at + 5),
        words.get(at + 6) != 0,
        words.get(at + 7) != 0,
        words.get(at + 8),
        words.get(at + 9),
        words.get(at + 10),
        words.get(at + 11) != 0,
        words.get(at + 12),
        Stream.of(WaitPattern.values())
            .filter(pattern -> (words.get(at + 13) >> pattern.ordinal() & 1) != 0)
            .collect(Collectors.toUnmodifiableSet()));
  }
}
