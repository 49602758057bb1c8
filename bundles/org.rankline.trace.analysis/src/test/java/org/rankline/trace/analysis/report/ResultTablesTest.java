package org.rankline.trace.analysis.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** The CSV files of a trace that was worked out on paper. */
class ResultTablesTest {
  @TempDir Path folder;

  @Test
  void aReceiveFrom1To6WhoseSendBeginsAt4() throws IOException {
    PaperTrace paper =
        new PaperTrace().run(2, 0, 10).transfer(0, 4, 5, 1, 1, 6).state(1, "=é,\"x\"", 0, 8);
    try (Trace trace = paper.open(folder);
        Query query = trace.query()) {
      Analysis analysis = Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
      Set<By> by = Set.of(By.values());
      assertEquals(
          List.of(
              "pattern,process,region,call,seconds,count,atMost,cause,causeSeconds,worstFrom,worstTo,notComputed",
              "late-sender,1,\"'=é,\"\"x\"\"\",MPI_Recv,0.000000003,1,false,0,0.000000003,0.000000001,0.000000004,"),
          saved(
              ResultTables.waits(
                  query.overview(),
                  AnalysisReport.of(analysis, Optional.empty()),
                  analysis.totals(query, TimeRange.ALL, by, Progress.NONE),
                  by)));
      assertEquals(
          "0.700000,0.777778,0.900000,0.000000000,0.000000010,0.000000000,false,",
          saved(ResultTables.efficiency(analysis.efficiency())).get(1));
      assertEquals(
          "1,0.000000005,0.000000003,0.000000002,0.000000000,0.000000000,0.000000000",
          saved(ResultTables.ranks(analysis.efficiency())).get(2));
    }
  }

  /** Rank 0 is 300 late from a region, and then rank 1 is 200 late from time in no state. */
  @Test
  void aCauseHasAPlaceOnlyIfTheTraceGivesOne() throws IOException {
    Category solve = new Category("solve", Shape.STATE, 0).withSource(new SourceLine("a.c", 42));
    PaperTrace paper =
        new PaperTrace()
            .run(2, 0, 502)
            .state(0, solve, 0, 300)
            .collective("MPI_Barrier", "", 301, 300, 0)
            .collective("MPI_Barrier", "", 502, 301, 501);
    try (Trace trace = paper.open(folder);
        Query query = trace.query()) {
      Analysis analysis = Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
      assertEquals(
          List.of(
              "process,function,file,line,seconds,activity,atMost,margin,nextCall,nextFunction,nextFile,nextLine",
              "0,solve,a.c,42,0.000000300,solve,false,0.000000000,,,,",
              "1,,,,0.000000200,computation,false,0.000000000,,,,"),
          saved(FindingTables.causes(query.overview(), analysis.explanation().causes())));
    }
  }

  private List<String> saved(ResultTable table) throws IOException {
    Path file = folder.resolve("table.csv");
    table.save(file);
    return Files.readAllLines(file);
  }
}
