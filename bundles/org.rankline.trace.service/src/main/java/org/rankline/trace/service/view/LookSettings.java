package org.rankline.trace.service.view;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.FunctionChoices;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.filter.SearchCriteria;

/**
 * A {@link Look} without what the trace itself says.
 *
 * @param choices by category, those that the user has changed
 */
public record LookSettings(
    Theme theme,
    Map<Integer, Choice> choices,
    FunctionChoices functions,
    SearchCriteria sought,
    Insight insight) {
  /** Those of a look. */
  public static LookSettings of(Look look) {
    Map<Integer, Choice> choices = new HashMap<>();
    for (int i = 0; i < look.categories().size(); i++) {
      if (!look.choice(i).equals(Choice.NONE)) {
        choices.put(i, look.choice(i));
      }
    }
    return new LookSettings(
        look.theme(), Map.copyOf(choices), look.functions(), look.sought(), look.insight());
  }

  /** The look that they give a trace. */
  public Look toLook(Overview overview) {
    return new Look(overview, theme)
        .with(i -> choices.getOrDefault(i, Choice.NONE))
        .with(functions)
        .seeking(sought)
        .showing(insight);
  }
}
