package org.rankline.cli;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.TimeRange;
import org.rankline.trace.Times;
import org.rankline.trace.index.Query;
import org.rankline.trace.render.convert.ChromeTrace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rankline convert}. */
@Command(description = "Writes a trace as Chrome trace JSON, which Perfetto opens.")
final class ConvertCommand implements Callable<Integer> {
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

  ConvertCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (input.includes(output)) {
      throw new ParameterException(command.commandLine(), output + " is the trace itself");
    }
    if (!output.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      throw new ParameterException(command.commandLine(), output + " must end in .json");
    }
    return input.with(terminal, clock.chosen(), this::write);
  }

  private int write(Query query) throws IOException {
    TimeRange wanted = range.range(TimeRange.ALL);
    try (Interruption interruption = new Interruption()) {
      AtomicFiles.write(output, out -> ChromeTrace.write(query, wanted, out, interruption));
    } catch (CancellationException e) {
      throw new InterruptedIOException(output + ": interrupted");
    }
    long origin = ChromeTrace.origin(query.overview());
    if (origin != 0) {
      terminal
          .err()
          .println("note: time 0 in " + output + " is " + Times.instant(origin) + " in the trace");
    }
    return 0;
  }
}
