package org.rankline.cli.trace;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.cli.output.TextTable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.Csv;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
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
    description = "Prints the count, inclusive and exclusive time of each category.",
    footer = {
      "  # Where the time goes",
      "  rankline profile run.clog2",
      "  # For each rank, in a part of the run",
      "  rankline profile run.clog2 --by-rank --from 0.2 --to 0.4 --csv"
    })
public final class ProfileCommand implements Callable<Integer> {
  private static final Comparator<Tally> COSTLIEST_FIRST =
      Comparator.comparingLong(Tally::exclusive).thenComparingLong(Tally::inclusive).reversed();

  /** The process means something only with {@code --by-rank}. */
  private record Line(int process, Category category, Tally tally) {}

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

  public ProfileCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Line> lines = input.with(terminal, clock.chosen(), this::lines);
    if (form.json) {
      JsonOutput.print(terminal.out(), json -> write(lines, json));
    } else if (form.csv) {
      Csv csv =
          new Csv(
              terminal.out(), shown("process", "name", "count", "inclusive", "exclusive", "kind"));
      for (Line line : lines) {
        csv.row(cells(line));
      }
    } else {
      Object[] header =
          shown("Rank", "Category", "Count", "Inclusive (s)", "Exclusive (s)", "Kind");
      TextTable table = new TextTable(header);
      lines.forEach(line -> table.row(cells(line)));
      table.print(terminal.out());
    }
    return 0;
  }

  private List<Line> lines(TraceSnapshot trace) throws IOException {
    TimeRange range = options.range(TimeRange.ALL);
    List<Category> categories = trace.overview().categories();
    Progress progress = terminal.begin("Summing up");
    List<RankProfile> profiles =
        byRank
            ? trace.ask(new ProfileByRank(range), progress)
            : List.of(new RankProfile(0, trace.ask(new Profile(Scope.of(range)), progress)));
    List<Line> lines = new ArrayList<>();
    for (RankProfile profile : profiles) {
      profile.tallies().stream()
          .filter(tally -> tally.count() > 0)
          .sorted(COSTLIEST_FIRST)
          .forEach(
              tally ->
                  lines.add(new Line(profile.process(), categories.get(tally.category()), tally)));
    }
    return lines;
  }

  private void write(List<Line> lines, JsonWriter json) throws IOException {
    json.name("categories").beginArray();
    for (Line line : lines) {
      json.beginObject();
      if (byRank) {
        json.name("process").value(line.process());
      }
      json.name("name").value(line.category().name());
      json.name("count").value(line.tally().count());
      JsonOutput.seconds(json, "inclusive", line.tally().inclusive());
      JsonOutput.seconds(json, "exclusive", line.tally().exclusive());
      json.name("kind").value(line.category().shape().word());
      json.endObject();
    }
    json.endArray();
  }

  private Object[] cells(Line line) {
    BigDecimal inclusive = Times.seconds(line.tally().inclusive());
    BigDecimal exclusive = Times.seconds(line.tally().exclusive());
    Category category = line.category();
    Object[] cells = {
      line.process(),
      category.name(),
      line.tally().count(),
      inclusive,
      exclusive,
      category.shape().word()
    };
    return Arrays.copyOfRange(cells, firstColumn(), cells.length);
  }

  private String[] shown(String... header) {
    return Arrays.copyOfRange(header, firstColumn(), header.length);
  }

  private int firstColumn() {
    return byRank ? 0 : 1;
  }
}
