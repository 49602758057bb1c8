package org.rankline.trace.service.legend;

import java.util.Optional;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.render.Look;

/** The ways to put categories under headings. */
public enum LegendGrouping {
  NONE,
  /** By the family that the table of MPI's calls gives it. */
  KIND,
  /** By the class that the file gives. */
  CLASS;

  /** The heading of sampled functions. */
  static final String FUNCTIONS = "Functions";

  /** The heading that a category stands under. */
  String heading(Category category) {
    if (this == CLASS) {
      return category.group().isBlank() ? "No class" : category.group();
    }
    if (category.shape() == Shape.ARROW) {
      return "Point-to-point";
    }
    Optional<MpiCall> call = Look.mpiCall(category);
    if (call.isPresent()) {
      return switch (call.get().family()) {
        case POINT_TO_POINT, COMPLETION -> "Point-to-point";
        case COLLECTIVE -> "Collective";
        case ONE_SIDED -> "One-sided";
        case FILE -> "I/O";
        case COMMUNICATOR, DATATYPE, ENVIRONMENT -> "Other MPI";
      };
    }
    return switch (category.paradigm()) {
      case MPI -> "Other MPI";
      case TRACER -> "Logging";
      case USER -> "User";
      case UNSTATED ->
          category.name().startsWith("MPE_") || category.name().startsWith("CLOG_")
              ? "Logging"
              : "User";
    };
  }
}
