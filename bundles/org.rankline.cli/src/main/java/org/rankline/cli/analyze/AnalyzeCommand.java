package org.rankline.cli.analyze;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rankline.bench.file.OneWayTimes;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.cli.trace.RangeOptions;
import org.rankline.cli.trace.TraceInput;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.analysis.messages.CommunicatorSearch;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.AnalysedTrace;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.AnalysisRequest.Summarize;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.MessageRequest.FindCommunicator;
import org.rankline.trace.service.TraceSnapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rankline analyze}. */
@Command(
    customSynopsis = "rankline analyze TRACE... [OPTION...]",
    description = "Says why a run was slow, or how it differs from an earlier one.",
    footer = {
      "  # Findings, causes, waits, critical path and efficiency",
      "  rankline analyze run.rankline",
      "  # Who sent how much to whom",
      "  rankline analyze run.rankline --csv matrix > matrix.csv",
      "  # Did the change help?",
      "  rankline analyze run.rankline --before old.rankline"
    })
public final class AnalyzeCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Spec private CommandSpec command;
  @Mixin private TraceInput input;
  @Mixin private RangeOptions range;

  @Option(names = "--json", description = "Print all results as JSON.")
  private boolean json;

  @Option(
      names = "--csv",
      arity = "0..1",
      paramLabel = "TABLE",
      parameterConsumer = AnalysisCsv.Word.class,
      description = "Print one table as CSV: " + AnalysisCsv.NAMES + ".")
  private @Nullable AnalysisCsv csv;

  @Option(
      names = "--clock",
      paramLabel = "CLOCK",
      description = "recorded, repaired, or auto (the default): repaired if the clocks disagree.")
  private Clock clock = Clock.AUTO;

  @Option(
      names = "--root",
      paramLabel = "RANK",
      description = "Take this rank as the root of collectives where the file names none.")
  private @Nullable Integer root;

  @Option(
      names = "--benchmark",
      paramLabel = "RESULT",
      description = "Show the rates of this ping-pong result beside those that the messages got.")
  private @Nullable Path benchmark;

  @Option(
      names = "--communicator",
      paramLabel = "NAME|NUMBER",
      description = "Count only the messages and collectives on this communicator.")
  private @Nullable String communicator;

  @Option(
      names = "--before",
      paramLabel = "OLD",
      description = "Compare with this earlier trace. Repeat it for the files of a crashed run.")
  private @Nullable List<Path> before;

  public AnalyzeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Usage.require(command, !json || csv == null, "--json and --csv are mutually exclusive");
    Usage.require(command, root == null || root >= 0, "--root must be a rank, from 0 up");
    Usage.require(
        command,
        communicator == null || before == null && (csv == null || csv.isOfMessages()),
        "--communicator cuts only the tables of messages and collectives");
    if (before != null) {
      compare(before);
      return 0;
    }
    NetworkRates network = benchmark == null ? null : network(benchmark);
    return input.withRecorded(terminal, "", clock, trace -> analyze(trace, network));
  }

  private static NetworkRates network(Path benchmark) throws IOException {
    OneWayTimes times = OneWayTimes.read(benchmark);
    return new NetworkRates(times.source(), times.seconds());
  }

  private int analyze(TraceSnapshot trace, @Nullable NetworkRates network) throws IOException {
    AnalysedTrace analysed = analysed(input, trace);
    TimeRange extent = analysed.overview().extent();
    TimeRange asked = range.range(TimeRange.ALL);
    Usage.require(
        command,
        asked.equals(TimeRange.ALL)
            || asked.length() > 0 && asked.meets(extent.from(), extent.to()),
        "there is no time to analyse between --from and --to; the trace runs from %s to %s"
            .formatted(Times.instant(extent.from()), Times.instant(extent.to())));
    Progress progress = terminal.begin("Summing up");
    NamedCommunicator on = communicator(trace, progress);
    AnalysisReport report = analysed.report(asked, progress);
    MessageScope scope = new MessageScope(report.span().programs(), on);
    MessageResults messages = new MessageResults(analysed.trace(), scope, network, progress);
    AnalysisResults results = new AnalysisResults(analysed, report, asked, messages, progress);

    if (json) {
      AnalysisJson.print(results, terminal.out());
    } else if (csv != null) {
      results.writeCsv(csv, terminal.out()).forEach(terminal::note);
    } else {
      terminal.out().print(AnalysisText.of(input.name(), results));
    }
    if (json || csv != null) {
      analysed.report().repair().map(Repair::describe).ifPresent(terminal::note);
    }
    analysed.report().clockWarning().ifPresent(terminal::warn);
    return 0;
  }

  private NamedCommunicator communicator(TraceSnapshot trace, Progress progress)
      throws IOException {
    if (communicator == null) {
      return NamedCommunicator.ALL;
    }
    CommunicatorSearch search = trace.ask(new FindCommunicator(communicator), progress);
    Usage.require(
        command,
        search.found().isPresent(),
        "--communicator: " + input.name() + ": " + search.problem());
    return search.found().orElseThrow();
  }

  private AnalysedTrace analysed(TraceInput from, TraceSnapshot trace) throws IOException {
    List<Timeline> timelines = trace.overview().timelines();
    int assumed = root == null ? AnalysisRequest.NO_ROOT : root;
    if (root != null && timelines.stream().noneMatch(line -> line.process() == assumed)) {
      String ranks = Phrases.ranks(timelines.stream().mapToInt(Timeline::process));
      throw new ParameterException(
          command.commandLine(),
          "--root %d is not a rank of %s, which has %s"
              .formatted(root, from.name(), timelines.isEmpty() ? "none" : ranks));
    }
    return Interruption.during(
        terminal,
        from.name(),
        progress -> AnalysedTrace.of(trace.service(), clock, assumed, progress));
  }

  private void compare(List<Path> earlier) throws IOException {
    Usage.require(
        command,
        range.range(TimeRange.ALL).equals(TimeRange.ALL),
        "--before compares whole runs, so it takes no --from or --to");
    Usage.require(command, benchmark == null, "--before takes no --benchmark");
    Usage.require(
        command,
        csv == null || csv == AnalysisCsv.DEFAULT,
        "--before has one table, so --csv takes no name");
    Comparison comparison = new Comparison(summary(TraceInput.of(earlier)), summary(input));
    if (json) {
      ComparisonOutput.json(comparison, terminal.out());
    } else if (csv != null) {
      comparison.table().writeCsv(terminal.out());
      comparison.notes().forEach(terminal::note);
    } else {
      ComparisonOutput.text(comparison, terminal.out());
    }
  }

  private Summary summary(TraceInput from) throws IOException {
    String prefix = from.name() + ": ";
    return from.withRecorded(
        terminal,
        prefix,
        clock,
        trace -> {
          AnalysedTrace analysed = analysed(from, trace);
          analysed.report().clockWarning().ifPresent(warning -> terminal.warn(prefix + warning));
          return analysed
              .trace()
              .ask(new Summarize(analysed.root(), from.name()), terminal.begin("Summing up"));
        });
  }
}
