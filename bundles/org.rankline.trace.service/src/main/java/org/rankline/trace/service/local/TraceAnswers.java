package org.rankline.trace.service.local;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.export.Export;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.service.TraceRequest;
import org.rankline.trace.service.TraceRequest.Describe;
import org.rankline.trace.service.TraceRequest.Description;
import org.rankline.trace.service.TraceRequest.Dump;
import org.rankline.trace.service.TraceRequest.HasLine;
import org.rankline.trace.service.TraceRequest.ListSourceFiles;
import org.rankline.trace.service.TraceRequest.WriteExport;

/** Answers each {@link TraceRequest}. */
record TraceAnswers(Optional<Repair> repair, List<Path> files) {
  Object answer(TraceRequest<?> request, Query query, Progress progress) throws IOException {
    if (request instanceof Describe) {
      return new Description(query.overview(), repair);
    }
    if (request instanceof Dump dump) {
      return new DumpWriter(query, dump.range()).page(dump.from(), progress);
    }
    if (request instanceof ListSourceFiles) {
      Stream<SourceLine> regions = query.overview().categories().stream().map(Category::source);
      return Stream.concat(lines(query), regions)
          .map(SourceLine::file)
          .filter(file -> !file.isEmpty())
          .distinct()
          .toList();
    }
    if (request instanceof HasLine line) {
      return lines(query).anyMatch(line.source()::equals);
    }
    WriteExport export = (WriteExport) request;
    // An export into a pipe could not begin again after a fault.
    query.verify();
    return new Export(export.format(), export.range(), Path.of(export.file()), files)
        .write(query, progress);
  }

  private static Stream<SourceLine> lines(Query query) {
    return query.contexts().frames().stream().map(Frame::source);
  }
}
