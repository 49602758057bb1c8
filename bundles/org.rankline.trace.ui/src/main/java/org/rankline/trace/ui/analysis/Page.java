package org.rankline.trace.ui.analysis;

import java.util.function.BiFunction;
import org.eclipse.swt.widgets.Control;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.table.Table;
import org.rankline.trace.index.query.Query;

/** One tab of the Analysis view. */
interface Page {
  Control control();

  /** Shows this; called only while the page is in sight, and only with another subject. */
  void show(Subject subject);

  /** Drops what it shows and what it has asked. */
  void clear();

  /** Whether it is about the selected range, if there is one. */
  default boolean followsRange() {
    return false;
  }

  /** How to work out what it shows, as a table of the command line's. */
  BiFunction<Query, Progress, Table> export(Subject subject);

  void setFocus();
}
