package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Awaited;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.hangs.History.Collective;

/** Finds the members that have not entered an unfinished collective, or have entered another. */
final class CollectiveNeeds {
  /** As the position of a collective among those on its communicator: a gap hides it. */
  private static final long HIDDEN = -1;

  private static final int MOST_VARIANTS = 4;

  private record Instance(long communicator, long position) {}

  /** What a member called. The root is -1 where roots cannot be compared. */
  private record Variant(String call, int root) {
    String words() {
      return call + (root < 0 ? "" : " with root " + root);
    }
  }

  /** An instance's members, by what they called. */
  private static final class Attendance {
    private final List<Integer> missing = new ArrayList<>();
    private final Map<Variant, List<Integer>> entered = new LinkedHashMap<>();
    private final Map<Variant, Need> needs = new HashMap<>();
    private boolean rooted;
    private boolean uncertain;
  }

  private final Job job;
  private final Map<Instance, Attendance> instances = new HashMap<>();
  private final Map<Long, Need> finalizing = new HashMap<>();

  /** By process, its calls in the instances that somebody waits in. */
  private final Map<Integer, Map<Instance, Collective>> made = new HashMap<>();

  CollectiveNeeds(Job job, EndReader reader) {
    this.job = job;
    Map<Long, Long> earliest = new HashMap<>();
    Set<Instance> wanted = new HashSet<>();
    for (RankEnd rank : job.ranks) {
      for (BlockedCall call : rank.calls) {
        for (Awaited operation : call.operations) {
          Collective own = own(rank, call, operation);
          if (own != null) {
            earliest.merge(own.communicator(), own.position(), Math::min);
            wanted.add(instance(own));
          }
        }
      }
    }
    for (RankEnd rank : job.ranks) {
      boolean ahead =
          rank.history.latest.values().stream()
              .anyMatch(
                  last ->
                      last.position() > earliest.getOrDefault(last.communicator(), Long.MAX_VALUE));
      // The order of several threads' calls is not known here.
      if (ahead && rank.history.threads == 1) {
        Map<Instance, Collective> calls = new HashMap<>();
        reader.forEachCollective(
            rank,
            call -> {
              if (wanted.contains(instance(call))) {
                calls.put(instance(call), call);
              }
            });
        made.put(rank.process, calls);
      }
    }
  }

  private static Instance instance(Collective call) {
    return new Instance(call.communicator(), call.position());
  }

  private static @Nullable Collective own(RankEnd rank, BlockedCall call, Awaited operation) {
    if (operation.kind() != Awaited.Kind.COLLECTIVE) {
      return null;
    }
    History.Request request = rank.history.requests.get(operation.request());
    return operation.request() == 0
        ? call.collective
        : request == null ? null : request.collective();
  }

  Need of(RankEnd rank, BlockedCall call, Awaited operation) {
    long communicator = operation.communicator();
    if (job.members(communicator).isEmpty()) {
      return Need.UNKNOWN;
    }
    Collective own = own(rank, call, operation);
    boolean known = own != null && rank.history.knowsCollectives(communicator);
    Instance instance = own != null && known ? instance(own) : new Instance(communicator, HIDDEN);
    Attendance attendance = instances.computeIfAbsent(instance, this::attend);
    boolean varies = attendance.entered.size() > 1 && attendance.entered.size() <= MOST_VARIANTS;
    Variant variant = own != null && varies ? variant(own, attendance) : new Variant("", -1);
    return attendance.needs.computeIfAbsent(variant, key -> need(communicator, attendance, key));
  }

  private Attendance attend(Instance instance) {
    long communicator = instance.communicator();
    Attendance attendance = new Attendance();
    attendance.rooted =
        job.query.overview().has(Capability.ROOTS)
            && job.query.communicator(communicator).map(it -> it.remote().length).orElse(0) == 0;
    for (int process : job.members(communicator).stream().toArray()) {
      RankEnd member = job.rank(process);
      if (member == null) {
        attendance.uncertain = true;
        continue;
      }
      Collective call = member.history.latest.get(communicator);
      boolean entered;
      if (instance.position() != HIDDEN && member.history.knowsCollectives(communicator)) {
        entered = member.history.collectives(communicator) > instance.position();
        if (call != null && call.position() != instance.position()) {
          call = made.getOrDefault(process, Map.of()).get(instance);
        }
      } else {
        entered = isInCollective(member, communicator);
        call = member.call().map(blocked -> blocked.collective).orElse(null);
      }
      if (!entered) {
        attendance.missing.add(process);
      } else if (call != null && call.communicator() == communicator) {
        attendance
            .entered
            .computeIfAbsent(variant(call, attendance), key -> new ArrayList<>())
            .add(process);
      }
    }
    return attendance;
  }

  private static boolean isInCollective(RankEnd member, long communicator) {
    return member.calls.stream()
        .flatMap(call -> call.operations.stream())
        .anyMatch(it -> it.kind() == Awaited.Kind.COLLECTIVE && it.communicator() == communicator);
  }

  private static Variant variant(Collective call, Attendance attendance) {
    return new Variant(call.call(), attendance.rooted ? call.root() : -1);
  }

  private Need need(long communicator, Attendance attendance, Variant own) {
    boolean differ = attendance.entered.size() > 1;
    IntStream others =
        attendance.entered.entrySet().stream()
            .filter(entry -> differ && !entry.getKey().equals(own))
            .flatMap(entry -> entry.getValue().stream())
            .mapToInt(Integer::intValue);
    RankSet ranks =
        RankSet.of(
            IntStream.concat(attendance.missing.stream().mapToInt(Integer::intValue), others));
    if (ranks.isEmpty()) {
      return attendance.uncertain ? Need.UNKNOWN : Need.NOBODY;
    }
    String name = job.name(communicator);
    return new Need(ranks, false, name, differ ? mismatch(name, attendance) : "");
  }

  private static String mismatch(String communicator, Attendance attendance) {
    return attendance.entered.entrySet().stream()
        .limit(MOST_VARIANTS)
        .map(
            entry ->
                RankSet.of(entry.getValue().stream().mapToInt(Integer::intValue)).words()
                    + " called "
                    + entry.getKey().words())
        .collect(
            Collectors.joining(
                "; ",
                "The collectives on " + communicator + " do not match: ",
                attendance.entered.size() > MOST_VARIANTS ? "; and so on" : ""));
  }

  /** Of MPI_Finalize, in the world of this number. */
  Need ofFinalize(long world) {
    return finalizing.computeIfAbsent(
        world,
        key -> {
          RankSet missing = RankSet.of(job.members(world).stream().filter(this::isBeforeFinalize));
          return missing.isEmpty() ? Need.NOBODY : new Need(missing, false, "", "");
        });
  }

  private boolean isBeforeFinalize(int process) {
    RankEnd rank = job.rank(process);
    return rank != null && !rank.hasFinalized() && !rank.isFinalizing();
  }
}
