package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.export.records.Communicators;
import org.rankline.trace.export.records.Excerpt;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.Timeline;

/** Streams a trace as CLOG2, with notes for what MPE never logged. */
public final class Clog2Export {
  final Blocks out;
  final Legend legend;
  final Communicators communicators;
  final Members members;
  final long origin;

  private Clog2Export(Excerpt excerpt, long origin, OutputStream file) throws IOException {
    this.origin = origin;
    Overview overview = excerpt.overview();
    communicators = excerpt.communicators();
    int threads = 1 + overview.timelines().stream().mapToInt(Timeline::thread).max().orElse(0);
    out = new Blocks(file, communicators.everyone().size(), threads);
    out.at(Math.min(0, overview.extent().from() - origin));
    out.constant(RecorderNotes.CONSTANT, RecorderNotes.VERSION);
    legend = new Legend(excerpt, out);
    members = new Members(communicators, out);
    new RunDescription(excerpt, out, origin).write();
  }

  /**
   * Writes the file.
   *
   * @param origin the time that is written as 0
   * @return what CLOG2 had no room for
   */
  public static List<String> write(Excerpt excerpt, long origin, OutputStream file)
      throws IOException {
    Clog2Export export = new Clog2Export(excerpt, origin, file);
    List<Timeline> timelines = excerpt.overview().timelines();
    StackWriter stacks = new StackWriter(excerpt, export.out, origin);
    stacks.writeContexts();
    excerpt.write(
        0, timelines.size(), timeline -> new ThreadWriter(export, timelines.get(timeline)));
    for (int timeline = 0; timeline < timelines.size(); timeline++) {
      for (Tally tally : excerpt.untimed(timeline)) {
        export.writeTotals(timelines.get(timeline), tally);
      }
      stacks.writeThread(timeline);
    }
    stacks.writeCounters();
    export.out.finish();
    List<String> notes = new ArrayList<>(excerpt.notes());
    notes.addAll(export.legend.notes());
    return notes;
  }

  private void writeTotals(Timeline timeline, Tally tally) throws IOException {
    long[] values = {
      tally.count(), tally.total(), tally.shortest(), tally.longest(), tally.exclusive(), 0
    };
    out.on(timeline.thread());
    for (int part = 0; part < values.length / 2; part++) {
      out.note(new Blocks.Member(0, timeline.process()), RecorderNotes.TOTALS)
          .putInt(Legend.event(tally.category()))
          .putInt(part)
          .putLong(values[2 * part])
          .putLong(values[2 * part + 1]);
    }
  }
}
