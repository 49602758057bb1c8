package org.rankline.trace.analysis.hangs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Works out which ranks can still be released. Ranks, calls and needs are the nodes of one graph,
 * each of which takes all or any one of its children. A collective is one node, so the graph has
 * about as many edges as the ranks have operations.
 */
final class Release {
  private final Job job;

  /** The first nodes are the ranks, by position. */
  private final List<int[]> children = new ArrayList<>();

  private final BitSet takesAny = new BitSet();
  private final BitSet released = new BitSet();

  /**
   * @param free whether a rank goes on by itself; any other goes on if one of its calls returns
   */
  Release(Job job, Predicate<RankEnd> free) {
    this.job = job;
    job.ranks.forEach(rank -> node(true, new int[0]));
    Map<Need, Integer> needs = new IdentityHashMap<>();
    Map<RankSet, Integer> wildcards = new IdentityHashMap<>();
    for (int position = 0; position < job.ranks.size(); position++) {
      RankEnd rank = job.ranks.get(position);
      if (free.test(rank)) {
        released.set(position);
        continue;
      }
      IntStream.Builder calls = IntStream.builder();
      for (BlockedCall call : rank.calls) {
        IntStream.Builder unmet = IntStream.builder();
        for (Need need : call.unmet()) {
          unmet.add(
              need.any
                  ? wildcards.computeIfAbsent(need.ranks, key -> node(need))
                  : needs.computeIfAbsent(need, this::node));
        }
        // A call that waits for no rank and yet holds its thread never returns.
        int[] all = unmet.build().toArray();
        calls.add(node(call.needsAny() || all.length == 0, all));
      }
      children.set(position, calls.build().toArray());
    }
    spread();
  }

  private int node(boolean any, int[] own) {
    takesAny.set(children.size(), any);
    children.add(own);
    return children.size() - 1;
  }

  /** A rank that was not recorded may do anything. */
  private int node(Need need) {
    int[] ranks = need.ranks.stream().map(job::position).filter(at -> at >= 0).toArray();
    released.set(children.size(), need.any ? ranks.length < need.ranks.size() : ranks.length == 0);
    return node(need.any, ranks);
  }

  private void spread() {
    List<List<Integer>> parents = new ArrayList<>();
    children.forEach(node -> parents.add(new ArrayList<>()));
    int[] lacking = new int[children.size()];
    for (int node = 0; node < lacking.length; node++) {
      lacking[node] = takesAny.get(node) ? 1 : children.get(node).length;
      for (int child : children.get(node)) {
        parents.get(child).add(node);
      }
    }
    Deque<Integer> fresh = new ArrayDeque<>(released.stream().boxed().toList());
    while (!fresh.isEmpty()) {
      for (int parent : parents.get(fresh.poll())) {
        if (--lacking[parent] == 0 && !released.get(parent)) {
          released.set(parent);
          fresh.add(parent);
        }
      }
    }
  }

  /** The ranks that are never released, and that such a waiting rank leads to. */
  RankSet awaitedBy(Predicate<RankEnd> waiting) {
    BitSet reached = new BitSet();
    Deque<Integer> fresh = new ArrayDeque<>();
    IntStream.range(0, job.ranks.size())
        .filter(rank -> !released.get(rank) && waiting.test(job.ranks.get(rank)))
        .forEach(fresh::add);
    while (!fresh.isEmpty()) {
      for (int child : children.get(fresh.poll())) {
        if (!released.get(child) && !reached.get(child)) {
          reached.set(child);
          fresh.add(child);
        }
      }
    }
    return processes(reached.stream().takeWhile(node -> node < job.ranks.size()));
  }

  private RankSet processes(IntStream positions) {
    return RankSet.of(positions.map(position -> job.ranks.get(position).process));
  }

  /**
   * A cycle of ranks that are never released, which waits for no other such cycle; or none. It is
   * the shortest through its first rank.
   */
  List<Integer> cycle() {
    int count = job.ranks.size();
    for (int[] component : StrongComponents.of(children, released)) {
      int[] ranks = IntStream.of(component).filter(node -> node < count).sorted().toArray();
      if (ranks.length == 1 && job.ranks.get(ranks[0]).waitsForItself() && component.length > 1) {
        return List.of(job.ranks.get(ranks[0]).process);
      } else if (ranks.length > 1) {
        BitSet inside = new BitSet();
        IntStream.of(component).forEach(inside::set);
        return shortestCycle(ranks[0], inside::get);
      }
    }
    return List.of();
  }

  /**
   * A shared need can hold the rank that has it, so the way back is looked for from the other ranks
   * that the first one waits for.
   */
  private List<Integer> shortestCycle(int first, IntPredicate inside) {
    int[] from = new int[children.size()];
    BitSet seen = new BitSet();
    Deque<Integer> fresh = new ArrayDeque<>();
    IntStream.of(children.get(first))
        .flatMap(call -> IntStream.of(children.get(call)))
        .filter(inside)
        .flatMap(need -> IntStream.of(children.get(need)))
        .filter(rank -> rank != first && inside.test(rank) && !seen.get(rank))
        .forEach(
            rank -> {
              from[rank] = -1;
              seen.set(rank);
              fresh.add(rank);
            });
    while (!seen.get(first)) {
      int node = fresh.remove();
      for (int child : children.get(node)) {
        if (inside.test(child) && !seen.get(child)) {
          from[child] = node;
          seen.set(child);
          fresh.add(child);
        }
      }
    }
    Deque<Integer> cycle = new ArrayDeque<>();
    for (int node = from[first]; node >= 0; node = from[node]) {
      if (node < job.ranks.size()) {
        cycle.addFirst(job.ranks.get(node).process);
      }
    }
    cycle.addFirst(job.ranks.get(first).process);
    return List.copyOf(cycle);
  }
}
