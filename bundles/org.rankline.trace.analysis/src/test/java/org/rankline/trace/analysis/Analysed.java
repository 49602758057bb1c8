package org.rankline.trace.analysis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** An open trace with its analysis, and that in words which a test can compare. */
public final class Analysed implements AutoCloseable {
  public final Query query;
  public final Analysis analysis;
  private final Trace trace;

  public Analysed(Trace trace, int assumedRoot) throws IOException {
    this.trace = trace;
    query = trace.query();
    analysis = Analysis.of(query, assumedRoot, Progress.NONE);
  }

  public Analysed(Trace trace) throws IOException {
    this(trace, Analysis.NO_ROOT);
  }

  public List<Wait> all() {
    List<Wait> all = new ArrayList<>();
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      analysis.waits().forEach(timeline, TimeRange.ALL, (wait, time) -> all.add(wait));
    }
    return all;
  }

  /** Such as "1 late-sender 3 for 0", with timelines' numbers, and "<=" before a bound. */
  public List<String> waits() {
    return all().stream()
        .map(
            wait ->
                "%d %s %s%d for %d"
                    .formatted(
                        wait.timeline(),
                        wait.pattern().word(),
                        wait.atMost() ? "<=" : "",
                        wait.length(),
                        wait.cause()))
        .toList();
  }

  /** Such as "0: 0-8". */
  public List<String> path() {
    CriticalPath path = analysis.path();
    return LongStream.range(0, path.segments())
        .mapToObj(i -> path.timeline(i) + ": " + path.from(i) + "-" + path.to(i))
        .toList();
  }

  public List<String> findings() {
    return analysis.findings().stream().map(Finding::text).toList();
  }

  public boolean notes(String part) {
    return analysis.notes().stream().anyMatch(note -> note.text().contains(part));
  }

  @Override
  public void close() {
    query.close();
    trace.close();
  }
}
