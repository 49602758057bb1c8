package org.rankline.trace.analysis.calltree;

import java.util.Locale;
import java.util.Set;

/**
 * How call paths are made into a tree.
 *
 * @param bottomUp whether the first level has all procedures, with their callers below them; a
 *     caller's figures are then those of the first level's procedure when called that way
 * @param filter keeps only the paths through a procedure whose name holds this, in any case. It
 *     changes no figure
 * @param unfolded the procedures that have their lines as a level below them
 */
public record TreeShape(boolean bottomUp, String filter, Set<Procedure> unfolded) {
  public static final TreeShape TOP_DOWN = new TreeShape(false, "", Set.of());
  public static final TreeShape BOTTOM_UP = new TreeShape(true, "", Set.of());

  /** Whether there is a filter, and the procedure passes it. */
  public boolean matches(Procedure procedure) {
    return !filter.isEmpty()
        && procedure.name().toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
  }
}
