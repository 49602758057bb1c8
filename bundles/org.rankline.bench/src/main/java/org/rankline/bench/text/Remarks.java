package org.rankline.bench.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;

/** What there is to say of a log's lines, with a limit on each kind. */
final class Remarks {
  private static final int MOST = 20;

  private final List<String> notes = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();
  private final List<String> failedChecks = new ArrayList<>();
  private final List<String> harmless = new ArrayList<>();
  private long unsaid;

  /** Of a line that takes nothing from the run's figures. */
  void note(long line, String text) {
    add(harmless, line, text);
  }

  /** Of a table or row that the run should have given. */
  void gap(long line, String text) {
    add(gaps, line, text);
  }

  void failedCheck(long line, String text) {
    add(failedChecks, line, text);
  }

  boolean isEmpty() {
    return notes.isEmpty();
  }

  private void add(List<String> kind, long line, String text) {
    if (kind.size() == MOST) {
      unsaid++;
      return;
    }
    String remark = "line " + line + ": " + text.replaceAll("[ \\p{Cc}]+", " ");
    kind.add(remark);
    notes.add(remark);
  }

  SeriesFile with(List<Series> series) {
    List<String> all = new ArrayList<>(notes);
    if (unsaid > 0) {
      all.add(unsaid + " more lines have such faults");
    }
    return new SeriesFile(series, Optional.empty(), all, gaps, failedChecks);
  }
}
