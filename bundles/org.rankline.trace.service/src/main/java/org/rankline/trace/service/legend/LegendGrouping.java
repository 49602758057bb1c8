package org.rankline.trace.service.legend;

import java.util.regex.Pattern;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;

/** The ways to put categories under headings. */
public enum LegendGrouping {
  NONE,
  /** By what the MPI standard says of the name that the file gives. */
  KIND,
  /** By the class that the file gives. */
  CLASS;

  private static final Pattern MPI = Pattern.compile("(?i)p?mp(?:i|io|ix)_(.*)");
  private static final Pattern COLLECTIVE =
      Pattern.compile(
          "(?i)i?(neighbor_)?(barrier|bcast|(all)?gatherv?|scatterv?|alltoall[vw]?|(all)?reduce"
              + "|reduce_scatter(_block)?|(ex)?scan)(_init)?(_c)?");
  private static final Pattern POINT_TO_POINT =
      Pattern.compile(
          "(?i)(i?[bsrp]?send|i?[mp]?recv|i?sendrecv(_replace)?|i?m?probe|(wait|test)(all|any|some)?"
              + "|start(all)?|cancel|test_cancelled|request_free|pready(_range|_list)?|parrived)(_init)?(_c)?");
  private static final Pattern ONE_SIDED =
      Pattern.compile(
          "(?i)win_.*|r?(put|get|(get_)?accumulate)(_c)?|fetch_and_op|compare_and_swap");

  /** The heading that a category stands under. */
  String heading(Category category) {
    if (this == CLASS) {
      return category.group().isBlank() ? "No class" : category.group();
    }
    if (category.shape() == Shape.ARROW) {
      return "Point-to-point";
    }
    var mpi = MPI.matcher(category.name().strip());
    if (!mpi.matches()) {
      return category.name().startsWith("MPE_") || category.name().startsWith("CLOG_")
          ? "Logging"
          : "User";
    }
    String call = mpi.group(1).replaceFirst("\\s*\\(.*", "");
    if (COLLECTIVE.matcher(call).matches()) {
      return "Collective";
    }
    if (POINT_TO_POINT.matcher(call).matches()) {
      return "Point-to-point";
    }
    if (ONE_SIDED.matcher(call).matches()) {
      return "One-sided";
    }
    return call.regionMatches(true, 0, "file_", 0, 5) ? "I/O" : "Other MPI";
  }
}
