package org.rankline.cli.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.NumberList;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.AnalysisRequest.Analyze;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.TimelineRequest.DrawPicture;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Unfolding;
import org.rankline.trace.service.view.ViewSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rankline render}. */
@Command(
    customSynopsis = "rankline render TRACE... -o OUT.png|OUT.svg [OPTION...]",
    description = "Draws a trace's timeline into a PNG or SVG file.",
    footer = {
      "  # The whole run",
      "  rankline render run.rankline -o run.png",
      "  # With the stack of rank 0 over time",
      "  rankline render run.rankline -o stack.png --stacks 0",
      "  # Who waits in a part of it",
      "  rankline render run.rankline -o part.svg --from 0.2 --to 0.4 --waits"
    })
public final class RenderCommand implements Callable<Integer> {
  private static final int LEAST_PIXELS = 64;
  private static final int MOST_PIXELS = 16_384;
  private static final long MOST_AREA = 1L << 25;

  /** The most lines that the ruler and the key take. */
  private static final int AROUND = 94;

  private final Terminal terminal;

  @Spec private CommandSpec command;
  @Mixin private TraceInput input;
  @Mixin private RangeOptions range;
  @Mixin private ClockOption clock;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The picture: a .png or .svg file.")
  @SuppressWarnings("NullAway.Init")
  private Path output;

  @Option(names = "--width", paramLabel = "N", description = "In pixels (default: 1600).")
  private int width = 1600;

  @Option(
      names = "--height",
      paramLabel = "N",
      description =
          "In pixels (default: what the rows need, up to 1000, and what stacks and counters need).")
  private @Nullable Integer height;

  @Option(names = "--dark", description = "Draw on a dark background.")
  private boolean dark;

  @Option(names = "--waits", description = "Hatch the part of each call in which it waits.")
  private boolean waits;

  @Option(names = "--critical-path", description = "Draw the critical path.")
  private boolean path;

  @Option(
      names = "--stacks",
      paramLabel = "RANKS",
      description = "Draw the stack and the counters beneath these ranks, such as 0,4-7 or all.")
  private @Nullable String stacks;

  @Option(names = "--counters", description = "Draw the counters beneath every rank.")
  private boolean counters;

  public RenderCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    String name = output.toString().toLowerCase(Locale.ROOT);
    Usage.require(
        command,
        name.endsWith(".png") || name.endsWith(".svg"),
        output + " must end in .png or .svg");
    for (int pixels : new int[] {width, height == null ? LEAST_PIXELS : height}) {
      Usage.require(
          command,
          pixels >= LEAST_PIXELS && pixels <= MOST_PIXELS,
          "--width and --height must be from " + LEAST_PIXELS + " to " + MOST_PIXELS);
    }
    Usage.require(
        command,
        height == null || (long) width * height <= MOST_AREA,
        "a picture may have at most " + MOST_AREA + " pixels");
    Usage.require(command, !input.includes(output), output + " is the trace itself");
    PictureFormat format = name.endsWith(".svg") ? PictureFormat.SVG : PictureFormat.PNG;
    NumberList unfolded = unfoldedRanks();
    Clock wanted = clock.chosenOr(waits || path ? Clock.AUTO : Clock.RECORDED);
    return input.with(terminal, wanted, trace -> write(trace, format, unfolded));
  }

  private NumberList unfoldedRanks() {
    try {
      return stacks == null
          ? NumberList.EMPTY
          : NumberList.parse(stacks.equals("all") ? "0-" : stacks);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), "--stacks: " + e.getMessage(), e);
    }
  }

  private RowArrangement arrangement(Overview overview, NumberList ranks) {
    int[] unfolded =
        IntStream.range(0, overview.timelines().size())
            .filter(timeline -> ranks.contains(overview.timelines().get(timeline).process()))
            .toArray();
    Usage.require(
        command,
        stacks == null || unfolded.length > 0,
        "--stacks: the trace has none of the ranks " + stacks);
    if (stacks != null
        && IntStream.of(unfolded).allMatch(timeline -> overview.stackDepth(timeline) == 0)) {
      terminal.warn("the trace has no stacks for these ranks");
    }
    if (counters && overview.counters().isEmpty()) {
      terminal.warn("the trace has no counters");
    }
    return RowArrangement.DEFAULT.withUnfolding(
        new Unfolding(NumberList.of(IntStream.of(unfolded)), counters));
  }

  /** Rows can be squeezed into any height, but stacks and counters keep theirs. */
  private int height(Rows rows) {
    long beneath = rows.subrows().height();
    long wanted = Math.min(1000, 100 + 56L * rows.size()) + beneath;
    int tall =
        height != null ? height : (int) Math.min(wanted, Math.min(MOST_PIXELS, MOST_AREA / width));
    if (beneath > 0 && beneath >= tall - AROUND) {
      terminal.warn(
          "the stacks and counters need a height of " + wanted + "; the lower ones are cut off");
    }
    return tall;
  }

  private int write(TraceSnapshot trace, PictureFormat format, NumberList unfolded)
      throws IOException {
    Overview overview = trace.overview();
    TimeRange shown = range.range(Viewport.whole(overview));
    Usage.require(
        command,
        shown.length() > 0,
        "there is no time to draw between --from and --to; the trace runs from "
            + Times.instant(overview.extent().from())
            + " to "
            + Times.instant(overview.extent().to()));
    RowArrangement arrangement = arrangement(overview, unfolded);
    int tall = height(arrangement.rows(overview));
    Look look = new Look(overview, dark ? Theme.DARK : Theme.LIGHT).showing(insight(trace));
    ViewSettings view =
        ViewSettings.of(Viewport.of(overview, width, tall).withRange(shown), arrangement);
    byte[] picture =
        trace.ask(
            new DrawPicture(format, width, tall, view, true, LookSettings.of(look)),
            terminal.begin("Drawing"));
    AtomicFiles.write(output, out -> out.write(picture));
    return 0;
  }

  private Insight insight(TraceSnapshot trace) throws IOException {
    if (!waits && !path) {
      return Insight.NONE;
    }
    AnalysisReport analysis =
        Interruption.during(
            terminal,
            input.name(),
            progress -> trace.ask(new Analyze(AnalysisRequest.NO_ROOT), progress));
    analysis.notes().stream().filter(Note::missing).map(Note::text).forEach(terminal::note);
    if (analysis.clockViolations() > 0 && trace.clock() == Clock.RECORDED) {
      terminal.warn("waits and the path are drawn on clocks that disagree; try --clock repaired");
    }
    return Insight.of(AnalysisRequest.NO_ROOT, waits, path);
  }
}
