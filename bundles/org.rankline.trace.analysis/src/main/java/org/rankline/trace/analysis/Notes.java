package org.rankline.trace.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import org.rankline.trace.Frame;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Run;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.Coverage;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.CodeFunction;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Times;

/** Words for what a trace lacks. */
final class Notes {
  private static final Set<WaitPattern> ROOTED =
      EnumSet.of(WaitPattern.LATE_BROADCAST, WaitPattern.EARLY_REDUCE);
  private static final Set<WaitPattern> COLLECTIVE =
      EnumSet.range(WaitPattern.WAIT_AT_BARRIER, WaitPattern.WAIT_AT_CREATE);

  /** The share of all time from which waiting that cannot be told is mentioned. */
  private static final double NOTICEABLE = 0.01;

  private final Query query;
  private final Overview overview;
  private final Roles roles;
  private final Coverage coverage;
  private final List<Note> notes = new ArrayList<>();

  private Notes(Query query, Coverage coverage) {
    this.query = query;
    overview = query.overview();
    this.coverage = coverage;
    roles = new Roles(overview);
  }

  static List<Note> of(Query query, Coverage coverage, Run run, int assumedRoot) {
    Overview overview = query.overview();
    Notes notes = new Notes(query, coverage);
    if (!notes.roles.hasMpi()) {
      notes.add(
          EnumSet.allOf(WaitPattern.class),
          true,
          "Waits, the critical path and efficiency were not computed: the trace has no MPI calls.");
    } else if (overview.stopped().isPresent() && run.range().length() == 0) {
      notes.add(
          EnumSet.allOf(WaitPattern.class),
          true,
          "Waits, the critical path and efficiency were not computed: the recording has only totals, as it stopped before the run began.");
    } else {
      notes.messages();
      notes.collectives(new CommunicatorNames(query), assumedRoot);
      notes.untold();
      notes.whole(run);
    }
    notes.lines(query.contexts().functions());
    return List.copyOf(notes.notes);
  }

  private void lines(List<CodeFunction> functions) {
    List<CodeFunction> own =
        functions.stream().filter(function -> function.kind() == Frame.Kind.PROGRAM).toList();
    if (!own.isEmpty() && own.stream().allMatch(function -> function.file().isEmpty())) {
      add(
          "The trace has functions but no lines. To get them, build the program with -g, which does not slow it down.");
    }
  }

  private void messages() {
    if (coverage.messages() + coverage.inner() == 0
        && (roles.has(Role.SEND) || roles.has(Role.BEGIN_SEND))) {
      add(
          EnumSet.of(WaitPattern.LATE_SENDER, WaitPattern.LATE_RECEIVER),
          true,
          "Late senders and receivers were not computed: the trace has no matched messages.");
    }
    partly(
        WaitPattern.LATE_SENDER,
        coverage.sendersKnown(),
        "they begin or end outside the MPI calls that the trace has");
    partly(
        WaitPattern.LATE_RECEIVER,
        coverage.receiversKnown(),
        "the trace does not say which calls posted and completed them");
    long loose =
        overview.oddities().getOrDefault(Oddity.UNMATCHED_SEND, 0L)
            + overview.oddities().getOrDefault(Oddity.UNMATCHED_RECEIVE, 0L);
    long hidden =
        overview.oddities().getOrDefault(Oddity.SEND_INTO_GAP, 0L)
            + overview.oddities().getOrDefault(Oddity.RECEIVE_FROM_GAP, 0L);
    if (hidden > 0 || loose > 0 && overview.details().hasGaps()) {
      add(
          "%s no partner in the recorded time, and so no measured wait."
              .formatted(
                  Phrases.counted(
                      hidden + loose, "send or receive has", "sends or receives have")));
    } else if (loose > 0) {
      add(
          "%s no partner. Later messages with the same ranks and tag may be paired wrongly."
              .formatted(Phrases.counted(loose, "send or receive has", "sends or receives have")));
    }
    if (coverage.messages() > 0 && hasThreads()) {
      add(
          "Where threads of a rank use the same peer and tag, their messages are paired by time, which is uncertain.");
    }
  }

  private boolean hasThreads() {
    Ranks ranks = new Ranks(overview);
    IntPredicate calls = thread -> query.count(thread, DrawableKind.STATES) > 0;
    return ranks.working().anyMatch(rank -> ranks.threads(rank).filter(calls).count() > 1);
  }

  private void partly(WaitPattern pattern, long known, String why) {
    if (known == 0 && coverage.messages() > 0) {
      add(
          EnumSet.of(pattern),
          true,
          pattern.title() + " is not measurable for any message: " + why + ".");
    } else if (known < coverage.messages()) {
      add(
          EnumSet.of(pattern),
          false,
          String.format(
              Locale.ROOT,
              "%s covers %,d of %,d messages (%d%%). The others are not measurable: %s.",
              pattern.title(),
              known,
              coverage.messages(),
              100 * known / coverage.messages(),
              why));
    }
  }

  private void collectives(CommunicatorNames names, int assumedRoot) {
    if (coverage.blind()) {
      add(
          COLLECTIVE,
          true,
          "Waits in collectives were not computed: the program splits its ranks, and the file does not say which communicator a call used.");
    } else if (coverage.unnamed()) {
      add(
          COLLECTIVE,
          false,
          "The file does not say which communicator a call used, so all collectives are taken to be the world's.");
    }
    if (coverage.stopped() > 0) {
      add(
          COLLECTIVE,
          false,
          "The ranks of %s%s disagree on their collectives after %s. Later ones were not analysed."
              .formatted(
                  names.name(coverage.firstStopped()),
                  coverage.stopped() == 1
                      ? ""
                      : ", and of " + Phrases.counted(coverage.stopped() - 1, "other,", "others,"),
                  Phrases.counted(coverage.stoppedAfter(), "call", "calls")));
    }
    if (assumedRoot >= 0) {
      add(ROOTED, false, "Rank " + assumedRoot + " is taken as the root where the file has none.");
    }
    if (coverage.rootless() > 0) {
      add(
          ROOTED,
          false,
          "Late broadcast and early reduce are upper bounds: the file has no root for %s. If you know the root, name it."
              .formatted(Phrases.counted(coverage.rootless(), "collective", "collectives")));
    }
    if (coverage.uncertain()) {
      add(
          COLLECTIVE,
          false,
          "The program makes intercommunicators, and the file does not tell their groups. Waits in their collectives are uncertain.");
    }
  }

  private void untold() {
    Set<WaitPattern> bounded = EnumSet.noneOf(WaitPattern.class);
    bounded.addAll(coverage.bounded());
    if (coverage.rootless() > 0) {
      bounded.removeAll(ROOTED);
    }
    if (!bounded.isEmpty()) {
      add(
          bounded,
          false,
          "Some waits are upper bounds: the trace does not say whether a rank worked between its polls, or which members a collective needed.");
    }
    double time = (double) overview.extent().length() * new Ranks(overview).count();
    if (coverage.untold() > NOTICEABLE * time) {
      add(
          "Calls that take %.0f%% of the ranks' time may have waited, but the trace does not say for what. They count as other MPI time."
              .formatted(100 * coverage.untold() / time));
    }
  }

  private void whole(Run run) {
    if (!run.others().isEmpty()) {
      Ranks ranks = new Ranks(overview);
      add(
          "The trace has programs that ran one after the other, and the run is that of one. Left out: %s, with time between %s and %s. A range gives their waits and efficiency."
              .formatted(
                  Phrases.ranks(
                      run.others().stream()
                          .flatMapToInt(stage -> stage.ranks().stream())
                          .map(ranks::process)
                          .sorted()),
                  Times.instant(run.others().get(0).span().from()),
                  Times.instant(run.others().get(run.others().size() - 1).span().to())));
    }
    if (overview.stopped().isPresent()) {
      add(
          "The recording stopped at %s. The figures are of the run until then, and messages after it are not counted."
              .formatted(Times.instant(overview.stopped().getAsLong())));
    } else if (!run.finalized()) {
      add(
          "Not every rank is seen to reach MPI_Finalize, so the run is taken to end with the trace.");
    }
    long unfinished = overview.oddities().getOrDefault(Oddity.UNFINISHED_STATE, 0L);
    if (unfinished > 0) {
      add("Left out: " + Oddity.UNFINISHED_STATE.counted(unfinished) + ".");
    }
    add("MPI calls that the tracer did not record count as useful time.");
  }

  private void add(String text) {
    add(Set.of(), false, text);
  }

  private void add(Set<WaitPattern> patterns, boolean missing, String text) {
    notes.add(new Note(Collections.unmodifiableSet(patterns), missing, text));
  }
}
