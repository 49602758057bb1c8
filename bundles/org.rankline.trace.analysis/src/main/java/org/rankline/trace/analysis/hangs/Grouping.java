package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.trace.Frame;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.mpi.MpiCall;

/** Puts like ranks together: in one state, and waiting for the same ranks or the same distances. */
final class Grouping {
  private static final int MOST_GROUPS = 12;
  private static final int KEPT_GROUPS = 8;
  private static final int LEAST_RELATIVE = 3;
  private static final int MOST_DISTANCES = 32;
  private static final int MOST_NAMED = 4;

  /** What ranks have in common. Neither sets nor distances means various ranks, or none. */
  private record Key(String state, boolean blamed, List<RankSet> sets, List<Integer> distances) {}

  private final Job job;
  private final Places places;
  private final RankSet blamed;
  private final Set<Integer> cycle;
  private final int size;
  private final Map<RankEnd, List<RankSet>> awaited = new HashMap<>();

  Grouping(Job job, Places places, RankSet blamed, List<Integer> cycle) {
    this.job = job;
    this.places = places;
    this.blamed = blamed;
    this.cycle = new HashSet<>(cycle);
    size = job.ranks.get(job.ranks.size() - 1).process + 1;
  }

  List<Hang.Rank> ranks() {
    return job.ranks.stream()
        .map(
            rank ->
                new Hang.Rank(
                    rank.process,
                    rank.call().map(call -> call.name).orElse(null),
                    awaited(rank),
                    rank.waitsForItself(),
                    rank.ending))
        .toList();
  }

  /** The single ranks as one set, and the larger sets as they are. */
  private List<RankSet> awaited(RankEnd rank) {
    return awaited.computeIfAbsent(
        rank,
        key -> {
          List<RankSet> sets = rank.unmet().map(need -> need.ranks).distinct().toList();
          RankSet singles =
              RankSet.of(sets.stream().filter(set -> set.size() == 1).mapToInt(set -> set.get(0)));
          return Stream.concat(
                  Stream.of(singles).filter(set -> !set.isEmpty()),
                  sets.stream().filter(set -> set.size() > 1))
              .toList();
        });
  }

  private static String state(RankEnd rank) {
    BlockedCall call = rank.call().orElse(null);
    if (rank.died) {
      boolean inside = call != null && !rank.faultedOutside && call.role != MpiCall.Role.ABORT;
      return Deaths.words(rank.ending) + (call != null && inside ? " in " + call.name : "");
    } else if (call != null) {
      return (call.polling ? "polling with " : "in ")
          + call.name
          + (rank.hasFreeThread() ? ", with a thread outside MPI" : "");
    } else if (rank.hasFinalized()) {
      return "finalized";
    }
    return rank.told ? "not in MPI" : "in no recorded call";
  }

  private Key absolute(RankEnd rank) {
    boolean apart = !rank.waits() || rank.isFinalizing();
    return new Key(state(rank), apart && blamed.contains(rank.process), awaited(rank), List.of());
  }

  private Key relative(RankEnd rank) {
    List<RankSet> sets = awaited(rank);
    if (sets.size() != 1
        || sets.get(0).size() > MOST_DISTANCES
        || rank.unmet().anyMatch(need -> need.ranks.size() > 1)) {
      return absolute(rank);
    }
    int half = (size - 1) / 2;
    List<Integer> distances =
        sets.get(0).stream()
            .map(peer -> Math.floorMod(peer - rank.process + half, size) - half)
            .sorted()
            .boxed()
            .toList();
    return new Key(state(rank), false, List.of(), distances);
  }

  List<Hang.Group> groups() {
    Map<Key, Integer> counts = new HashMap<>();
    for (RankEnd rank : job.ranks) {
      Stream.of(absolute(rank), relative(rank))
          .distinct()
          .forEach(key -> counts.merge(key, 1, Integer::sum));
    }
    Map<Key, List<RankEnd>> members = new LinkedHashMap<>();
    for (RankEnd rank : job.ranks) {
      Key absolute = absolute(rank);
      Key relative = relative(rank);
      int alike = counts.getOrDefault(relative, 0);
      boolean better = alike >= LEAST_RELATIVE && alike > counts.getOrDefault(absolute, 0);
      members.computeIfAbsent(better ? relative : absolute, key -> new ArrayList<>()).add(rank);
    }
    List<Map.Entry<Key, List<RankEnd>>> sorted = sorted(members);
    if (sorted.size() > MOST_GROUPS) {
      Map<Key, List<RankEnd>> merged = new LinkedHashMap<>();
      for (Map.Entry<Key, List<RankEnd>> entry : sorted) {
        Key key = entry.getKey();
        merged
            .computeIfAbsent(
                merged.size() < KEPT_GROUPS
                    ? key
                    : new Key(key.state(), key.blamed(), List.of(), List.of()),
                unused -> new ArrayList<>())
            .addAll(entry.getValue());
      }
      sorted = sorted(merged);
    }
    Map<Integer, Integer> groupOf = new HashMap<>();
    for (int group = 0; group < sorted.size(); group++) {
      for (RankEnd rank : sorted.get(group).getValue()) {
        groupOf.put(rank.process, group);
      }
    }
    return sorted.stream().map(entry -> group(entry.getKey(), entry.getValue(), groupOf)).toList();
  }

  /** The ranks of each group by their stacks. */
  List<Hang.Stack> stacks(List<Hang.Group> groups) {
    record Like(String state, int context) {}
    Map<Integer, RankEnd> byProcess = new HashMap<>();
    job.ranks.forEach(rank -> byProcess.put(rank.process, rank));
    Map<Like, List<Integer>> alike = new LinkedHashMap<>();
    groups.stream()
        .flatMapToInt(group -> group.ranks().stream())
        .mapToObj(process -> Objects.requireNonNull(byProcess.get(process)))
        .filter(rank -> rank.stack != 0)
        .forEach(
            rank ->
                alike
                    .computeIfAbsent(new Like(state(rank), rank.stack), key -> new ArrayList<>())
                    .add(rank.process));
    Contexts contexts = job.query.contexts();
    List<Hang.Stack> stacks = new ArrayList<>();
    alike.forEach(
        (like, processes) -> {
          List<Frame> frames = new ArrayList<>(contexts.stack(like.context));
          Collections.reverse(frames);
          stacks.add(
              new Hang.Stack(
                  RankSet.of(processes.stream().mapToInt(Integer::intValue).sorted()),
                  like.state,
                  List.copyOf(frames),
                  contexts.place(like.context).orElse(null)));
        });
    return stacks;
  }

  private List<Map.Entry<Key, List<RankEnd>>> sorted(Map<Key, List<RankEnd>> members) {
    Map<Key, Integer> urgency = new HashMap<>();
    members.forEach(
        (key, ranks) -> urgency.put(key, isBlamed(ranks) ? 0 : isInCycle(ranks) ? 1 : 2));
    return members.entrySet().stream()
        .sorted(
            Comparator.<Map.Entry<Key, List<RankEnd>>>comparingInt(
                    entry -> urgency.getOrDefault(entry.getKey(), 0))
                .thenComparingInt(entry -> -entry.getValue().size()))
        .toList();
  }

  private boolean isBlamed(List<RankEnd> ranks) {
    return ranks.stream().anyMatch(rank -> blamed.contains(rank.process));
  }

  private boolean isInCycle(List<RankEnd> ranks) {
    return ranks.stream().anyMatch(rank -> cycle.contains(rank.process));
  }

  private Hang.Group group(Key key, List<RankEnd> members, Map<Integer, Integer> groupOf) {
    RankEnd first = members.get(0);
    RankSet ranks = RankSet.of(members.stream().mapToInt(rank -> rank.process));
    int alone = members.size() == 1 && !first.waitsForItself() ? first.process : -1;
    BitSet targets = new BitSet();
    members.stream()
        .flatMap(rank -> awaited(rank).stream())
        .distinct()
        .flatMapToInt(RankSet::stream)
        .filter(process -> process != alone && groupOf.containsKey(process))
        .forEach(process -> targets.set(groupOf.getOrDefault(process, 0)));
    String details = details(members);
    String whom = whom(key, members, alone);
    return new Hang.Group(
        ranks,
        first.call().filter(call -> !first.faultedOutside).map(call -> call.name).orElse(null),
        key.state(),
        whom + (details.isEmpty() ? "" : " (" + details + ")"),
        !key.distances().isEmpty() && members.size() > 1,
        first.call().filter(call -> call.polling).isPresent(),
        targets.stream().boxed().toList(),
        isBlamed(members),
        isInCycle(members),
        places.of(members),
        places.code(members));
  }

  private static String details(List<RankEnd> members) {
    List<String> details =
        members.stream()
            .flatMap(RankEnd::unmet)
            .map(need -> need.detail)
            .filter(detail -> !detail.isEmpty())
            .distinct()
            .limit(3)
            .toList();
    return details.size() > 2 ? details.get(0) + "; and others" : String.join("; ", details);
  }

  private static String whom(Key key, List<RankEnd> members, int alone) {
    RankEnd first = members.get(0);
    boolean any = first.call().filter(BlockedCall::needsAny).isPresent();
    if (!key.distances().isEmpty()) {
      return distances(key.distances(), any ? " or " : " and ");
    } else if (key.sets().isEmpty()) {
      return members.stream().flatMap(RankEnd::unmet).findAny().isPresent() ? "various ranks" : "";
    }
    return key.sets().stream()
        .limit(MOST_NAMED)
        .map(
            set -> {
              boolean wildcard = first.unmet().anyMatch(need -> need.any && need.ranks.equals(set));
              boolean shared = first.unmet().anyMatch(need -> !need.any && need.ranks.equals(set));
              RankSet others =
                  set.contains(alone) ? RankSet.of(set.stream().filter(at -> at != alone)) : set;
              boolean oneOf = others.size() > 1 && (wildcard || any && !shared);
              return (oneOf ? "any of " : "") + others.words();
            })
        .collect(Collectors.joining(any ? " or " : " and "));
  }

  private static String distances(List<Integer> distances, String joint) {
    if (distances.equals(List.of(-1, 1))) {
      return "the previous" + joint + "the next rank";
    } else if (distances.size() > MOST_NAMED) {
      return (joint.contains("or") ? "any of " : "") + distances.size() + " neighbours";
    } else if (distances.size() == 1 && Math.abs(distances.get(0)) <= 1) {
      return List.of("the previous rank", "itself", "the next rank").get(distances.get(0) + 1);
    }
    return distances.stream()
        .map(distance -> (distance < 0 ? "- " : "+ ") + Math.abs(distance))
        .collect(Collectors.joining(joint, "its own rank ", ""));
  }
}
