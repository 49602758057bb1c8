package org.rankline.trace.service.legend;

import java.util.List;
import java.util.Optional;
import org.rankline.trace.CodePlace;

/**
 * The time of the program's functions, as its samples estimate it.
 *
 * @param costliest the {@link #MOST} with most inclusive time, by falling exclusive time
 * @param leftOut how many others have time
 */
public record FunctionTimes(List<Entry> costliest, int leftOut) {
  public static final FunctionTimes NONE = new FunctionTimes(List.of(), 0);

  /** The most functions in one answer. */
  public static final int MOST = 1000;

  /**
   * All functions of one name.
   *
   * @param exclusive the nanoseconds in which it was the program's innermost frame, outside MPI
   * @param inclusive the same with the functions and MPI calls that it called
   * @param place where most of that time was; empty for idling
   */
  public record Entry(String name, long exclusive, long inclusive, Optional<CodePlace> place) {}
}
