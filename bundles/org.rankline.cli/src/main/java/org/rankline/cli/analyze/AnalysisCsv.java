package org.rankline.cli.analyze;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The tables that {@code analyze --csv} prints. */
enum AnalysisCsv {
  WAITS,
  CALLS,
  REGIONS,
  SITES,
  FINDINGS,
  CONSEQUENCES,
  CAUSES,
  STUCK,
  PATH,
  IMBALANCE,
  PATH_FUNCTIONS,
  EFFICIENCY,
  RANKS,
  MATRIX,
  SIZES,
  COLLECTIVES,
  COLLECTIVE_RANKS,
  COMMUNICATORS,
  /** None was named. */
  DEFAULT;

  static final String NAMES =
      "waits (the default), calls, regions, sites, findings, consequences, causes, stuck, path, imbalance, path-functions, efficiency, ranks, matrix, sizes, collectives, collective-ranks or communicators";

  /** Whether {@code --communicator} cuts it. */
  boolean isOfMessages() {
    return EnumSet.range(MATRIX, COMMUNICATORS).contains(this);
  }

  /** Takes the word after {@code --csv} as a table, but leaves it if it is a trace or an option. */
  static final class Word implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
      List<String> words =
          Arrays.stream(values())
              .limit(DEFAULT.ordinal())
              .map(table -> table.name().toLowerCase(Locale.ROOT).replace('_', '-'))
              .toList();
      String next = args.isEmpty() ? "" : args.peek();
      if (words.contains(next)) {
        option.setValue(values()[words.indexOf(args.pop())]);
      } else if (next.matches("[a-zA-Z][a-zA-Z-]*") && !Files.exists(Path.of(next))) {
        throw new ParameterException(
            command.commandLine(), "'" + next + "' is no table and no file; --csv takes " + NAMES);
      } else {
        option.setValue(DEFAULT);
      }
    }
  }
}
