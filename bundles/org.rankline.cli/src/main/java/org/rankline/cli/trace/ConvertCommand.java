package org.rankline.cli.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.trace.export.Export;
import org.rankline.trace.export.ExportFormat;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.TraceRequest.WriteExport;
import org.rankline.trace.service.TraceSnapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code rankline convert}. */
@Command(
    customSynopsis = "rankline convert TRACE... -o OUT [OPTION...]",
    description = "Writes a trace as Chrome trace JSON, OTF2, CLOG2 or folded stacks.",
    footer = {
      "  # For Vampir, Scalasca or pipit",
      "  rankline convert run.rankline -o run.otf2",
      "  # A part of a large run, for Perfetto",
      "  rankline convert run.rankline -o part.json --from 0.2 --to 0.4"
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
      paramLabel = "OUT",
      description =
          "The file to write: NAME.json, NAME.clog2, NAME.folded, or NAME.otf2 with NAME.def and the folder NAME.")
  @SuppressWarnings("NullAway.Init")
  private Path output;

  public ConvertCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Usage.require(command, !input.includes(output), output + " is the trace itself");
    Optional<ExportFormat> format = ExportFormat.of(output);
    String endings =
        Arrays.stream(ExportFormat.values())
            .map(ExportFormat::extension)
            .collect(Collectors.joining(" or "));
    Usage.require(command, format.isPresent(), output + " must end in " + endings);
    Export export = new Export(format.get(), range.range(TimeRange.ALL), output, input.files());
    export.check();
    return input.with(terminal, clock.chosen(), trace -> write(export, trace));
  }

  private int write(Export export, TraceSnapshot trace) throws IOException {
    WriteExport request = new WriteExport(export.format(), export.range(), output.toString());
    Interruption.during(terminal, output.toString(), progress -> trace.ask(request, progress))
        .forEach(terminal::note);
    return 0;
  }
}
