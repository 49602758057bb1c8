package org.rankline.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.rankline.cli.terminal.StatusLine;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.TerminalDetector;
import org.rankline.cli.terminal.Usage;
import org.rankline.core.Failures;
import org.rankline.core.UserEnvironment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code rankline} command. */
@Command(
    name = "rankline",
    customSynopsis = "rankline COMMAND [OPTION...]",
    description = "Records, shows and analyses MPI traces, and measures MPI bandwidth.",
    footer = {
      "  rankline record -o run.rankline -- mpirun -n 4 ./program",
      "  rankline analyze run.rankline",
      "  rankline bench -n 2 -o today.json --target slurm",
      "  rankline info old.slog2",
      "  rankline help analyze",
      "",
      "Exit status: 0 done, 1 bad input, a failed job or a failed verdict,",
      "2 bad usage, 3 a verdict that the data cannot support."
    })
public final class Main {
  private static final Duration PROGRESS_PAUSE = Duration.ofMillis(300);
  private static final int BUFFER_CHARS = 1 << 16;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  private boolean version;

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Add the stack trace to an error.")
  private boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  private boolean help;

  private final Terminal terminal;
  private final AtomicBoolean outOfMemory = new AtomicBoolean();

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    Writer err = writer(FileDescriptor.err);
    StatusLine line = new StatusLine(err, TerminalDetector::columns, PROGRESS_PAUSE);
    // For Ctrl+C as well as for the end.
    Runtime.getRuntime().addShutdownHook(new Thread(line::close));
    Terminal terminal =
        new Terminal(
            buffered(line.guard(writer(FileDescriptor.out))),
            buffered(line.guard(err)),
            UserEnvironment.variables(),
            line);
    Main main = new Main(terminal);
    Thread.setDefaultUncaughtExceptionHandler(main::uncaught);
    int status;
    try (line) {
      status = main.run(args);
    }
    System.exit(status);
  }

  /** Runs a command in this process, and returns its status. */
  public static int run(Terminal terminal, String... args) {
    return new Main(terminal).run(args);
  }

  private int run(String... args) {
    String[] words = withHelpAsOption(args);
    int status;
    try {
      status = parser(words.length == 0 ? "" : words[0]).execute(words);
    } catch (VirtualMachineError | LinkageError e) {
      if (!Failures.isOutOfMemory(e)) {
        throw e;
      }
      status = fail(e);
    }
    if (outOfMemory.get() && status == 0) {
      status = 1;
    }
    if (terminal.out().checkError() && status == 0) {
      terminal.say("rankline: the output could not be written");
      status = 1;
    }
    terminal.err().flush();
    return status;
  }

  /** The parser of a command line that begins with this word. */
  static CommandLine parser(Terminal terminal, String first) {
    return new Main(terminal).parser(first);
  }

  private CommandLine parser(String first) {
    CommandLine line = new CommandLine(this);
    for (Commands.Entry entry : Commands.meantBy(first)) {
      line.addSubcommand(entry.name(), entry.maker().apply(terminal));
    }
    return line.setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionStrategy(this::execute)
        .setParameterExceptionHandler((mistake, words) -> Usage.explain(mistake, terminal))
        .setExecutionExceptionHandler((failure, command, parsed) -> fail(failure));
  }

  /** Reads {@code help COMMAND} as {@code COMMAND --help}. */
  static String[] withHelpAsOption(String... args) {
    if (args.length == 0 || !args[0].equals("help")) {
      return args;
    }
    return args.length == 1 || args[1].equals("help")
        ? new String[] {"--help"}
        : new String[] {args[1], "--help"};
  }

  private int execute(ParseResult parsed) {
    CommandLine top = parsed.commandSpec().commandLine();
    if (!parsed.unmatched().isEmpty()) {
      // Picocli overlooks these when help is asked for.
      throw new UnmatchedArgumentException(top, parsed.unmatched());
    }
    CommandLine named =
        parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : top;
    if (top.isUsageHelpRequested() || named.isUsageHelpRequested()) {
      Help.print(named, terminal.out());
      return 0;
    }
    if (version) {
      printVersion(top);
      return 0;
    }
    if (named == top) {
      Help.print(top, terminal.err());
      return Usage.STATUS;
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private void printVersion(CommandLine top) {
    try {
      terminal.out().println("rankline " + Version.of(Main.class.getResource("Main.class")));
    } catch (IOException e) {
      throw new ExecutionException(top, e.getMessage(), e);
    }
  }

  private void uncaught(Thread thread, Throwable failure) {
    if (Failures.isOutOfMemory(failure)) {
      fail(failure);
    } else {
      terminal.say("rankline: internal error in the thread " + thread.getName());
      failure.printStackTrace(terminal.err());
    }
    terminal.err().flush();
  }

  private int fail(Throwable failure) {
    // Memory runs out for several threads at once.
    if (!Failures.isOutOfMemory(failure) || !outOfMemory.getAndSet(true)) {
      terminal.say("rankline: " + Failures.describe(failure));
    }
    if (debug) {
      failure.printStackTrace(terminal.err());
    }
    return 1;
  }

  private static Writer writer(FileDescriptor stream) {
    return new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8);
  }

  private static PrintWriter buffered(Writer writer) {
    return new PrintWriter(new BufferedWriter(writer, BUFFER_CHARS));
  }
}
