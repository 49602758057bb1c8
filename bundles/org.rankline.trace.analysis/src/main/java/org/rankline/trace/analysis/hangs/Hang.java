package org.rankline.trace.analysis.hangs;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Ending;
import org.rankline.trace.Frame;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.waits.Place;

/**
 * Why a run did not finish, as values that need no open trace.
 *
 * @param text what happened, without the last full stop
 * @param place from the first stuck call to the job's end; null if no rank has a record
 * @param blamed the ranks to look at; none if the trace does not show that any is at fault
 * @param cycle ranks that nothing can release, each of which waits for the next; or empty
 * @param ranks every recorded rank, ascending
 * @param groups those ranks, with like ones together; the blamed come first
 * @param stacks where in the code they stand, in the order of the groups; none without stacks
 * @param code the line to look at first; null if the trace has none
 */
public record Hang(
    Kind kind,
    String text,
    String advice,
    @Nullable Place place,
    RankSet blamed,
    List<Integer> cycle,
    List<Rank> ranks,
    List<Group> groups,
    List<Stack> stacks,
    @Nullable CodePlace code) {

  /** The diagnoses. The first that holds is given. */
  public enum Kind {
    /** A rank crashed, was killed, aborted or left without {@code MPI_Finalize}. */
    DIED,
    /** Ranks wait for each other. */
    DEADLOCK,
    /** Ranks wait for one that has finalized, or that stays away from MPI. */
    ABSENT,
    /** The trace ends inside MPI calls, and does not tell why. */
    UNKNOWN,
    /** The job still runs, or was stopped from outside, and nothing shows that it hung. */
    PROGRESSING;

    /** The word for it in JSON. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A rank at the trace's end. Of several threads, it tells of the first that is in MPI.
   *
   * @param call the call that it is in or polls with; null outside MPI
   * @param awaited whom it waits for; the sets are shared with other ranks
   * @param waitsForItself whether it is meant where those sets hold it
   */
  public record Rank(
      int process,
      @Nullable String call,
      List<RankSet> awaited,
      boolean waitsForItself,
      Ending ending) {
    /** Ascending. */
    public IntStream waitsFor() {
      IntStream all =
          awaited.size() == 1
              ? awaited.get(0).stream()
              : awaited.stream().flatMapToInt(RankSet::stream).sorted().distinct();
      return all.filter(rank -> waitsForItself || rank != process);
    }
  }

  /**
   * Ranks that are in the same state, and wait for the same ranks or at the same distances.
   *
   * @param call null outside MPI
   * @param state such as "in MPI_Recv", "not in MPI" or "died of SIGSEGV"
   * @param waitsFor such as "the next rank (tag 5, MPI_COMM_WORLD)"; empty if for nobody
   * @param isRelative whether each waits for other ranks, at the same distances
   * @param awaited the positions of the groups that hold those ranks, perhaps its own
   * @param place from its first stuck call to the job's end; null if its ranks have no record
   * @param code the line at which all of them stand; null if they differ, or the trace has none
   */
  public record Group(
      RankSet ranks,
      @Nullable String call,
      String state,
      String waitsFor,
      boolean isRelative,
      boolean isPolling,
      List<Integer> awaited,
      boolean blamed,
      boolean inCycle,
      @Nullable Place place,
      @Nullable CodePlace code) {
    /** Such as "ranks 0-1, 3 in MPI_Barrier, waiting for rank 2 (MPI_COMM_WORLD)". */
    public String describe() {
      String where = call == null && code != null ? ", in " + code : CallSite.where(code);
      return ranks.words() + " " + state + where + (waitsFor.isEmpty() ? "" : ", " + waiting());
    }

    /** Such as "each waiting for the next rank"; empty if they wait for nobody. */
    public String waiting() {
      return waitsFor.isEmpty() ? "" : (isRelative ? "each " : "") + "waiting for " + waitsFor;
    }
  }

  /**
   * Ranks that are in the same state, with the same stack.
   *
   * @param state as a group's
   * @param frames from the innermost
   * @param code the innermost of the program's own
   */
  public record Stack(RankSet ranks, String state, List<Frame> frames, @Nullable CodePlace code) {}

  /** The signal that the rank died of; null also if it only came from stopping the job. */
  public @Nullable Integer signalOf(Rank rank) {
    boolean died = kind == Kind.DIED && blamed.contains(rank.process());
    return died && rank.ending().kind() == Ending.Kind.SIGNALLED
        ? Integer.valueOf(rank.ending().code())
        : null;
  }

  /** Whether the run hung or crashed, or may have. */
  public boolean isStuck() {
    return kind != Kind.PROGRESSING;
  }
}
