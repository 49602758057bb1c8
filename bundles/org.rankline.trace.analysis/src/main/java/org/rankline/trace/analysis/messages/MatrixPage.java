package org.rankline.trace.analysis.messages;

import java.util.ArrayList;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;

/**
 * The cells of some whole rows of the matrix, which can have millions.
 *
 * @param next the row at which the next page begins; the number of rows after the last
 */
public record MatrixPage(List<Traffic.Cell> cells, int next) {
  private static final int MOST_CELLS = 1 << 17;

  /** The page that begins at this row. */
  public static MatrixPage of(Query query, Traffic traffic, int first, Progress progress) {

    List<Traffic.Cell> cells = new ArrayList<>();
    int next = traffic.cells(query, first, traffic.rankCount(), MOST_CELLS, progress, cells::add);
    return new MatrixPage(cells, next);
  }
}
