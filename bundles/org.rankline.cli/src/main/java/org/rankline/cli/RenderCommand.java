package org.rankline.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.trace.Overview;
import org.rankline.trace.TimeRange;
import org.rankline.trace.Times;
import org.rankline.trace.index.Query;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Picture;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rankline render}. */
@Command(description = "Draws a trace's timeline into a PNG or SVG file.")
final class RenderCommand implements Callable<Integer> {
  private static final int LEAST_PIXELS = 64;
  private static final int MOST_PIXELS = 16_384;
  private static final long MOST_AREA = 1L << 25;

  private final Terminal terminal;

  @Spec private CommandSpec command;
  @Mixin private TraceInput input;
  @Mixin private RangeOptions range;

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

  RenderCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    String name = output.toString().toLowerCase(Locale.ROOT);
    check(name.endsWith(".png") || name.endsWith(".svg"), output + " must end in .png or .svg");
    for (int pixels : new int[] {width, height == null ? LEAST_PIXELS : height}) {
      check(
          pixels >= LEAST_PIXELS && pixels <= MOST_PIXELS,
          "--width and --height must be from " + LEAST_PIXELS + " to " + MOST_PIXELS);
    }
    check(
        height == null || (long) width * height <= MOST_AREA,
        "a picture may have at most " + MOST_AREA + " pixels");
    check(!input.includes(output), output + " is the trace itself");
    return input.with(terminal, query -> write(query, name.endsWith(".svg")));
  }

  private int write(Query query, boolean svg) throws IOException {
    Overview overview = query.overview();
    TimeRange shown = range.range(Viewport.whole(overview));
    check(
        shown.length() > 0,
        "there is no time to draw between --from and --to; the trace runs from "
            + Times.instant(overview.extent().from())
            + " to "
            + Times.instant(overview.extent().to()));
    int tall = height != null ? height : Math.min(1000, 100 + 56 * overview.timelines().size());
    Look look = new Look(overview, dark ? Theme.DARK : Theme.LIGHT);
    Picture picture =
        new Picture(query, look, width, tall, view -> view.withRange(shown).fitRows());
    AtomicFiles.write(
        output,
        svg
            ? out -> picture.writeSvg(out, Progress.NONE)
            : out -> picture.writePng(out, Progress.NONE));
    return 0;
  }

  private void check(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }
}
