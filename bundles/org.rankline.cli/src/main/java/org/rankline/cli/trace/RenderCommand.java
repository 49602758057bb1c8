package org.rankline.cli.trace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.rankline.cli.terminal.Interruption;
import org.rankline.cli.terminal.Terminal;
import org.rankline.cli.terminal.Usage;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.compare.AnalysedTrace.Clock;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Picture;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code rankline render}. */
@Command(
    customSynopsis = "rankline render TRACE... -o OUT.png|OUT.svg [OPTION...]",
    description = "Draws a trace's timeline into a PNG or SVG file.",
    footer = {
      "  # The whole run",
      "  rankline render run.clog2 -o run.png",
      "  # Who waits in a part of it",
      "  rankline render run.clog2 -o part.svg --from 0.2 --to 0.4 --waits"
    })
public final class RenderCommand implements Callable<Integer> {
  private static final int LEAST_PIXELS = 64;
  private static final int MOST_PIXELS = 16_384;
  private static final long MOST_AREA = 1L << 25;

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
  private Path output;

  @Option(names = "--width", paramLabel = "N", description = "In pixels (default: 1600).")
  private int width = 1600;

  @Option(
      names = "--height",
      paramLabel = "N",
      description = "In pixels (default: what the rows need, up to 1000).")
  private Integer height;

  @Option(names = "--dark", description = "Draw on a dark background.")
  private boolean dark;

  @Option(names = "--waits", description = "Hatch the part of each call in which it waits.")
  private boolean waits;

  @Option(names = "--critical-path", description = "Draw the critical path.")
  private boolean path;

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
    return input.with(terminal, clock.chosen(), query -> write(query, name.endsWith(".svg")));
  }

  private int write(Query query, boolean svg) throws IOException {
    Overview overview = query.overview();
    TimeRange shown = range.range(Viewport.whole(overview));
    Usage.require(
        command,
        shown.length() > 0,
        "there is no time to draw between --from and --to; the trace runs from "
            + Times.instant(overview.extent().from())
            + " to "
            + Times.instant(overview.extent().to()));
    int tall = height != null ? height : Math.min(1000, 100 + 56 * overview.timelines().size());
    Look look = new Look(overview, dark ? Theme.DARK : Theme.LIGHT).showing(insight(query));
    Picture picture =
        new Picture(query, look, width, tall, view -> view.withRange(shown).fitRows());
    Progress progress = terminal.begin("Drawing");
    AtomicFiles.write(
        output,
        svg ? out -> picture.writeSvg(out, progress) : out -> picture.writePng(out, progress));
    return 0;
  }

  private Insight insight(Query query) throws IOException {
    if (!waits && !path) {
      return Insight.NONE;
    }
    Analysis analysis =
        Interruption.during(
            terminal, input.name(), progress -> Analysis.of(query, Analysis.NO_ROOT, progress));
    analysis.notes().stream().filter(Note::missing).map(Note::text).forEach(terminal::note);
    if (analysis.clockViolations() > 0 && clock.chosen() == Clock.RECORDED) {
      terminal.warn("waits and the path are drawn on clocks that disagree; try --clock repaired");
    }
    return new Insight(analysis, waits, path);
  }
}
