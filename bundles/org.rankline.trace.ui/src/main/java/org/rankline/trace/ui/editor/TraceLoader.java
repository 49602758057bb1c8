package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.IURIEditorInput;
import org.rankline.core.Progress;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.TraceService;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.Installed;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;

/** Gets an editor's file into its session, and says in banners how that is going. */
final class TraceLoader implements BackgroundRunner.Observer {
  private final IURIEditorInput input;
  private final TraceSession session;
  private final Banner banner;
  private final WarningBanner warnings;
  private final ClockSwitch clocks;
  private final BackgroundRunner runner;
  private final FileWatch watch;
  private boolean alone;

  /** That of the session's trace, or null. */
  private TraceService service;

  /** A trace that was opened, or only its beginning, and its files as they were before. */
  private record Opened(TraceSnapshot trace, boolean whole, FileWatch.Stamps files) {}

  /** Adds its banners to a parent with a grid layout of one column. */
  TraceLoader(
      IURIEditorInput input, TraceSession session, Composite parent, PartCommands commands) {
    this.input = input;
    this.session = session;
    banner = new Banner(parent);
    Banner clockBanner = new Banner(parent);
    warnings = new WarningBanner(parent, session, commands);
    clocks = new ClockSwitch(input.getName(), session, parent, clockBanner, warnings);
    runner = BackgroundRunner.visible("Opening " + input.getName(), parent, this);
    watch = new FileWatch(parent, this::changed);
    session.setClocks(clocks);
    commands.add("repairClocks", clocks::toggle);
    commands.add("reload", this::load);
  }

  void load() {
    watch.stop();
    clocks.release();
    warnings.hide();
    showWork("Opening " + input.getName() + "…");
    URI location = input.getURI();
    boolean single = alone;
    runner.<Opened>runInStages(
        (progress, early) -> open(location, single, progress, early),
        this::opened,
        dropped -> BackgroundRunner.close(dropped.trace().service()));
  }

  /**
   * Unless told to read it {@code alone}, reads a rank's temporary file with those of the others.
   */
  private static Opened open(URI location, boolean alone, Progress progress, Consumer<Opened> early)
      throws IOException {
    List<Path> files = alone ? List.of(TraceFiles.file(location)) : TraceFiles.ofRun(location);
    FileWatch.Stamps stamps = FileWatch.Stamps.of(files);
    TraceService whole =
        Installed.traces()
            .open(
                files,
                progress,
                beginning -> early.accept(new Opened(recorded(beginning), false, stamps)));
    return new Opened(recorded(whole), true, stamps);
  }

  private static TraceSnapshot recorded(TraceService service) {
    try {
      return TraceSnapshot.of(service, Clock.RECORDED, Progress.NONE);
    } catch (IOException e) {
      service.close();
      throw new UncheckedIOException(e);
    }
  }

  private void showWork(String text) {
    banner.show(ISharedImages.IMG_OBJS_INFO_TSK, text, new Banner.Offer("Cancel", this::cancelled));
  }

  @Override
  public void advanced(String phase, double fraction) {
    banner.showProgress(fraction);
  }

  private void opened(Opened opened) {
    if (opened.whole()) {
      banner.hide();
      clocks.adopt(opened.trace());
      warnings.show();
      watch.watch(opened.files());
      if (opened.files().files().size() > 1) {
        joined(opened.files().files().size() - 1);
      }
    } else {
      session.preview(opened.trace());
      showWork("Indexing. This is the trace's beginning; names and colours may still change.");
    }
    hold(opened.trace().service());
  }

  /** Closes the service that the session has left for this one. */
  private void hold(TraceService next) {
    if (service != null) {
      BackgroundRunner.close(service);
    }
    service = next;
  }

  private void joined(int companions) {
    banner.show(
        ISharedImages.IMG_OBJS_INFO_TSK,
        "Shown with the temporary files of "
            + companions
            + (companions == 1 ? " other rank" : " other ranks")
            + " from its folder.",
        new Banner.Offer(
            "Only this file",
            () -> {
              alone = true;
              load();
            }),
        new Banner.Offer("Hide", banner::hide));
  }

  private void changed() {
    banner.show(
        ISharedImages.IMG_OBJS_INFO_TSK,
        "The trace has changed on disk since it was read.",
        new Banner.Offer("Reload", this::load),
        new Banner.Offer("Hide", banner::hide));
  }

  @Override
  public void failed(String message) {
    giveUp(ISharedImages.IMG_OBJS_ERROR_TSK, message);
  }

  @Override
  public void cancelled() {
    giveUp(ISharedImages.IMG_OBJS_INFO_TSK, "Opening was cancelled.");
  }

  private void giveUp(String image, String message) {
    clocks.release();
    close();
    banner.show(image, message, new Banner.Offer("Try again", this::load));
  }

  void close() {
    runner.cancel();
    session.replace(null);
    hold(null);
  }
}
