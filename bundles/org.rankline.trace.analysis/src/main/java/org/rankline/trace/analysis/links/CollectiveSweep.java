package org.rankline.trace.analysis.links;

import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import org.rankline.trace.analysis.links.CollectiveGroups.Counter;
import org.rankline.trace.analysis.links.CollectiveGroups.Key;
import org.rankline.trace.analysis.links.Members.Request;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.model.Overview;

/** Gives each collective that a timeline begins its place in a series, and a row as a member. */
final class CollectiveSweep {
  private final Links links;
  private final Roles roles;
  private final Overview overview;
  private final RankState rank;
  private final CurrentCall call;
  private final Cursor state;

  /** Whether a communicator has but one series. Counts of the collectives in a gap are of all. */
  final boolean countsAll;

  private Counter counter;

  CollectiveSweep(Links links, Overview overview, RankState rank, CurrentCall call) {
    this.links = links;
    this.overview = overview;
    this.rank = rank;
    this.call = call;
    roles = links.roles;
    state = call.state;
    countsAll = overview.details().hasGaps();
  }

  /** Whether {@link #visit} takes calls of this role. */
  static boolean begins(Role role) {
    return role == Role.START || role.compareTo(Role.BEGIN_COLLECTIVE) >= 0;
  }

  /** Counts the collectives of a call that is not analysed, such as one inside another. */
  void passOver() {
    if (countsAll) {
      for (CallRecords record = state.records(); record.next(); ) {
        if (record.type() == CallRecords.Type.COLLECTIVE) {
          counter(record.communicator(), CollectiveGroups.MAIN).next(record.count());
        }
      }
    }
  }

  void visit() {
    if (call.role == Role.PREPARE_COLLECTIVE) {
      rank.prepared.computeIfAbsent(state.number(), key -> new TreeSet<>()).add(state.category());
      passOver();
      return;
    }
    long member = -1;
    long window = -1;
    // In a start, the record after each collective says which one it is.
    CallRecords following = call.role == Role.START ? state.records() : null;
    if (following != null) {
      following.next();
    }
    for (CallRecords record = state.records(); record.next(); ) {
      boolean made =
          following != null && following.next() && following.type() == CallRecords.Type.MADE_BY;
      if (record.type() == CallRecords.Type.COLLECTIVE) {
        if (following != null) {
          member = recorded(record, made ? madeBy(record, following) : persistent(record));
        } else if (member < 0) {
          member = recorded(record, request(state.category(), record.peer(), record.bytes(), 0));
        }
      } else if (record.type() == CallRecords.Type.SOURCES && member >= 0) {
        links.members.addSources(member, record);
      } else if (record.type() == CallRecords.Type.ONE_SIDED) {
        window = record.window();
      }
    }
    if (call.role.isCollective()) {
      member = member < 0 ? unrecorded(window) : member;
      if (member < 0) {
        call.doubt();
      } else {
        links.members.setCall(member, call.row());
        links.calls.setMember(call.row(), member);
      }
    }
  }

  private long recorded(CallRecords record, Request request) {
    int series = countsAll || call.role.isRegular() ? CollectiveGroups.MAIN : request.operation();
    long member = add(record.communicator(), series, record.count(), request);
    if (record.request() != 0 && !call.role.isCollective()) {
      rank.collectives.put(record.request(), member);
    }
    return member;
  }

  /** Members may start their persistent collectives in different orders, so each is a series. */
  private Request madeBy(CallRecords record, CallRecords origin) {
    return roles
        .persistent(origin.madeBy())
        .map(
            kind ->
                new Request(
                    kind.role(),
                    CollectiveGroups.persistent(origin.madeAs()),
                    record.peer(),
                    record.bytes(),
                    kind.uneven() ? Members.UNEVEN : 0))
        .orElseGet(() -> persistent(record));
  }

  /** For a start that does not say which of the rank's persistent collectives it begins. */
  private Request persistent(CallRecords record) {
    List<Integer> fitting =
        rank.prepared.getOrDefault(record.communicator(), Collections.emptySortedSet()).stream()
            .filter(made -> roles.collective(made).isRooted() == record.peer() >= 0)
            .filter(made -> roles.collective(made) != Role.BARRIER || record.bytes() == 0)
            .toList();
    List<Role> kinds = fitting.stream().map(roles::collective).distinct().sorted().toList();
    Role role = record.peer() >= 0 ? Role.BROADCAST : Role.ALL_TO_ALL;
    boolean sure =
        kinds.size() == 1
            || kinds.contains(Role.BARRIER) && !kinds.contains(Role.FROM_SOURCES)
            || kinds.equals(List.of(Role.ALL_TO_ALL, Role.FROM_SOURCES));
    boolean uneven = fitting.stream().anyMatch(roles::isUneven);
    return new Request(
        kinds.isEmpty() ? role : kinds.get(0),
        CollectiveGroups.PERSISTENT,
        record.peer(),
        record.bytes(),
        (sure ? 0 : Members.VAGUE) | (uneven ? Members.UNEVEN : 0));
  }

  /** A blocking call without a record of its collective; -1 if its members cannot be told. */
  private long unrecorded(long window) {
    int category = state.category();
    long bytes = overview.categories().get(category).info().size(state.infoBytes());
    Request request = request(category, Members.NO_ROOT, bytes, 0);
    if (call.role.isRegular()) {
      return add(state.number(), CollectiveGroups.MAIN, 0, request);
    } else if (window >= 0) {
      return add(~window, request.operation(), 0, request);
    } else if (call.role == Role.FINALIZE) {
      return add(state.number(), CollectiveGroups.FINALIZE, 0, request);
    }
    // MPE logs the calls on a window or file as the world's, and it may be that of one rank.
    boolean named = roles.namesItsMembers(category);
    if (countsAll || roles.joinsGroups(category) || !named && roles.splits()) {
      return -1;
    }
    int flags = call.role == Role.FILE ? Members.VAGUE : 0;
    return add(
        state.number(), request.operation(), 0, request(category, Members.NO_ROOT, bytes, flags));
  }

  private Request request(int category, int root, long bytes, int flags) {
    int all = flags | (roles.isUneven(category) ? Members.UNEVEN : 0);
    return new Request(roles.collective(category), roles.operation(category), root, bytes, all);
  }

  private long add(long communicator, int series, long skipped, Request request) {
    long enter = state.start();
    if (request.role() == Role.FILE) {
      // What the end of a split collective needs is the others' beginning of it.
      Long before = rank.splits.put(communicator, enter);
      enter = before != null && roles.endsSplit(state.category()) ? before : enter;
    }
    Counter place = counter(communicator, series);
    return links.members.add(call.timeline, enter, place.group.index, place.next(skipped), request);
  }

  private Counter counter(long communicator, int series) {
    if (counter == null
        || counter.group.key.communicator() != communicator
        || counter.group.key.series() != series) {
      counter =
          rank.counters.computeIfAbsent(new Key(communicator, series), links.groups::newCounter);
    }
    return counter;
  }

  /** The call ends this request, which may be a collective's. */
  void complete(long request) {
    Long member = rank.collectives.isEmpty() ? null : rank.collectives.remove(request);
    if (member != null) {
      links.members.setCall(member, call.row());
    }
  }
}
