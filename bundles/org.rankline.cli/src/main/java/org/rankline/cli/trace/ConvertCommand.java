package org.rankline.cli.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.convert.ChromeTrace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code rankline convert}. */
@Command(
    customSynopsis = "rankline convert TRACE... -o OUT.json [OPTION...]",
    description = "Writes a trace as Chrome trace JSON, which Perfetto opens.",
    footer = {
      "  # The whole run",
      "  rankline convert run.clog2 -o run.json",
      "  # A part of a large one",
      "  rankline convert run.clog2 -o part.json --from 0.2 --to 0.4"
    })
public final class ConvertCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Spec private CommandSpec command;
  @Mixin private TraceInput input;
  @Mixin private RangeOptions range;
  @Mixin private ClockOption clock;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT.json",
      description = "The file to write.")
  private Path output;

  public ConvertCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Usage.require(command, !input.includes(output), output + " is the trace itself");
    String name = output.toString().toLowerCase(Locale.ROOT);
    Usage.require(command, name.endsWith(".json"), output + " must end in .json");
    return input.with(terminal, clock.chosen(), this::write);
  }

  private int write(Query query) throws IOException {
    TimeRange wanted = range.range(TimeRange.ALL);
    Interruption.during(
        terminal,
        output.toString(),
        progress -> {
          input.writeCopy(output, out -> ChromeTrace.write(query, wanted, out, progress));
          return null;
        });
    long origin = ChromeTrace.origin(query.overview());
    if (origin != 0) {
      terminal.note("time 0 in " + output + " is " + Times.instant(origin) + " in the trace");
    }
    return 0;
  }
}
