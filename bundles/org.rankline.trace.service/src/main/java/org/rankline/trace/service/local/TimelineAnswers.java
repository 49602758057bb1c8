package org.rankline.trace.service.local;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.painter.Frame;
import org.rankline.trace.render.painter.Picture;
import org.rankline.trace.render.painter.Scene;
import org.rankline.trace.render.painter.StackSketch;
import org.rankline.trace.render.painter.Stacks;
import org.rankline.trace.render.painter.Stroke;
import org.rankline.trace.service.TimelineRequest;
import org.rankline.trace.service.TimelineRequest.DetailsAt;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.TimelineRequest.DrawPicture;
import org.rankline.trace.service.TimelineRequest.LegendSums;
import org.rankline.trace.service.TimelineRequest.SumLegend;
import org.rankline.trace.service.legend.LegendListing;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.FrameImage;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.ViewSettings;

/** Answers each {@link TimelineRequest}, and keeps what the next frame is likely to need again. */
final class TimelineAnswers {
  private final AnalysisAnswers analyses;
  private final boolean shifted;
  private final LastValue<RowArrangement, Rows> rows = new LastValue<>();
  private final LastValue<LookSettings, Look> looks = new LastValue<>();

  private final LastValue<Contexts, Stacks> stacks = new LastValue<>();
  private final LastValue<Scope, FunctionSum> functionSums = new LastValue<>();

  /** The arrows of the last frame, which the pointer is likely to be over. */
  private final LastValue<Drawn, List<Stroke>> strokes = new LastValue<>();

  private final AtomicReference<int @Nullable []> sparePixels = new AtomicReference<>();

  private record Drawn(ViewSettings view, LookSettings look) {}

  TimelineAnswers(AnalysisAnswers analyses, boolean shifted) {
    this.shifted = shifted;
    this.analyses = analyses;
  }

  Object answer(TimelineRequest<?> request, Query query, Progress progress) throws IOException {
    if (request instanceof DrawFrame frame) {
      return frame(frame, query, progress);
    }
    if (request instanceof DetailsAt at) {
      return detailsAt(at, query, progress);
    }
    if (request instanceof DetailsOf of) {
      return details(of.drawable(), of.look(), query, progress);
    }
    if (request instanceof DrawPicture picture) {
      return picture(picture, query, progress);
    }
    if (request instanceof SumLegend legend) {
      Predicate<String> wanted = LegendListing.matcher(legend.filter()).or(legend.kept()::contains);
      return new LegendSums(
          ProfileAnswers.profile(query, legend.scope(), progress),
          functions(legend.scope(), query, progress).list(wanted));
    }
    return new ActivitySum(query, stacks(query), progress).chart();
  }

  Stacks stacks(Query query) throws IOException {
    return stacks.get(query.contexts(), () -> new Stacks(query.contexts()));
  }

  private FunctionSum functions(Scope scope, Query query, Progress progress) throws IOException {
    return functionSums.get(scope, () -> new FunctionSum(query, stacks(query), scope, progress));
  }

  CodeDetails code(LookSettings look, Query query) throws IOException {
    return new CodeDetails(query, stacks(query), look(look, query));
  }

  Look look(LookSettings settings, Query query) throws IOException {
    return looks.get(settings, () -> settings.toLook(query.overview()));
  }

  private Scene scene(ViewSettings view, LookSettings look, Query query, Progress progress)
      throws IOException {
    Rows arranged = rows.get(view.rows(), () -> view.rows().rows(query.overview()));
    Insight insight = look.insight();
    Analysis analysis =
        insight.waits() || insight.path()
            ? analyses.analysis(query, insight.root(), progress)
            : null;
    return new Scene(query, view.toViewport(arranged), look(look, query), analysis, stacks(query));
  }

  private FrameImage frame(DrawFrame request, Query query, Progress progress) throws IOException {
    Scene scene = scene(request.view(), request.look(), query, progress);
    Frame frame = Frame.render(scene, request.scale(), sparePixels.getAndSet(null), progress);
    strokes.put(new Drawn(request.view(), request.look()), frame.strokes());
    byte[] pixels = FrameImage.bytes(frame.pixels());
    sparePixels.set(frame.pixels());
    return new FrameImage(
        request.view().width() * request.scale(), pixels, frame.labels(), frame.bundled());
  }

  private byte[] picture(DrawPicture request, Query query, Progress progress) throws IOException {
    Scene scene = scene(request.view(), request.look(), query, progress);
    UnaryOperator<Viewport> placement =
        room -> {
          Viewport view = scene.view().resize(room.width(), room.height());
          return request.fitRows() ? view.fitRows() : view;
        };
    Map<String, Long> times = new LinkedHashMap<>();
    functions(Scope.WHOLE, query, progress).list(name -> true).costliest().stream()
        .filter(function -> function.exclusive() > 0)
        .forEachOrdered(function -> times.put(function.name(), function.exclusive()));
    Picture picture =
        new Picture(
                query, scene.look(), scene.analysis(), request.width(), request.height(), placement)
            .listing(times);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (request.format() == TimelineRequest.PictureFormat.SVG) {
      picture.writeSvg(out, progress);
    } else {
      picture.writePng(out, progress);
    }
    return out.toByteArray();
  }

  private Optional<Details> detailsAt(DetailsAt at, Query query, Progress progress)
      throws IOException {
    Scene scene = scene(at.view(), at.look(), query, progress);
    List<Stroke> arrows = strokes.get(new Drawn(at.view(), at.look()), scene::strokes);
    HitTester.Hit hit = HitTester.at(scene, arrows, at.x(), at.y()).orElse(null);
    if (hit instanceof HitTester.OnDrawable on) {
      return Optional.of(details(on.drawable(), at.look(), query, progress).asOneOf(on.messages()));
    }
    if (hit instanceof HitTester.OnSample on) {
      return Optional.of(code(at.look(), query).ofSample(on.timeline(), on.sample()));
    }
    if (hit instanceof HitTester.OnSubrow on && at.x() >= 0 && at.x() < scene.view().width()) {
      return on.subrow().isStack()
          ? inStack(scene, on.subrow(), at, progress)
          : CounterDetails.at(scene, on.subrow(), at.x());
    }
    return Optional.empty();
  }

  private Optional<Details> inStack(Scene scene, Subrow subrow, DetailsAt at, Progress progress)
      throws IOException {
    Query query = scene.query();
    StackSketch sketch = new StackSketch(scene, subrow);
    int level = (at.y() - subrow.top()) / Subrow.LEVEL;
    int frame = level < subrow.levels() ? sketch.frame(level, at.x()) : 0;
    if (frame > 0) {
      return code(at.look(), query).ofFrame(sketch, subrow, scene.view(), level, at.x());
    }
    if (frame < 0 && !scene.look().isHidden(~frame)) {
      long start = sketch.instant(at.x());
      for (DrawableKind kind : List.of(DrawableKind.STATES, DrawableKind.LOOSE)) {
        for (Cursor call = query.cursor(subrow.timeline(), kind, new TimeRange(start, start + 1));
            call.next(); ) {
          if (call.start() == start && call.category() == ~frame) {
            return Optional.of(details(call.drawable(), at.look(), query, progress));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** A drawable in words, with what it waited for if the look has an analysis. */
  Details details(Drawable drawable, LookSettings look, Query query, Progress progress)
      throws IOException {
    Details details =
        code(look, query)
            .withSite(
                Details.of(drawable, query.overview(), look(look, query), shifted)
                    .on(CommunicatorFact.of(drawable, query)));
    if (!look.insight().analysed()) {
      return details;
    }
    Analysis analysis = analyses.analysis(query, look.insight().root(), progress);
    if (drawable instanceof Drawable.Loose half && half.kind() == Oddity.UNFINISHED_STATE) {
      return analysis.hang().map(hang -> details.stuck(hang, query.overview())).orElse(details);
    }
    return drawable instanceof Drawable.State ? waiting(details, analysis.waits(), query) : details;
  }

  private static Details waiting(Details details, Waits waits, Query query) {
    Drawable drawable = details.drawable();
    int timeline = drawable.timeline();
    long next = waits.firstEndingAfter(timeline, drawable.start());
    // The poll that ends a loop begins after the loop's wait has ended.
    for (long at = Math.min(next, waits.end(timeline) - 1);
        at >= Math.max(next - 1, waits.first(timeline));
        at--) {
      Wait wait = waits.get(timeline, at);
      if (isPartOf(drawable, wait, query.overview().categories().get(drawable.category()))) {
        return details.waiting(wait, query.overview());
      }
    }
    return details;
  }

  /** Whether the state is the call that waited, or a part of the polling loop that did. */
  private static boolean isPartOf(Drawable state, Wait wait, Category category) {
    if (state.start() == wait.enter() && state.category() == wait.category()) {
      return true;
    }
    return state.start() >= wait.enter()
        && state.start() < wait.leave()
        && state.end() <= wait.leave()
        && (category.isIdle() || Look.mpiCall(category).filter(MpiCall::polls).isPresent());
  }
}
