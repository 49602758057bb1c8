package org.rankline.trace.ui.analysis;

import org.eclipse.swt.widgets.Control;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.ui.BackgroundRunner;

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
  BackgroundRunner.Task<ResultTable> export(Subject subject);

  void setFocus();
}
