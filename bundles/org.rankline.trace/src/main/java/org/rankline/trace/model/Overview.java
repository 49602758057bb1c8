package org.rankline.trace.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Ending;
import org.rankline.trace.Oddity;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.ViewMap;

/**
 * What is known of a trace without reading a drawable.
 *
 * @param timelines every row, by process and thread
 * @param categories those in use, in {@link Category#ORDER}
 * @param totals one for each category, over the whole trace, with the calls that are on no timeline
 * @param processes distinct processes among the counted timelines
 * @param threads the timelines that count: those with a drawable, or listed by the file
 * @param start the least time of a drawable; 0 if there is none
 * @param end the greatest time of a drawable, or the end of a job that did not finish; 0 if there
 *     is none
 * @param extent the range that holds every drawable and loose half, with room to see a state that
 *     never ended
 * @param damage what could not be read, and from which byte
 * @param viewMaps other arrangements of the timelines that the file offers
 */
public record Overview(
    String format,
    String version,
    List<Timeline> timelines,
    List<Category> categories,
    List<Tally> totals,
    int processes,
    int threads,
    long start,
    long end,
    TimeRange extent,
    long arrowBytes,
    long backwardArrows,
    Map<Oddity, Long> oddities,
    List<String> damage,
    List<ViewMap> viewMaps,
    RunDetails details) {
  /** One for each timeline. */
  public List<Track> tracks() {
    return details.tracks();
  }

  /** The counters that have a value, by process and name. They are not among the timelines. */
  public List<CounterTrack> counters() {
    return details.counters();
  }

  /** The number of samples. */
  public long samples() {
    return details.samples();
  }

  /** Whether the reader declared that the trace can tell this. */
  public boolean has(Capability capability) {
    return details.capabilities().contains(capability);
  }

  /** Whether a message's size of 0 means that it was empty. */
  public boolean hasMessageSizes() {
    return arrowBytes > 0 || has(Capability.MESSAGE_SIZES);
  }

  /** Whether messages have a tag or a size at all. */
  public boolean hasEnvelopes() {
    return hasMessageSizes() || has(Capability.MESSAGE_TAGS);
  }

  public RunFacts facts() {
    return details.facts();
  }

  public Ending ending(int process) {
    return details.endings().getOrDefault(process, Ending.UNKNOWN);
  }

  /** When a job that did not finish was ended, or how far it has run, if the trace says so. */
  public OptionalLong jobEnd() {
    return details.jobEnd();
  }

  /** The call or polling loop that the timeline's records end in. */
  public Optional<OpenCall> openCall(int timeline) {
    return Optional.ofNullable(details.openCalls().get(timeline));
  }

  /** Where a state of this timeline that never ended is over: with its process, or the trace. */
  public long lastsUntil(int timeline) {
    Ending ending = ending(timelines.get(timeline).process());
    boolean died = ending.hasEnded() && ending.kind() != Ending.Kind.FINISHED;
    return died ? ending.time().orElse(extent.to() - 1) : extent.to() - 1;
  }

  /** The lowest process that is known to read the same clock as this one, which may be itself. */
  public int clock(int process) {
    return details.clocks().getOrDefault(process, process);
  }

  /** The earliest time at which a process's timelines end although it ran on. */
  public OptionalLong stopped() {
    return details.stopped();
  }

  /** The number of calls that are in the totals and on no timeline. */
  public long untimedCalls() {
    return details.untimedCalls();
  }

  /**
   * Whether the range stands for the whole run, so that its profile has the untimed calls. One with
   * an end of its own does not, since those calls may lie beyond that.
   */
  public boolean isWhole(TimeRange range) {
    return range.from() <= extent.from()
        && (range.to() == extent.to() || range.to() >= TimeRange.ALL.to());
  }

  /** Whether a profile of the range may lack calls, so that its figures are lower bounds. */
  public boolean isUnderstated(TimeRange range) {
    return !isWhole(range) && stopped().isPresent() && range.to() > stopped().getAsLong();
  }

  /** The number of drawables of this shape. */
  public long count(Shape shape) {
    return totals.stream()
            .filter(tally -> categories.get(tally.category()).shape() == shape)
            .mapToLong(Tally::count)
            .sum()
        - (shape == Shape.STATE ? untimedCalls() : 0);
  }

  /** The damage, then a line for each kind of loose half and for backward arrows. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(damage);
    for (Oddity kind : Oddity.values()) {
      if (kind.isFault() && oddities.getOrDefault(kind, 0L) > 0) {
        warnings.add(kind.counted(oddities.get(kind)));
      }
    }
    if (backwardArrows > 0) {
      warnings.add(backwardWarning());
    }
    return warnings;
  }

  /** The one of the {@link #warnings} that counts backward arrows. */
  public String backwardWarning() {
    String rest =
        backwardArrows == 1
            ? "message received before it was sent"
            : "messages received before they were sent";
    return String.format(Locale.ROOT, "%,d %s: the clocks disagree", backwardArrows, rest);
  }

  /**
   * Such as "rank 3", or "rank 3 thread 1" where the process has several; but a track's name if
   * that names the rank itself, as "world 2 rank 0" does.
   */
  public String label(int timeline) {
    String name = tracks().get(timeline).name();
    if (name.contains("rank ")) {
      return name;
    }
    Timeline row = timelines.get(timeline);
    boolean threaded =
        row.thread() != 0
            || timeline + 1 < timelines.size()
                && timelines.get(timeline + 1).process() == row.process();
    return "rank " + row.process() + (threaded ? " thread " + row.thread() : "");
  }

  /** Whether the timeline is a thread, and not a GPU stream or a counter. */
  public boolean isThread(int timeline) {
    return tracks().get(timeline).kind() == Track.Kind.THREAD;
  }

  /**
   * A bound on the program's own frames in the timeline's stacks, plus 1; 0 if it has no stacks.
   */
  public int stackDepth(int timeline) {
    return details.stackDepths().get(timeline);
  }
}
