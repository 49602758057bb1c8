package org.rankline.trace.analysis.messages;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.messages.Volume.Counter;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.NamedCommunicator;

/**
 * The collective calls of a scope. Each member's call counts, with the data that it contributes or,
 * in a broadcast or scatter, gets. MPI does not say which pairs of ranks carried the data.
 *
 * @param operations by operation and communicator, from the most bytes to the least
 * @param ranks those with a call, in order
 * @param notes what the figures leave out, in sentences for the user
 */
public record CollectiveTraffic(
    Volume total, List<Operation> operations, List<Rank> ranks, List<String> notes) {

  /**
   * The calls of one name on one communicator.
   *
   * @param communicator empty if the trace does not say, or the row sums up the least used ones
   * @param where the communicator's name, or words for the lack of one
   */
  public record Operation(
      String name, Optional<NamedCommunicator> communicator, String where, Volume calls) {}

  /** The calls of one world rank. */
  public record Rank(int process, Volume calls) {}

  private record Key(String operation, long communicator) {}

  /** Counts them. */
  public static CollectiveTraffic of(Query query, MessageScope scope, Progress progress) {
    boolean told = query.overview().has(Capability.COMMUNICATORS);
    Map<Key, Counter> operations = new HashMap<>();
    Map<Integer, Counter> ranks = new HashMap<>();
    CollectiveCalls.scan(
        query,
        scope,
        progress,
        new CollectiveCalls.Visitor() {
          // Most calls go to the same sums as the one before.
          private Key key = new Key("", 0);
          private Counter ofOperation = new Counter();
          private int rank = -1;
          private Counter ofRank = new Counter();

          @Override
          public void visit(int process, String operation, long communicator, long bytes) {
            long on = told ? communicator : -1;
            if (on != key.communicator() || !operation.equals(key.operation())) {
              key = new Key(operation, on);
              ofOperation = operations.computeIfAbsent(key, k -> new Counter());
            }
            if (process != rank) {
              rank = process;
              ofRank = ranks.computeIfAbsent(process, k -> new Counter());
            }
            ofOperation.add(bytes);
            ofRank.add(bytes);
          }
        });
    Counter all = new Counter();
    ranks.values().forEach(all::add);
    List<Rank> byRank = new ArrayList<>();
    new TreeMap<>(ranks).forEach((rank, calls) -> byRank.add(new Rank(rank, calls.volume())));
    List<String> notes = new ArrayList<>();
    if (all.volume().bytes().isEmpty()) {
      notes.add("Bytes of collectives are left out where the file gives a call no size.");
    }
    return new CollectiveTraffic(all.volume(), rows(query, operations), byRank, notes);
  }

  private static List<Operation> rows(Query query, Map<Key, Counter> operations) {
    Map<Long, Long> calls = new HashMap<>();
    operations.forEach((key, sum) -> calls.merge(key.communicator(), sum.count(), Long::sum));
    boolean told = calls.remove(-1L) == null;
    CommunicatorNames names = new CommunicatorNames(query);
    Map<Long, NamedCommunicator> listed = new HashMap<>();
    for (long number : CommunicatorTraffic.busiest(calls)) {
      listed.put(number, new NamedCommunicator(number, names.name(number)));
    }
    String rest = told ? "other communicators" : "not recorded";
    List<Operation> rows = new ArrayList<>();
    Map<String, Counter> others = new HashMap<>();
    operations.forEach(
        (key, sum) -> {
          NamedCommunicator on = listed.get(key.communicator());
          if (on == null) {
            others.computeIfAbsent(key.operation(), name -> new Counter()).add(sum);
          } else {
            rows.add(new Operation(key.operation(), Optional.of(on), on.name(), sum.volume()));
          }
        });
    others.forEach(
        (name, sum) -> rows.add(new Operation(name, Optional.empty(), rest, sum.volume())));
    rows.sort(
        Comparator.<Operation>comparingLong(row -> -row.calls().bytes().orElse(0))
            .thenComparingLong(row -> -row.calls().count())
            .thenComparing(Operation::name)
            .thenComparingLong(
                row -> row.communicator().map(NamedCommunicator::number).orElse(-1L)));
    return rows;
  }
}
