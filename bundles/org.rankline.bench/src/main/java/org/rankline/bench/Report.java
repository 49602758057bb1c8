package org.rankline.bench;

import java.util.List;

/**
 * The rows of one pattern. A PE is a rank; a case is one timing, which every rank takes.
 *
 * @param barrierAfterEachCall whether an untimed barrier kept the calls of a collective apart, as
 *     in OSU's benchmarks. Without it they overlap, which is another measure
 */
public record Report(
    String title,
    int pes,
    long iterations,
    int cases,
    List<Row> rows,
    boolean barrierAfterEachCall) {
  /** With no cases there is nothing in a row, so none is kept. */
  public Report {
    rows = cases == 0 ? List.of() : List.copyOf(rows);
  }

  /** Of iterations that follow each other with no barrier. */
  public Report(String title, int pes, long iterations, int cases, List<Row> rows) {
    this(title, pes, iterations, cases, rows, false);
  }
}
