package org.rankline.trace.ui.editor;

import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.IURIEditorInput;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;

/** Gets an editor's file into its session, and says in banners how that is going. */
final class TraceLoader implements OpenJob.Observer {
  private final IURIEditorInput input;
  private final TraceSession session;
  private final Banner banner;
  private final WarningBanner warnings;
  private final ClockSwitch clocks;
  private OpenJob job;
  private boolean alone;

  /** Adds its banners to a parent with a grid layout of one column. */
  TraceLoader(
      IURIEditorInput input, TraceSession session, Composite parent, PartCommands commands) {
    this.input = input;
    this.session = session;
    banner = new Banner(parent);
    Banner clockBanner = new Banner(parent);
    warnings = new WarningBanner(parent, session, commands);
    clocks = new ClockSwitch(input.getName(), session, clockBanner, warnings, this::rebuild);
    session.setClockSwitch(clocks::want);
    commands.add("repairClocks", clocks::toggle);
    commands.add("reload", this::load);
  }

  void load() {
    start(null);
  }

  /** Throws the index away and loads again. */
  void rebuild() {
    start(session.replace(null));
  }

  private void start(Trace damaged) {
    if (job != null) {
      job.abandon();
    }
    job = new OpenJob(input.getName(), input.getURI(), alone, damaged, Display.getCurrent(), this);
    clocks.release();
    warnings.hide();
    showWork("Opening " + input.getName() + "…");
    job.start();
  }

  private void showWork(String text) {
    banner.show(ISharedImages.IMG_OBJS_INFO_TSK, text, new Banner.Offer("Cancel", job::cancel));
  }

  @Override
  public void advanced(String phase, double fraction) {
    banner.showProgress(fraction);
  }

  @Override
  public void opened(Trace trace, boolean complete) {
    TraceJob.close(complete ? session.replace(trace) : session.preview(trace));
    if (complete) {
      banner.hide();
      warnings.show();
      clocks.adopt(trace);
    } else {
      showWork("Indexing. This is the trace's beginning; names and colours may still change.");
    }
  }

  @Override
  public void joined(int companions) {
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

  @Override
  public void changed() {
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
    TraceJob.close(session.replace(null));
    banner.show(image, message, new Banner.Offer("Try again", this::load));
  }

  void close() {
    job.abandon();
    clocks.close();
    TraceJob.close(session.replace(null));
  }
}
