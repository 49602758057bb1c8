package org.rankline.trace.analysis.messages;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.messages.Volume.Counter;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.Overview;

/**
 * The communicators that carried anything in a scope; none if the trace {@linkplain #isTold does
 * not tell}.
 *
 * @param busiest by their messages and collective calls, from the most; a thousand at most
 * @param count of all of them
 * @param notes what the list leaves out, in sentences for the user
 */
public record CommunicatorTraffic(List<Use> busiest, int count, List<String> notes) {
  private static final int MOST_LISTED = 1000;

  /**
   * What one communicator carried.
   *
   * @param ranks how many members it has, in both groups; empty if the trace does not say
   */
  public record Use(
      NamedCommunicator communicator, OptionalInt ranks, Volume messages, Volume collectives) {}

  /** Whether both the trace's messages and its collectives have their communicators. */
  public static boolean isTold(Overview overview) {
    // A format that keeps whole arrows, and not their envelopes, has them only for its states.
    return overview.has(Capability.COMMUNICATORS) && overview.has(Capability.MESSAGE_SIZES);
  }

  /** Counts them. */
  public static CommunicatorTraffic of(Query query, MessageScope scope, Progress progress) {
    return of(query, scope, CollectiveTraffic.of(query, scope, progress), progress);
  }

  /** The same, where the scope's collectives are counted already. */
  public static CommunicatorTraffic of(
      Query query, MessageScope scope, CollectiveTraffic counted, Progress progress) {
    if (!isTold(query.overview())) {
      return new CommunicatorTraffic(
          List.of(), 0, List.of("The file does not say which communicator a message used."));
    }
    Map<Long, Counter> messages = countMessages(query, scope, progress);
    Map<Long, Counter> collectives = countCollectives(query, scope, counted, progress);
    Map<Long, Long> counts = new HashMap<>();
    messages.forEach((number, sum) -> counts.put(number, sum.count()));
    collectives.forEach((number, sum) -> counts.merge(number, sum.count(), Long::sum));
    CommunicatorNames names = new CommunicatorNames(query);
    Counter none = new Counter();
    List<Use> uses =
        busiest(counts).stream()
            .map(
                number ->
                    new Use(
                        new NamedCommunicator(number, names.name(number)),
                        size(query, number),
                        messages.getOrDefault(number, none).volume(),
                        collectives.getOrDefault(number, none).volume()))
            .toList();
    String cut = "Only the busiest thousand communicators are listed.";
    return new CommunicatorTraffic(
        uses, counts.size(), counts.size() > MOST_LISTED ? List.of(cut) : List.of());
  }

  private static Map<Long, Counter> countMessages(
      Query query, MessageScope scope, Progress progress) {
    Map<Long, Counter> counts = new HashMap<>();
    Sends.Visitor visitor =
        new Sends.Visitor() {
          // Most messages are on the same communicator as the one before.
          private long number;
          private Counter counter;

          @Override
          public void visit(Cursor send, boolean matched) {
            long on = send.communicator();
            if (counter == null || on != number) {
              number = on;
              counter = counts.computeIfAbsent(on, key -> new Counter());
            }
            counter.add(send.number());
          }
        };
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      Sends.scan(query, timeline, scope, progress, visitor);
    }
    return counts;
  }

  /** The calls are read again only if those of the least used communicators were summed up. */
  private static Map<Long, Counter> countCollectives(
      Query query, MessageScope scope, CollectiveTraffic counted, Progress progress) {
    Map<Long, Counter> counts = new HashMap<>();
    if (counted.operations().stream().allMatch(row -> row.communicator().isPresent())) {
      for (CollectiveTraffic.Operation row : counted.operations()) {
        long number = row.communicator().orElseThrow().number();
        counts.computeIfAbsent(number, key -> new Counter()).add(row.calls());
      }
    } else {
      CollectiveCalls.scan(
          query,
          scope,
          progress,
          (process, operation, communicator, bytes) ->
              counts.computeIfAbsent(communicator, key -> new Counter()).add(bytes));
    }
    return counts;
  }

  private static OptionalInt size(Query query, long number) {
    return query
        .communicator(number)
        .map(found -> OptionalInt.of(found.members().length + found.remote().length))
        .orElse(number == 0 ? OptionalInt.of(query.overview().processes()) : OptionalInt.empty());
  }

  /** The numbers of the communicators that get rows of their own, from the highest count. */
  static List<Long> busiest(Map<Long, Long> counts) {
    return counts.entrySet().stream()
        .sorted(
            Map.Entry.<Long, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(MOST_LISTED)
        .map(Map.Entry::getKey)
        .toList();
  }
}
