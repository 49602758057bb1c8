package org.rankline.cli.trace;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.cli.output.TextTable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.Csv;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.CategoryNames;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.ProfileRequest.ProfileByRank;
import org.rankline.trace.service.ProfileRequest.RankProfile;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.view.Scope;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rankline profile}. */
@Command(
    customSynopsis = "rankline profile TRACE... [OPTION...]",
    description = "Prints the time of each category or function.",
    footer = {
      "  # Where the time goes",
      "  rankline profile run.rankline",
      "  # The same by function and line",
      "  rankline profile run.rankline --by-function",
      "  # For each rank, in a part of the run",
      "  rankline profile run.rankline --by-rank --from 0.2 --to 0.4 --csv"
    })
public final class ProfileCommand implements Callable<Integer> {
  private static final Comparator<Tally> COSTLIEST_FIRST =
      Comparator.comparingLong(Tally::exclusive).thenComparingLong(Tally::inclusive).reversed();

  /** The process means something only with {@code --by-rank}. */
  private record Line(int process, String name, Category category, Tally tally, boolean timed) {}

  private static final class Form {
    @Option(names = "--json", required = true, description = "Print JSON.")
    private boolean json;

    @Option(names = "--csv", required = true, description = "Print CSV.")
    private boolean csv;
  }

  private final Terminal terminal;

  @Mixin private TraceInput input;
  @Mixin private RangeOptions options;
  @Mixin private ClockOption clock;
  @ArgGroup private Form form = new Form();

  @Option(names = "--by-rank", description = "Give each rank its own figures.")
  private boolean byRank;

  @Option(
      names = "--by-function",
      description = "List functions, with their dearest lines, in place of categories.")
  private boolean byFunction;

  public ProfileCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    return input.with(terminal, clock.chosen(), byFunction ? this::printFunctions : this::print);
  }

  private int printFunctions(TraceSnapshot trace) throws IOException {
    FunctionProfile profile =
        new FunctionProfile(
            trace, options.range(TimeRange.ALL), byRank, terminal.begin("Summing up"));
    if (form.json) {
      JsonOutput.print(terminal.out(), profile::writeJson);
    } else if (form.csv) {
      profile.writeCsv(terminal.out());
    } else {
      profile.print(terminal.out());
    }
    profile.notes().forEach(terminal::note);
    return 0;
  }

  private int print(TraceSnapshot trace) throws IOException {
    Scope scope = Scope.of(options.range(TimeRange.ALL));
    List<Line> lines = lines(trace, scope);
    boolean atLeast = scope.isUnderstated(trace.overview());
    if (form.json) {
      JsonOutput.print(terminal.out(), json -> write(lines, atLeast, json));
    } else if (form.csv) {
      writeCsv(lines, atLeast);
    } else {
      Object[] header =
          shown("Rank", "Category", "Count", "Inclusive (s)", "Exclusive (s)", "Kind");
      TextTable table = new TextTable(header);
      if (atLeast) {
        table.right(header.length - 4, header.length - 1);
      }
      lines.forEach(line -> table.row(cells(line, line.name(), atLeast).toArray()));
      table.print(terminal.out());
    }
    if (!lines.stream().allMatch(Line::timed)) {
      terminal.note("Repaired clocks do not tell how long a message took.");
    }
    scope.caveat(trace.overview()).ifPresent(terminal::note);
    return 0;
  }

  /** The last columns are there only where they have something to say. */
  private void writeCsv(List<Line> lines, boolean atLeast) throws IOException {
    boolean sources = lines.stream().anyMatch(line -> !line.category().source().file().isEmpty());
    List<String> header =
        new ArrayList<>(
            List.of(shown("process", "name", "count", "inclusive", "exclusive", "kind")));
    header.addAll(sources ? List.of("file", "line") : List.of());
    header.addAll(atLeast ? List.of("atLeast") : List.of());
    Csv csv = new Csv(terminal.out(), header.toArray(String[]::new));
    for (Line line : lines) {
      List<Object> cells = new ArrayList<>(cells(line, line.category().name(), false));
      SourceLine source = line.category().source();
      cells.addAll(
          sources ? List.of(source.file(), source.line() > 0 ? source.line() : "") : List.of());
      cells.addAll(atLeast ? List.of(true) : List.of());
      csv.row(cells.toArray());
    }
  }

  private List<Line> lines(TraceSnapshot trace, Scope scope) throws IOException {
    List<Category> categories = trace.overview().categories();
    List<String> names = CategoryNames.of(categories);
    Progress progress = terminal.begin("Summing up");
    List<RankProfile> profiles =
        byRank
            ? trace.ask(new ProfileByRank(scope.range()), progress)
            : List.of(new RankProfile(0, trace.ask(new Profile(scope), progress)));
    List<Line> lines = new ArrayList<>();
    for (RankProfile profile : profiles) {
      profile.tallies().stream()
          .filter(tally -> tally.count() > 0)
          .sorted(COSTLIEST_FIRST)
          .forEach(
              tally ->
                  lines.add(
                      new Line(
                          profile.process(),
                          names.get(tally.category()),
                          categories.get(tally.category()),
                          tally,
                          !trace.isShifted()
                              || categories.get(tally.category()).shape() != Shape.ARROW)));
    }
    return lines;
  }

  private void write(List<Line> lines, boolean atLeast, JsonWriter json) throws IOException {
    json.name("categories").beginArray();
    for (Line line : lines) {
      json.beginObject();
      if (byRank) {
        json.name("process").value(line.process());
      }
      json.name("name").value(line.category().name());
      json.name("count").value(line.tally().count());
      if (line.timed()) {
        JsonOutput.seconds(json, "inclusive", line.tally().inclusive());
        JsonOutput.seconds(json, "exclusive", line.tally().exclusive());
      } else {
        json.name("inclusive").nullValue().name("exclusive").nullValue();
      }
      json.name("kind").value(line.category().shape().word());
      JsonOutput.source(json, line.category().source());
      if (atLeast) {
        json.name("atLeast").value(true);
      }
      json.endObject();
    }
    json.endArray();
  }

  private List<Object> cells(Line line, String name, boolean marked) {
    Tally tally = line.tally();
    List<Object> cells = new ArrayList<>(List.of(line.process(), name));
    for (Number figure :
        List.of(
            tally.count(), Times.seconds(tally.inclusive()), Times.seconds(tally.exclusive()))) {
      cells.add(marked ? ">= " + TextTable.text(figure) : figure);
    }
    if (!line.timed()) {
      Collections.fill(cells.subList(cells.size() - 2, cells.size()), "");
    }
    cells.add(line.category().shape().word());
    return cells.subList(firstColumn(), cells.size());
  }

  private String[] shown(String... header) {
    return Arrays.copyOfRange(header, firstColumn(), header.length);
  }

  private int firstColumn() {
    return byRank ? 0 : 1;
  }
}
