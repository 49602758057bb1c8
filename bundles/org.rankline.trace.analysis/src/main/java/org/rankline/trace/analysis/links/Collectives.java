package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.Capability;
import org.rankline.trace.Communicator;
import org.rankline.trace.analysis.links.CollectiveGroups.Group;
import org.rankline.trace.analysis.links.CollectiveRules.Origin;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** Joins the k-th collective call of each member of a communicator into one instance. */
public final class Collectives implements Closeable {
  /** How often {@link #match} goes through the members. */
  static final int PASSES = 2;

  /** One more than the row of the instance's first member. */
  private static final int HEAD = 0;

  /** The root's timeline (32 bits), and flags. */
  private static final int FLAGS = 1;

  private static final int WIDTH = 2;

  private static final int ANALYSED = 1;

  /** Its data is sure to have moved, and so it tells the order of its entries and exits. */
  private static final int ORDERS = 2;

  private static final int MOST_REMEMBERED = 1 << 22;

  private final Query query;
  private final Links links;
  private final Members members;
  private final CollectiveGroups groups;
  private final int assumedRoot;
  private final boolean unnamed;
  private final boolean blind;
  private final boolean uncertain;
  private final boolean hasGaps;
  private final long instances;
  private final ScratchLongs words;
  private final Instance instance;
  private final Map<Long, Optional<Communicator>> described = new HashMap<>();
  private long remembered;
  private long violations;
  private long rootless;

  Collectives(Query query, Links links, int assumedRoot) throws IOException {
    this.query = query;
    this.links = links;
    this.assumedRoot = assumedRoot;
    Overview overview = query.overview();
    members = links.members;
    groups = links.groups;
    instance = new Instance(members, overview.timelines());
    List<Group> onCommunicators =
        groups.all.stream()
            .filter(
                group ->
                    group.key.communicator() >= 0
                        && group.key.series() != CollectiveGroups.FINALIZE)
            .toList();
    unnamed =
        !overview.has(Capability.COMMUNICATORS)
            && !onCommunicators.isEmpty()
            && onCommunicators.stream()
                .allMatch(group -> group.key.communicator() == CollectiveGroups.WORLD);
    blind = unnamed && links.roles.splits();
    uncertain = links.roles.makesIntercommunicators() && !overview.has(Capability.ROOTS);
    hasGaps = overview.details().hasGaps();
    for (Group group : onCommunicators) {
      if (blind) {
        group.sound = 0;
      } else if (hasGaps && isMain(group)) {
        // A member may have had none of its collectives recorded.
        describe(group)
            .map(known -> known.members().length + known.remote().length)
            .ifPresent(size -> group.members = Math.max(group.members, size));
      }
    }
    instances = groups.number();
    words = query.scratch(instances * WIDTH);
  }

  private static boolean isMain(Group group) {
    return group.key.series() == CollectiveGroups.MAIN;
  }

  private Optional<Communicator> describe(Group group) {
    long number = group.key.communicator();
    if (!described.containsKey(number)) {
      if (remembered > MOST_REMEMBERED) {
        described.clear();
        remembered = 0;
      }
      Optional<Communicator> found = number < 0 ? Optional.empty() : query.communicator(number);
      remembered += 32 + found.map(one -> one.members().length + one.remote().length).orElse(0);
      described.put(number, found.or(() -> world(number)));
    }
    return described.get(number);
  }

  /** The world of a trace that does not describe it. */
  private Optional<Communicator> world(long number) {
    if (number != CollectiveGroups.WORLD || hasGaps) {
      return Optional.empty();
    }
    int[] all =
        query.overview().timelines().stream().mapToInt(Timeline::process).distinct().toArray();
    return Optional.of(new Communicator(number, "", all, new int[0]));
  }

  void match(StepProgress bar) {
    long count = members.size();
    for (long member = 0; member < count; member++) {
      bar.step(member);
      join(member);
    }
    for (long member = 0; member < count; member++) {
      bar.step(count + member);
      long number = number(member);
      if (number < 0) {
        links.calls.doubt(members.call(member));
      } else if (members.is(member, Members.ANCHOR)) {
        charge(number, groups.all.get(members.group(member)));
      }
    }
  }

  /** The number of the member's instance; -1 if its series is not analysed so far. */
  private long number(long member) {
    Group group = groups.all.get(members.group(member));
    long sequence = members.sequence(member);
    return sequence < group.sound ? group.firstInstance + sequence : -1;
  }

  private void join(long member) {
    long number = number(member);
    if (number < 0) {
      return;
    }
    long head = words.get(number * WIDTH + HEAD) - 1;
    if (head < 0) {
      members.mark(member, Members.ANCHOR);
    } else if (members.operation(head) != members.operation(member)) {
      Group group = groups.all.get(members.group(member));
      group.sound = members.sequence(member);
      group.mismatched = true;
    }
    members.setNext(member, head);
    words.set(number * WIDTH + HEAD, member + 1);
  }

  private void charge(long number, Group group) {
    instance.load(words.get(number * WIDTH + HEAD) - 1);
    // Without one member's entry, nobody's wait is known.
    if (instance.size() != group.members) {
      for (int member = 0; member < instance.size(); member++) {
        links.calls.doubt(members.call(instance.row(member)));
      }
      return;
    }
    CollectiveRules rules =
        new CollectiveRules(instance, links, query.overview().has(Capability.SOURCES));
    int[] remote = describe(group).map(Communicator::remote).orElse(new int[0]);
    if (remote.length > 0) {
      rules.divide(remote);
    }
    rules.charge(assumedRoot, () -> describe(group));
    rootless += rules.origin == Origin.GUESSED ? 1 : 0;
    boolean orders =
        !uncertain
            && remote.length == 0
            && !rules.hasEmpty
            && links.calls.member(Math.max(0, members.call(instance.row(0)))) == instance.row(0)
            && rules.role.isRegular()
            && (!rules.role.isRooted() || rules.origin == Origin.RECORDED);
    int root = rules.root == Instance.NOBODY ? -1 : instance.timeline(rules.root);
    words.set(number * WIDTH + FLAGS, GrowingRows.pair(root, ANALYSED | (orders ? ORDERS : 0)));
    if (orders) {
      long awaited = instance.enter(rules.role == Role.BROADCAST ? rules.root : rules.last);
      for (int member = 0; member < instance.size(); member++) {
        boolean receives = rules.role != Role.REDUCE || member == rules.root;
        violations += receives && rules.leave(member) < awaited ? 1 : 0;
      }
    }
  }

  /** The instance of a row of {@link Calls}; -1 if it is no collective, or is not analysed. */
  public long instance(long row) {
    long member = links.calls.member(row);
    long number = member == Calls.NONE ? -1 : number(member);
    return number >= 0 && (words.get(number * WIDTH + FLAGS) & ANALYSED) != 0 ? number : -1;
  }

  /** Instances are numbered below this. */
  public long instances() {
    return instances;
  }

  /** Whether this call's entry is sure to precede the exit of all that {@link #receives}. */
  public boolean sends(int timeline, long row) {
    return orders(timeline, row, Role.BROADCAST);
  }

  /** Whether this call's exit is sure to follow the entry of all that {@link #sends}. */
  public boolean receives(int timeline, long row) {
    return orders(timeline, row, Role.REDUCE);
  }

  private boolean orders(int timeline, long row, Role onlyAsRoot) {
    long number = instance(row);
    long flags = number < 0 ? 0 : words.get(number * WIDTH + FLAGS);
    return (flags & ORDERS) != 0
        && (links.roles.of(links.calls.category(row)) != onlyAsRoot
            || flags >> Integer.SIZE == timeline);
  }

  /** The number of calls that ended before an entry that they must have waited for. */
  public long violations() {
    return violations;
  }

  /** The number of instances whose root is neither recorded nor assumed. */
  public long rootless() {
    return rootless;
  }

  /** Whether the program has intercommunicators, and the file does not tell their groups. */
  public boolean isUncertain() {
    return uncertain;
  }

  /** Whether the file names no communicators, so that all collectives pass for the world's. */
  public boolean isUnnamed() {
    return unnamed;
  }

  /** Whether the program has several communicators, and the file does not tell them apart. */
  public boolean isBlind() {
    return blind;
  }

  /** For each communicator whose members disagree, the number of collectives before they do. */
  public SortedMap<Long, Long> stops() {
    SortedMap<Long, Long> stops = new TreeMap<>();
    for (Group group : groups.all) {
      if (isMain(group) && !blind && group.sound < group.most && (group.mismatched || !hasGaps)) {
        stops.put(group.key.communicator(), group.sound);
      }
    }
    return stops;
  }

  @Override
  public void close() throws IOException {
    words.close();
  }
}
