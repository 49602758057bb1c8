package org.rankline.trace.service;

import java.util.List;
import java.util.Optional;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.export.ExportFormat;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Requests about a trace as a whole. */
public sealed interface TraceRequest<A> extends Request<A> {
  /** What is known without reading a drawable. */
  record Describe() implements TraceRequest<Description> {}

  /** A trace's overview, and what made its clock if that is not the recorded one. */
  record Description(Overview overview, Optional<Repair> repair) {}

  /** The source files that the trace's stacks and regions name, as it spells them. */
  record ListSourceFiles() implements TraceRequest<List<String>> {}

  /** Whether the stack of any call or sample has this line. */
  record HasLine(SourceLine source) implements TraceRequest<Boolean> {}

  /** A page of the states, events and arrows in a range, by timeline and start. */
  record Dump(TimeRange range, DumpPosition from) implements TraceRequest<DumpPage> {}

  /** Where a page begins: after so many of a timeline's drawables that start at this time. */
  record DumpPosition(int timeline, long start, long passed) {
    public static final DumpPosition FIRST = new DumpPosition(0, Long.MIN_VALUE, 0);
  }

  /** Rows of CSV, after the header if it is the first page. The last page has no next. */
  record DumpPage(String csv, Optional<DumpPosition> next) {}

  /**
   * Writes a range in another format, to a file of the service's machine. Gives notes for the user.
   */
  record WriteExport(ExportFormat format, TimeRange range, String file)
      implements TraceRequest<List<String>> {}
}
