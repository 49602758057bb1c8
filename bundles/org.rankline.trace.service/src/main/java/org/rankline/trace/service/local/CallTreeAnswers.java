package org.rankline.trace.service.local;

import java.io.IOException;
import java.util.function.Consumer;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.calltree.CallProfile;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.chart.FlameGraph;
import org.rankline.trace.render.chart.ProcedureColors;
import org.rankline.trace.render.painter.ChartFile;
import org.rankline.trace.service.CallTreeRequest;
import org.rankline.trace.service.CallTreeRequest.DrawFlameGraph;
import org.rankline.trace.service.CallTreeRequest.Selection;
import org.rankline.trace.service.CallTreeRequest.Subtree;
import org.rankline.trace.service.TimelineRequest;

/** Answers each {@link CallTreeRequest}, and keeps the profile that it last needed. */
final class CallTreeAnswers {
  private final AnalysisAnswers analysis;
  private final LastValue<Selection, CallProfile> profiles = new LastValue<>();

  CallTreeAnswers(AnalysisAnswers analysis) {
    this.analysis = analysis;
  }

  Object answer(CallTreeRequest<?> request, Query query, Progress progress) throws IOException {
    Selection selection = request.selection();
    CallProfile profile = profiles.get(selection, () -> profile(selection, query, progress));
    if (request instanceof Subtree asked) {
      return profile.tree(
          query, asked.shape(), asked.path(), asked.skip(), asked.nodes(), progress);
    }
    if (request instanceof DrawFlameGraph asked) {
      return picture(asked, profile, query, progress);
    }
    return request instanceof CallTreeRequest.Lines ? profile.lines() : profile.functions();
  }

  private CallProfile profile(Selection selection, Query query, Progress progress)
      throws IOException {
    return new CallProfile(
        query,
        selection.scope().range(),
        selection.scope().timelines(query.overview()),
        selection.waits() ? analysis.analysis(query, selection.root(), progress) : null,
        progress);
  }

  private static byte[] picture(
      DrawFlameGraph request, CallProfile profile, Query query, Progress progress)
      throws IOException {
    TreeShape unfiltered =
        new TreeShape(request.shape().bottomUp(), "", request.shape().unfolded());
    CallTree tree = profile.tree(query, unfiltered, request.path(), 0, Subtree.PICTURE, progress);
    FlameGraph graph = new FlameGraph(tree, request.width());
    ProcedureColors colors = new ProcedureColors(request.look().toLook(query.overview()));
    Consumer<Surface> chart = surface -> graph.draw(surface, colors, request.shape());
    return request.format() == TimelineRequest.PictureFormat.SVG
        ? ChartFile.svg(graph.width(), graph.height(), chart)
        : ChartFile.png(graph.width(), graph.height(), chart);
  }
}
