package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/**
 * What ties a trace's timelines together: its messages with the calls at their ends, and its
 * collectives. All that grows with the trace's length is on disk, until this is closed.
 */
public final class Links implements Closeable {
  static final int CHECK_EVERY = 1 << 14;
  private static final String PHASE = "Matching calls";

  // How far the progress is after each step.
  private static final double LISTED = 0.15;
  private static final double SORTED = 0.25;
  private static final double SWEPT = 0.65;
  private static final double MATCHED = 0.72;

  /** The fraction that is reported when the links are made. */
  public static final double DONE = 0.8;

  final Roles roles;
  final Lifetimes lifetimes;
  final Ranks ranks;
  final CollectiveGroups groups = new CollectiveGroups();
  final Members members;
  final Partners partners;
  final Epochs epochs;
  final Locks locks;
  final Targets targets;
  final LongAdder inner = new LongAdder();
  Messages messages;
  Requests requests;
  MessageEnds sends;
  MessageEnds receives;
  Calls calls;
  StretchRows betweenPolls;
  private StretchRows pauses;
  private StretchRows untold;
  private Collectives collectives;
  private final List<Timeline> timelines;

  private Links(Query query) {
    Overview overview = query.overview();
    timelines = overview.timelines();
    roles = new Roles(overview);
    ranks = new Ranks(overview);
    lifetimes = new Lifetimes(timelines.size());
    members = new Members(query);
    partners = new Partners(query);
    epochs = new Epochs(query, this);
    locks = new Locks(query, this);
    targets = new Targets(query, this);
  }

  /**
   * Links the trace, and gives each call its wait.
   *
   * @param assumedRoot the world rank to take as the root where the file has none, or -1
   */
  public static Links of(Query query, int assumedRoot, Progress progress) throws IOException {
    Links links = new Links(query);
    boolean made = false;
    try {
      links.listEnds(query, progress);
      links.calls = new Calls(query);
      links.listStretches(query);
      links.sweep(query, progress);
      links.match(query, assumedRoot, progress);
      made = true;
      return links;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      if (!made) {
        links.close();
      }
    }
  }

  private void listStretches(Query query) throws IOException {
    IntToLongFunction states = timeline -> query.count(timeline, DrawableKind.STATES);
    betweenPolls = new StretchRows(query, Interruptions.PARTS, states);
    untold = new StretchRows(query, 1, states);
    pauses = new StretchRows(query, 1, timeline -> gaps(query, timeline).size());
    for (int timeline = 0; timeline < pauses.buckets(); timeline++) {
      long covered = Long.MIN_VALUE;
      for (Gap gap : gaps(query, timeline)) {
        long from = Math.max(covered, gap.from());
        covered = Math.max(from, Math.min(gap.to(), query.overview().extent().to()));
        pauses.add(timeline, from, covered - from);
      }
    }
  }

  private static List<Gap> gaps(Query query, int timeline) {
    Overview overview = query.overview();
    return overview.details().hasGaps()
        ? query.gaps(overview.timelines().get(timeline).process())
        : List.of();
  }

  private void listEnds(Query query, Progress progress) throws IOException {
    int timelines = query.overview().timelines().size();
    messages = new Messages(query);
    requests = new Requests(query, messages.room());
    sends = new MessageEnds(query, timeline -> query.count(timeline, DrawableKind.ARROWS));
    long[] received = new long[timelines];
    StepProgress bar = new StepProgress(progress, PHASE, 0, LISTED, 2 * messages.room());
    AtomicInteger next = new AtomicInteger();
    Parallel.run(
        timelines,
        () -> {
          long[] own = new long[timelines];
          for (int i = next.getAndIncrement(); i < timelines; i = next.getAndIncrement()) {
            listSends(query, i, own, bar);
          }
          synchronized (received) {
            Arrays.setAll(received, timeline -> received[timeline] + own[timeline]);
          }
        });
    receives = new MessageEnds(query, timeline -> received[timeline]);
    // One thread fills the receiving ends, which come from all senders.
    for (int sender = 0; sender < timelines; sender++) {
      listReceives(query, sender, bar);
    }
    sends.sort(query, progress);
    progress.report(PHASE, LISTED);
    receives.sort(query, progress);
  }

  /** Also counts the messages to each timeline. */
  private void listSends(Query query, int sender, long[] received, StepProgress bar) {
    long message = messages.first(sender);
    long[] batch = new long[MessageEnds.BATCH];
    int size = 0;
    for (Cursor arrow = query.cursor(sender, DrawableKind.ARROWS, TimeRange.ALL);
        arrow.next();
        message++) {
      bar.step(message);
      received[arrow.peer()]++;
      if (size == batch.length) {
        sends.addAll(sender, batch, size);
        size = 0;
      }
      batch[size++] = arrow.sent();
      batch[size++] = message;
      if (arrow.hasInfo()) {
        requests.set(message, arrow.sendRequest(), arrow.receiveRequest());
      }
    }
    sends.addAll(sender, batch, size);
    messages.append(sender, message - messages.first(sender));
  }

  private void listReceives(Query query, int sender, StepProgress bar) {
    long message = messages.first(sender);
    for (Cursor arrow = query.cursor(sender, DrawableKind.ARROWS, TimeRange.ALL); arrow.next(); ) {
      bar.step(message);
      receives.add(arrow.peer(), arrow.received(), message++);
    }
  }

  private void sweep(Query query, Progress progress) {
    StepProgress bar = new StepProgress(progress, PHASE, SORTED, SWEPT, calls.room());
    Parallel.apart(
        ranks.count(),
        rank -> {
          RankState rankState = new RankState(this);
          int[] timelines = ranks.threads(rank).toArray();
          if (timelines.length == 0) {
            return;
          }
          sweepRank(query, timelines, rankState, bar);
          for (int timeline : timelines) {
            seeEvents(query, timeline, progress);
          }
          groups.join(rankState.counters.values());
        });
  }

  /** A rank's threads go together by time, since one may complete what another began. */
  private void sweepRank(Query query, int[] timelines, RankState rankState, StepProgress bar) {
    PriorityQueue<CallSweep> others =
        new PriorityQueue<>(Comparator.comparingLong(CallSweep::start));
    for (int timeline : timelines) {
      CallSweep sweep = new CallSweep(this, query, timeline, rankState);
      if (sweep.next()) {
        others.add(sweep);
      }
    }
    CallSweep sweep = others.poll();
    for (long step = calls.first(timelines[0]); sweep != null; step++) {
      bar.step(step);
      sweep.visit();
      if (!sweep.next()) {
        sweep = others.poll();
      } else if (!others.isEmpty()) {
        others.add(sweep);
        sweep = others.poll();
      }
    }
  }

  private void seeEvents(Query query, int timeline, Progress progress) {
    for (Cursor event = query.cursor(timeline, DrawableKind.EVENTS, TimeRange.ALL);
        event.next(); ) {
      if (event.position() % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      Role role = roles.of(event.category());
      // MPE logs the same two events in each call that makes or frees a communicator.
      boolean nested = role.isMpi() && isInCall(query, timeline, event.start());
      lifetimes.see(timeline, nested ? Role.OTHER : role, event.start(), event.start());
    }
  }

  private boolean isInCall(Query query, int timeline, long time) {
    Cursor state = query.cursor(timeline, DrawableKind.STATES, new TimeRange(time - 1, time + 1));
    while (state.next()) {
      if (state.end() >= time && roles.managesCommunicators(state.category())) {
        return true;
      }
    }
    return false;
  }

  private void match(Query query, int assumedRoot, Progress progress) throws IOException {
    partners.match(
        messages,
        calls,
        new StepProgress(progress, PHASE, SWEPT, MATCHED, partners.steps(messages)));
    collectives = new Collectives(query, this, assumedRoot);
    collectives.match(
        new StepProgress(progress, PHASE, MATCHED, DONE, Collectives.PASSES * members.size()));
    epochs.match(progress);
    locks.match(progress);
    targets.match(progress);
    Parallel.forEach(
        timelines.size(),
        timeline -> {
          progress.checkCancelled();
          for (long row = calls.first(timeline); row < calls.end(timeline); row++) {
            if (calls.isUntold(row)) {
              untold.add(timeline, calls.enter(row), calls.leave(row) - calls.enter(row));
            }
          }
        });
  }

  int process(int timeline) {
    return timelines.get(timeline).process();
  }

  /** What lies within waits and is not waiting. */
  public Interruptions interruptions() {
    return new Interruptions(betweenPolls.stretches(), pauses.stretches());
  }

  /** The time between polls, the pauses, and the calls whose waiting the trace cannot tell. */
  public List<StretchRows> stretches() {
    return List.of(betweenPolls, pauses, untold);
  }

  /** The time of all calls that may have waited, though the trace cannot tell. */
  public long untoldTime() {
    Stretches all = untold.stretches();
    return IntStream.range(0, timelines.size())
        .mapToLong(timeline -> all.sum(timeline, 0, Long.MIN_VALUE, Long.MAX_VALUE))
        .sum();
  }

  public Lifetimes lifetimes() {
    return lifetimes;
  }

  public Messages messages() {
    return messages;
  }

  public MessageEnds sends() {
    return sends;
  }

  public MessageEnds receives() {
    return receives;
  }

  public Calls calls() {
    return calls;
  }

  public Collectives collectives() {
    return collectives;
  }

  /** The number of messages sent inside collectives, whose waits are the collective's. */
  public long innerMessages() {
    return inner.sum();
  }

  /** The number of messages for which a late sender can be told. */
  public long sendersKnown() {
    return partners.sendersKnown();
  }

  /** The number of messages for which a late receiver can be told. */
  public long receiversKnown() {
    return partners.receiversKnown();
  }

  @Override
  public void close() throws IOException {
    Closeable[] parts = {
      messages,
      requests,
      sends,
      receives,
      calls,
      collectives,
      betweenPolls,
      pauses,
      untold,
      members,
      partners,
      epochs,
      locks,
      targets
    };
    for (Closeable part : parts) {
      if (part != null) {
        part.close();
      }
    }
  }
}
