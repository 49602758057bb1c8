package org.rankline.trace.export;

import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.trace.SourceLine;
import org.rankline.trace.export.records.ValueWalk;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/**
 * Streams a trace as Chrome trace JSON, for Perfetto.
 *
 * <p>Slices of a thread must nest there, so a state that begins inside another and outlasts it goes
 * to a further thread of its process. A flow needs a slice at each end, so a message gets two of no
 * length. Process and thread ids are only keys: they begin at 1, since 0 is the kernel's idle task,
 * and no two threads share one.
 */
final class ChromeTrace {
  private static final int RECORDS_PER_CHECK = 1 << 12;

  private final Query query;
  private final Overview overview;
  private final TimeRange range;
  private final JsonWriter json;
  private final Progress progress;
  private final long origin;
  private final int[] pids;
  private int furtherThreads;
  private long flows;
  private long records;

  private ChromeTrace(
      Query query, TimeRange range, long origin, JsonWriter json, Progress progress) {
    this.query = query;
    this.range = range;
    this.origin = origin;
    this.json = json;
    this.progress = progress;
    overview = query.overview();
    pids = new int[overview.timelines().size()];
    for (int i = 0; i < pids.length; i++) {
      pids[i] = i > 0 && rank(i) == rank(i - 1) ? pids[i - 1] : i + 1;
    }
  }

  /** Writes whatever has time in the range, whole, with times that count from the origin. */
  static void write(Query query, TimeRange range, long origin, OutputStream out, Progress progress)
      throws IOException {
    JsonWriter json =
        new JsonWriter(
            new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16));
    new ChromeTrace(query, range, origin, json, progress).writeAll();
    json.flush();
  }

  private void writeAll() throws IOException {
    json.beginObject().name("traceEvents").beginArray();
    for (int timeline = 0; timeline < pids.length; timeline++) {
      progress.report("Writing", (double) timeline / pids.length);
      progress.checkCancelled();
      if (pids[timeline] == timeline + 1) {
        describe("process", timeline, tid(timeline), processName(timeline));
      }
      describe("thread", timeline, tid(timeline), threadName(timeline));
      writeStates(timeline);
      writeInstants(timeline, DrawableKind.EVENTS);
      writeInstants(timeline, DrawableKind.LOOSE);
      writeMessages(timeline);
    }
    writeCounters();
    json.endArray().name("displayTimeUnit").value("ns");
    json.name("otherData").beginObject();
    json.name("originSeconds").value(Times.seconds(origin).toPlainString());
    json.endObject().endObject();
  }

  private void describe(String what, int timeline, int tid, String name) throws IOException {
    begin("M", what + "_name", timeline, tid).name("args").beginObject();
    json.name("name").value(name).endObject().endObject();
    begin("M", what + "_sort_index", timeline, tid).name("args").beginObject();
    json.name("sort_index").value(timeline).endObject().endObject();
  }

  /** A thread of the output, and the ends of the slices that are open on it. */
  private record Lane(int tid, Deque<Long> ends) {
    boolean takes(long start, long end) {
      while (!ends.isEmpty() && ends.peek() <= start) {
        ends.pop();
      }
      boolean nests = ends.isEmpty() || end <= ends.peek();
      if (nests) {
        ends.push(end);
      }
      return nests;
    }
  }

  private void writeStates(int timeline) throws IOException {
    List<Lane> lanes = new ArrayList<>(List.of(new Lane(tid(timeline), new ArrayDeque<>())));
    for (Cursor at = query.cursor(timeline, DrawableKind.STATES, range); next(at); ) {
      int lane = 0;
      while (!lanes.get(lane).takes(at.start(), at.end())) {
        if (++lane == lanes.size()) {
          int tid = tid(pids.length + furtherThreads++);
          lanes.add(new Lane(tid, new ArrayDeque<>()));
          describe("thread", timeline, tid, threadName(timeline) + ", overlap " + lane);
        }
      }
      begin("X", name(at), timeline, lanes.get(lane).tid).name("cat").value("state");
      micros("ts", at.start() - origin);
      micros("dur", at.end() - at.start());
      json.name("args").beginObject();
      SourceLine source = overview.categories().get(at.category()).source();
      if (!source.file().isEmpty()) {
        json.name("source").value(source.toString());
      }
      if (at.site() != 0) {
        json.name("site").value(query.contexts().place(at.site()).orElseThrow().toString());
      }
      finish(at);
    }
  }

  private void writeInstants(int timeline, DrawableKind kind) throws IOException {
    boolean loose = kind == DrawableKind.LOOSE;
    for (Cursor at = query.cursor(timeline, kind, range); next(at); ) {
      String name = name(at) + (loose ? " (" + at.oddity().description() + ")" : "");
      begin("i", name, timeline, tid(timeline)).name("cat").value(loose ? "loose" : "event");
      micros("ts", at.start() - origin);
      json.name("s").value("t").name("args").beginObject();
      if (loose && at.oddity().isMessage()) {
        json.name("peer").value(at.peer()).name("tag").value(at.tag());
        json.name("bytes").value(at.number());
      }
      finish(at);
    }
  }

  private void writeMessages(int timeline) throws IOException {
    for (Cursor at = query.cursor(timeline, DrawableKind.ARROWS, range); next(at); ) {
      flows++;
      writeEnd(at, timeline, true);
      writeEnd(at, timeline, false);
    }
  }

  /** A flow cannot run back in time, so it leaves the earlier end, whichever that is. */
  private void writeEnd(Cursor at, int sender, boolean send) throws IOException {
    int timeline = send ? sender : at.peer();
    begin("X", name(at) + (send ? " sent" : " received"), timeline, tid(timeline));
    json.name("cat").value("message");
    micros("ts", (send ? at.sent() : at.received()) - origin);
    json.name("dur").value(0).name("bind_id").value("0x" + Long.toHexString(flows));
    json.name(send == at.isBackward() ? "flow_in" : "flow_out").value(true);
    json.name("args").beginObject();
    json.name("from").value(rank(sender)).name("to").value(rank(at.peer()));
    json.name("tag").value(at.tag()).name("bytes").value(at.number());
    if (at.isBackward()) {
      json.name("backward").value(true);
    }
    finish(at);
  }

  /** A value there holds until the next, so each goes at the time of the one before it. */
  private void writeCounters() throws IOException {
    Map<Integer, Integer> ofRanks = new HashMap<>();
    for (int timeline = 0; timeline < pids.length; timeline++) {
      ofRanks.put(rank(timeline), pids[timeline]);
    }
    for (int counter = 0; counter < overview.counters().size(); counter++) {
      CounterTrack track = overview.counters().get(counter);
      int pid =
          ofRanks.computeIfAbsent(track.process(), rank -> tid(pids.length + furtherThreads++));
      ValueWalk values = new ValueWalk(query.counter(counter), range);
      while (values.hasMore()) {
        progress.checkCancelled();
        json.beginObject().name("ph").value("C").name("name").value(track.counter().name());
        json.name("pid").value(pid).name("tid").value(pid);
        micros("ts", values.time() - origin);
        double value = values.value();
        values.next();
        String unit = track.counter().unit();
        json.name("args").beginObject().name(unit.isEmpty() ? "value" : unit);
        json.value(values.hasMore() ? values.value() : value).endObject().endObject();
      }
    }
  }

  private boolean next(Cursor cursor) {
    if (++records % RECORDS_PER_CHECK == 0) {
      progress.checkCancelled();
    }
    return cursor.next();
  }

  private JsonWriter begin(String phase, String name, int timeline, int tid) throws IOException {
    json.beginObject().name("ph").value(phase).name("name").value(name);
    return json.name("pid").value(pids[timeline]).name("tid").value(tid);
  }

  /** Ends the arguments, and the event. */
  private void finish(Cursor at) throws IOException {
    String info = at.info().strip();
    if (!info.isEmpty()) {
      json.name("info").value(info);
    }
    json.endObject().endObject();
  }

  private void micros(String name, long nanos) throws IOException {
    json.name(name).jsonValue(BigDecimal.valueOf(nanos, 3).toPlainString());
  }

  private String name(Cursor at) {
    return overview.categories().get(at.category()).name();
  }

  private String threadName(int timeline) {
    String name = overview.tracks().get(timeline).name();
    return name.isEmpty() ? "thread " + overview.timelines().get(timeline).thread() : name;
  }

  private String processName(int timeline) {
    String host = overview.tracks().get(timeline).host();
    return "rank " + rank(timeline) + (host.isEmpty() ? "" : " on " + host);
  }

  private int rank(int timeline) {
    return overview.timelines().get(timeline).process();
  }

  /** A process has the id of its first thread, as on Linux. */
  private static int tid(int timeline) {
    return timeline + 1;
  }
}
