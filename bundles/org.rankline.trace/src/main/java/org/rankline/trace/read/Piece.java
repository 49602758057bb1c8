package org.rankline.trace.read;

/**
 * Says of a file that it holds one process of a run whose files were never merged.
 *
 * @param run equal for the files of one run; empty if the file does not say
 * @param process its world rank, or {@link #NO_PROCESS} if the file holds no record
 */
public record Piece(String run, int process) {
  public static final int NO_PROCESS = -1;
}
