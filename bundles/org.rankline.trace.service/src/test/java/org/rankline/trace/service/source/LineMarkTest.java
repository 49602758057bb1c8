package org.rankline.trace.service.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.calltree.LineCost;
import org.rankline.trace.analysis.calltree.LineCosts;

class LineMarkTest {
  private static final Map<String, List<LineCost>> FILES =
      Map.of(
          "/app/a.c", List.of(cost(1, 4, 0), cost(2, 5, 0), cost(3, 10, 300), cost(4, 50, 0)),
          "a.c", List.of(cost(4, 40, 0)),
          "/app/b.c", List.of(cost(1, 500, 0)));

  private static LineCost cost(int line, long time, long caused) {
    return new LineCost(line, "f", new Figures(time, time, 0, 0, caused, 0, 0, 1, 0));
  }

  private static List<LineMark> marks(boolean atLeast) {
    return LineMark.of(new LineCosts(1000, FILES, atLeast), List.of("/app/a.c", "a.c"), "it");
  }

  @Test
  void strengthFollowsTimeOrWaitingCausedOverAllSpellingsOfAFile() {
    List<LineMark> marks = marks(false);
    assertEquals(List.of(2, 3, 4), marks.stream().map(LineMark::line).toList());
    assertEquals(List.of(1, 4, 3), marks.stream().map(LineMark::strength).toList());
    assertTrue(marks.get(2).text().startsWith("90 ns, 9.0%"), marks.get(2).text());
  }

  @Test
  void aLowerBoundSaysSoAndHasNoShare() {
    String text = marks(true).get(2).text();
    assertTrue(text.startsWith("At least 90 ns"), text);
    assertFalse(text.contains("%"), text);
  }
}
