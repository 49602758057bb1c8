package org.rankline.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.rankline.core.Failures;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code rankline} command. Exit status: 0 done, 1 bad input or failed job, 2 bad usage. */
@Command(name = "rankline", description = "Reads MPI traces and measures MPI bandwidth.")
public final class Main {
  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
  private boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  private boolean help;

  private Main() {}

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    Terminal terminal =
        new Terminal(writer(FileDescriptor.out), writer(FileDescriptor.err), System.getenv());
    System.exit(run(terminal, args));
  }

  static int run(Terminal terminal, String... args) {
    Main main = new Main();
    CommandLine line = new CommandLine(main);
    Map<String, Function<Terminal, Object>> commands = commands();
    // Describing a command to picocli takes time, so only the one that is named is described.
    if (args.length > 0 && commands.containsKey(args[0])) {
      commands = Map.of(args[0], commands.get(args[0]));
    }
    commands.forEach((name, command) -> line.addSubcommand(name, command.apply(terminal)));
    line.setOut(terminal.out()).setErr(terminal.err()).setExpandAtFiles(false);
    line.setCaseInsensitiveEnumValuesAllowed(true);
    line.setExecutionExceptionHandler((failure, command, parsed) -> main.fail(terminal, failure));
    int status = line.execute(args);
    if (terminal.out().checkError() && status == 0) {
      terminal.err().println("rankline: the output could not be written");
      status = 1;
    }
    terminal.err().flush();
    return status;
  }

  private static Map<String, Function<Terminal, Object>> commands() {
    Map<String, Function<Terminal, Object>> commands = new LinkedHashMap<>();
    commands.put("info", InfoCommand::new);
    commands.put("dump", DumpCommand::new);
    commands.put("profile", ProfileCommand::new);
    commands.put("render", RenderCommand::new);
    commands.put("analyze", AnalyzeCommand::new);
    commands.put("convert", ConvertCommand::new);
    commands.put("record", RecordCommand::new);
    commands.put("bench", BenchCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("jobs", JobsCommand::new);
    commands.put("report", ReportCommand::new);
    commands.put("compare", CompareCommand::new);
    return commands;
  }

  private int fail(Terminal terminal, Exception failure) {
    terminal.err().println("rankline: " + Failures.describe(failure));
    if (debug) {
      failure.printStackTrace(terminal.err());
    }
    return 1;
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), 1 << 16));
  }
}
