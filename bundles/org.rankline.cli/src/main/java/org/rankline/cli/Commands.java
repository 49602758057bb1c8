package org.rankline.cli;

import java.util.List;
import java.util.function.Function;
import org.rankline.cli.analyze.AnalyzeCommand;
import org.rankline.cli.bench.BenchCommand;
import org.rankline.cli.bench.CompareCommand;
import org.rankline.cli.bench.ReportCommand;
import org.rankline.cli.jobs.JobsCommand;
import org.rankline.cli.launch.CheckCommand;
import org.rankline.cli.record.RecordCommand;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.trace.ConvertCommand;
import org.rankline.cli.trace.DumpCommand;
import org.rankline.cli.trace.InfoCommand;
import org.rankline.cli.trace.ProfileCommand;
import org.rankline.cli.trace.RenderCommand;

/** All commands, under the question that each helps to answer. */
final class Commands {
  /** A command's name, and how to make it. */
  record Entry(String question, String name, Function<Terminal, Object> maker) {}

  private static final String SLOW = "Why is my MPI program slow?";
  private static final String NETWORK = "Is this cluster's network healthy?";
  private static final String LOG = "What is in this old log?";

  static final List<Entry> ALL =
      List.of(
          new Entry(SLOW, "record", RecordCommand::new),
          new Entry(SLOW, "analyze", AnalyzeCommand::new),
          new Entry(SLOW, "profile", ProfileCommand::new),
          new Entry(SLOW, "render", RenderCommand::new),
          new Entry(NETWORK, "check", CheckCommand::new),
          new Entry(NETWORK, "bench", BenchCommand::new),
          new Entry(NETWORK, "report", ReportCommand::new),
          new Entry(NETWORK, "compare", CompareCommand::new),
          new Entry(NETWORK, "jobs", JobsCommand::new),
          new Entry(LOG, "info", InfoCommand::new),
          new Entry(LOG, "dump", DumpCommand::new),
          new Entry(LOG, "convert", ConvertCommand::new));

  private Commands() {}

  /**
   * The command of this name, or else all. Describing a command to picocli takes time, so no more
   * are described than can be meant.
   */
  static List<Entry> meantBy(String word) {
    for (Entry entry : ALL) {
      if (entry.name().equals(word)) {
        return List.of(entry);
      }
    }
    return ALL;
  }
}
