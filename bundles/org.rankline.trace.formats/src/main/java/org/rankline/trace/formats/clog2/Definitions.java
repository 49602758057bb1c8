package org.rankline.trace.formats.clog2;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.formats.common.Tables;
import org.rankline.trace.model.Limits;

/** What event numbers mean: by the file's last word, else by MPE's own numbers, else by custom. */
final class Definitions {
  private static final int NO_EVENT = -1;
  private static final int FIRST_USER_SOLO_EVENT = 5000;

  /** MPE defines its calls at the end of a run, so a cut-off file has only these names for them. */
  private static final Map<Integer, Definition> KNOWN = new HashMap<>();

  static {
    for (String[] row : Tables.rows(Definitions.class, "known-states.tsv")) {
      int start = Integer.parseInt(row[1]);
      int end = row[2].isEmpty() ? start : Integer.parseInt(row[2]);
      Definition definition = new Definition(start, end, row[3], row[4], row[5]);
      KNOWN.put(start, definition);
      KNOWN.put(end, definition);
    }
  }

  private final Map<Integer, Definition> inFile = new HashMap<>();
  private boolean complete;

  void add(Definition definition) {
    if (!complete) {
      inFile.put(definition.start(), definition);
      inFile.put(definition.end(), definition);
      if (inFile.size() > 2 * Limits.CATEGORIES) {
        throw new Limits.Exceeded(Limits.CATEGORIES, "categories");
      }
    }
  }

  /** Says that all the file has been seen, so that another pass over it changes nothing. */
  void complete() {
    complete = true;
  }

  /** The definition that has this event number; null if the number stands for no event. */
  Definition of(int event) {
    Definition definition = inFile.getOrDefault(event, KNOWN.get(event));
    if (definition != null || event == NO_EVENT) {
      return definition;
    }
    boolean paired = event >= 0 && event < FIRST_USER_SOLO_EVENT;
    return new Definition(paired ? event & ~1 : event, paired ? event | 1 : event, "", "", "");
  }
}
