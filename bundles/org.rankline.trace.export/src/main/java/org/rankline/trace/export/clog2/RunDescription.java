package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Track;
import org.rankline.trace.Window;
import org.rankline.trace.export.records.Excerpt;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.index.store.RunValues;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** Writes the notes that describe the run as a whole. */
final class RunDescription {
  private final Excerpt excerpt;
  private final Overview overview;
  private final Blocks out;
  private final long origin;

  RunDescription(Excerpt excerpt, Blocks out, long origin) {
    this.excerpt = excerpt;
    this.out = out;
    this.origin = origin;
    overview = excerpt.overview();
  }

  void write() throws IOException {
    for (Capability capability : Capability.values()) {
      String verb = overview.has(capability) ? RecorderNotes.HAS : RecorderNotes.LACKS;
      out.constant(verb + capability.name(), 1);
    }
    out.packed(RecorderNotes.FACTS, RunValues.add(new PackedBytes(), overview.facts()));
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      timeline(timeline);
    }
    for (Map.Entry<Integer, Integer> clock : overview.details().clocks().entrySet()) {
      out.packed(RecorderNotes.CLOCK, new PackedBytes().add(clock.getKey()).add(clock.getValue()));
    }
    for (Window window : excerpt.windows()) {
      PackedBytes note = new PackedBytes().add(window.number()).addText(window.name());
      out.packed(RecorderNotes.WINDOW, note.add(window.communicator()));
    }
    if (excerpt.reachesEnd()) {
      end();
    }
  }

  private void timeline(int timeline) throws IOException {
    Track track = overview.tracks().get(timeline);
    if (!overview.isThread(timeline)) {
      Timeline row = overview.timelines().get(timeline);
      out.on(row.thread());
      out.track(row.process(), track);
      out.on(0);
    }
    boolean listed = excerpt.isOnlyListed(timeline);
    if (listed || !track.equals(Track.UNNAMED)) {
      out.packed(RecorderNotes.TIMELINE, RunValues.add(row(timeline), track).add(listed ? 1 : 0));
    }
  }

  private void end() throws IOException {
    for (Map.Entry<Integer, Ending> entry : overview.details().endings().entrySet()) {
      OptionalLong time = entry.getValue().time();
      Ending ending =
          time.isEmpty() ? entry.getValue() : entry.getValue().at(time.getAsLong() - origin);
      out.packed(
          RecorderNotes.ENDING, RunValues.add(new PackedBytes().add(entry.getKey()), ending));
    }
    for (Map.Entry<Integer, OpenCall> entry : overview.details().openCalls().entrySet()) {
      OpenCall call = entry.getValue().retimed(time -> time - origin);
      out.packed(RecorderNotes.OPEN_CALL, RunValues.add(row(entry.getKey()), call));
    }
    if (overview.jobEnd().isPresent()) {
      long end = overview.jobEnd().getAsLong();
      out.packed(RecorderNotes.JOB_END, new PackedBytes().add(end - origin));
    }
  }

  private PackedBytes row(int timeline) {
    Timeline row = overview.timelines().get(timeline);
    return new PackedBytes().add(row.process()).add(row.thread());
  }
}
