package org.rankline.trace.render.chart;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.render.FunctionColors;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;

/** The colours of a call tree's nodes, which are those of the timeline and the legend. */
public final class ProcedureColors {
  private final Look look;
  private final Map<String, Integer> states = new HashMap<>();

  public ProcedureColors(Look look) {
    this.look = look;
    for (int category = 0; category < look.categories().size(); category++) {
      if (look.categories().get(category).shape() == Shape.STATE) {
        states.putIfAbsent(look.categories().get(category).name(), look.color(category));
      }
    }
  }

  public Theme theme() {
    return look.theme();
  }

  public int of(Procedure procedure) {
    return switch (procedure.kind()) {
      case PROGRAM, SYSTEM -> look.functionColor(procedure.name());
      case MPI, REGION, TRACER -> states.getOrDefault(procedure.name(), theme().faint());
      case IDLE -> FunctionColors.idle(theme());
      case REST -> theme().grid();
    };
  }
}
