package org.rankline.trace.analysis.findings;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.trace.Track;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;

/** What usually helps. */
final class Advice {
  static final String TRACER =
      "This time is not the program's. Give the tracer a larger buffer or a faster disk.";
  static final String MPI_TIME =
      "This is transfer, polling, or waiting that the trace cannot tell. Use fewer calls, or overlap them with work.";

  static final String NO_PROGRESS =
      "A large message may move only while both ranks are in MPI. Call MPI_Test now and then during the work, or turn on asynchronous progress.";
  private static final String HUB =
      "They all depend on this one rank. Take work off it, or send before doing it; if it hands out tasks, make them larger.";
  private static final String OTHER_LOAD =
      "Other processes, or the ranks' own threads, take the cores. Run on an idle machine, with no more threads than cores.";

  private static final Pattern CORES = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  private Advice() {}

  static String on(Scope scope, Culprit culprit) {
    return switch (culprit.kind) {
      case TRACER -> TRACER;
      case OFF_CORE -> onStarvation(scope, culprit.processes);
      case WORK ->
          switch (culprit.shape) {
            case MOVING, SCATTERED ->
                "Equal totals do not help. Balance the work between each two meetings of the ranks, or let them meet less often.";
            case SERIAL ->
                "Each rank starts only when the one before it is done. Pass the data on in smaller pieces, so that they overlap.";
            default -> culprit.isHub(scope) ? HUB : onWork(culprit.pattern);
          };
      default -> MPI_TIME;
    };
  }

  private static String onWork(WaitPattern pattern) {
    return switch (pattern) {
      case LATE_SENDER ->
          "Spread the work more evenly, or send what the others need before doing it.";
      case LATE_RECEIVER ->
          "The sends block until the receive is posted. Spread the work more evenly, or post it before the work with MPI_Irecv.";
      case LATE_BROADCAST -> "The root comes late. Take work off it, or broadcast sooner.";
      case WAIT_AT_FINALIZE ->
          "The others are done by then. Share this last part among all ranks; if it is output, write it in parallel.";
      case LOCK_CONTENTION ->
          "Unlock before the work, or use a shared lock or atomic operations on the window.";
      case LATE_POST -> "The window is exposed late. Call MPI_Win_post before the work.";
      case LATE_COMPLETE -> "The access stays open. Call MPI_Win_complete before the work.";
      case LATE_TARGET ->
          "One-sided calls go on only while their target is in MPI. Call MPI now and then during the work, or turn on asynchronous progress.";
      default -> "The ranks reach the collective at different times. Spread the work more evenly.";
    };
  }

  /** Of a list such as "0-3,8"; 0 if it is none. */
  private static long count(String cores) {
    long count = 0;
    for (Matcher run = CORES.matcher(cores); run.find(); ) {
      count +=
          run.group(2) == null
              ? 1
              : Long.parseLong(run.group(2)) - Long.parseLong(run.group(1)) + 1;
    }
    return count;
  }

  /** Names the first of these ranks' cores, and how many ranks share exactly those. */
  static String onStarvation(Scope scope, List<Integer> processes) {
    String remedy =
        "Run no more ranks and threads than there are cores, and bind each rank to cores of its own (mpirun --bind-to core).";
    List<Track> tracks = scope.overview().tracks();
    List<Efficiency.Rank> ranks = scope.efficiency().ranks();
    return ranks.stream()
        .filter(rank -> rank.process() == processes.get(0))
        .map(rank -> tracks.get(rank.timeline()))
        .filter(track -> !track.cores().isEmpty())
        .findFirst()
        .map(
            track -> {
              List<Integer> sharing =
                  ranks.stream()
                      .filter(rank -> tracks.get(rank.timeline()).host().equals(track.host()))
                      .filter(rank -> tracks.get(rank.timeline()).cores().equals(track.cores()))
                      .map(Efficiency.Rank::process)
                      .toList();
              boolean crowded = sharing.size() > count(track.cores());
              return "%s %s %s %s%s. %s"
                  .formatted(
                      Phrases.capitalized(Scope.ranks(sharing)),
                      sharing.size() == 1 ? "runs on" : "share",
                      track.cores().matches("\\d+") ? "core" : "cores",
                      track.cores(),
                      track.host().isEmpty() ? "" : " of " + track.host(),
                      crowded ? remedy : OTHER_LOAD);
            })
        .orElse(remedy);
  }
}
