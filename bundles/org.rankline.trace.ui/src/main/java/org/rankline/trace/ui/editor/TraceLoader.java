package org.rankline.trace.ui.editor;

import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.ISharedImages;
import org.eclipse.ui.IURIEditorInput;
import org.rankline.trace.index.Trace;
import org.rankline.trace.ui.TraceSession;

/** Gets an editor's file into its session, and says in the banner how that is going. */
final class TraceLoader implements OpenJob.Observer {
  private static final int MOST_WARNINGS = 4;

  private final IURIEditorInput input;
  private final TraceSession session;
  private final Banner banner;
  private OpenJob job;

  TraceLoader(IURIEditorInput input, TraceSession session, Banner banner) {
    this.input = input;
    this.session = session;
    this.banner = banner;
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
    job = new OpenJob(input.getName(), input.getURI(), damaged, Display.getCurrent(), this);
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
    List<String> warnings = trace.overview().warnings();
    if (!complete) {
      showWork("Indexing. This is the trace's beginning; names and colours may still change.");
    } else if (warnings.isEmpty()) {
      banner.hide();
    } else {
      banner.show(
          ISharedImages.IMG_OBJS_WARN_TSK,
          summary(warnings),
          new Banner.Offer("Hide", banner::hide));
    }
    OpenJob.close(session.replace(trace));
  }

  private static String summary(List<String> warnings) {
    String first = warnings.stream().limit(MOST_WARNINGS).collect(Collectors.joining("\n"));
    int more = warnings.size() - MOST_WARNINGS;
    return more > 0 ? first + "\nand " + more + " more, which 'rankline info' lists" : first;
  }

  @Override
  public void failed(String message) {
    OpenJob.close(session.replace(null));
    banner.show(
        ISharedImages.IMG_OBJS_ERROR_TSK, message, new Banner.Offer("Try again", this::load));
  }

  void close() {
    job.abandon();
    OpenJob.close(session.replace(null));
  }
}
