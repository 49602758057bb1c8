package org.rankline.cli.trace;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.cli.output.TextTable;
import org.rankline.core.Csv;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.calltree.FunctionCost;
import org.rankline.trace.analysis.calltree.FunctionCosts;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.CallTreeRequest.Functions;
import org.rankline.trace.service.CallTreeRequest.Selection;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.view.Scope;

/** What {@code profile --by-function} prints. */
final class FunctionProfile {
  /** The process means something only by rank. */
  private record Line(int process, FunctionCost cost, boolean atLeast) {
    Procedure procedure() {
      return cost.procedure();
    }

    boolean isRest() {
      return procedure().kind() == Procedure.Kind.REST;
    }
  }

  private final boolean byRank;
  private boolean anyBound;
  private final List<Line> lines = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();

  FunctionProfile(TraceSnapshot trace, TimeRange range, boolean byRank, Progress progress)
      throws IOException {
    this.byRank = byRank;

    if (!byRank) {
      add(trace, 0, Scope.of(range), progress);
      return;
    }
    List<Timeline> timelines = trace.overview().timelines();
    for (int first = 0, end = 1; first < timelines.size(); first = end++) {
      int process = timelines.get(first).process();
      while (end < timelines.size() && timelines.get(end).process() == process) {
        end++;
      }
      BitSet threads = new BitSet();
      threads.set(first, end);
      progress.report("Summing up", (double) first / timelines.size());
      add(trace, process, new Scope(range, threads), progress.silent());
    }
    lines.sort(Comparator.comparingLong(line -> -line.cost.figures().own()));
  }

  private void add(TraceSnapshot trace, int process, Scope scope, Progress progress)
      throws IOException {
    FunctionCosts costs = trace.ask(new Functions(Selection.times(scope)), progress);
    for (FunctionCost cost : costs.functions()) {
      boolean bound = costs.atLeast().contains(cost.procedure().kind());
      lines.add(new Line(process, cost, bound));
      anyBound |= bound;
    }
    notes.addAll(costs.notes());
  }

  Set<String> notes() {
    return notes;
  }

  void writeJson(JsonWriter json) throws IOException {
    json.name("functions").beginArray();
    for (Line line : lines) {
      if (!line.isRest()) {
        write(line, json);
      }
    }
    json.endArray().name("rest").beginArray();
    for (Line line : lines) {
      if (line.isRest()) {
        write(line, json);
      }
    }
    json.endArray();
  }

  private void write(Line line, JsonWriter json) throws IOException {
    JsonOutput.object(json, columns(), cells(line));
  }

  void writeCsv(Appendable out) throws IOException {
    Csv csv = new Csv(out, columns().toArray(String[]::new));
    for (Line line : lines) {
      csv.row(cells(line));
    }
  }

  private List<String> columns() {
    List<String> columns = new ArrayList<>(byRank ? List.of("process") : List.of());
    columns.addAll(List.of("name", "file", "line", "inclusive", "exclusive", "kind", "module"));
    columns.addAll(List.of("inclusiveMargin", "exclusiveMargin", "samples", "calls"));
    columns.addAll(anyBound ? List.of("atLeast") : List.of());
    return columns;
  }

  private Object[] cells(Line line) {
    Procedure procedure = line.procedure();
    Figures figures = line.cost.figures();
    List<@Nullable Object> cells = new ArrayList<>(byRank ? List.of(line.process) : List.of());
    cells.add(procedure.name());
    cells.add(procedure.file().isEmpty() ? null : procedure.file());
    cells.add(line.cost.line() > 0 ? line.cost.line() : null);
    cells.add(Times.seconds(figures.total()));
    cells.add(Times.seconds(figures.own()));
    cells.add(procedure.kind().word());
    cells.add(procedure.module().isEmpty() ? null : procedure.module());
    cells.add(Times.seconds(figures.totalMargin()));
    cells.add(Times.seconds(figures.ownMargin()));
    cells.add(figures.samples());
    cells.add(figures.calls() > 0 ? figures.calls() : null);
    cells.addAll(anyBound ? List.of(line.atLeast) : List.of());
    return cells.toArray();
  }

  /** The names come last, since those of C++ can be very long. */
  void print(PrintWriter out) {
    int first = byRank ? 0 : 1;
    Object[] header = {"Rank", "Exclusive (s)", "+/-", "Inclusive (s)", "+/-", "Function"};
    TextTable table = new TextTable(Arrays.copyOfRange(header, first, header.length));
    table.right(0, header.length - first - 1);
    for (Line line : lines) {
      Figures figures = line.cost.figures();
      Object[] cells = {
        line.process,
        (line.atLeast ? ">= " : "") + seconds(figures.own()),
        figures.ownMargin() > 0 ? seconds(figures.ownMargin()) : "",
        (line.atLeast ? ">= " : "") + seconds(figures.total()),
        figures.totalMargin() > 0 ? seconds(figures.totalMargin()) : "",
        name(line)
      };
      table.row(Arrays.copyOfRange(cells, first, cells.length));
    }
    table.print(out);
  }

  private static String name(Line line) {
    Procedure procedure = line.procedure();
    SourceLine source = new SourceLine(procedure.file(), line.cost.line());
    return line.isRest()
        ? "[" + procedure.name() + "]"
        : new CodePlace(procedure.name(), procedure.module(), source).toString();
  }

  private static String seconds(long nanos) {
    return Times.seconds(nanos).setScale(6, RoundingMode.HALF_EVEN).toPlainString();
  }
}
