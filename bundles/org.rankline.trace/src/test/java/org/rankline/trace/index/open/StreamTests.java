package org.rankline.trace.index.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Shape;
import org.rankline.trace.index.input.AddedFormat;
import org.rankline.trace.index.open.FakeFormat.Script;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceSink;

/** Indexes what a script gives the guarded sink, and puts the result in words. */
abstract class StreamTests {
  @TempDir Path folder;
  Trace trace;
  Query query;

  /** Gives the records of processes 0, 1 and so on. */
  interface Ranks {
    void play(ThreadStream[] rank) throws IOException;
  }

  void open(Script script) throws IOException {
    close();
    Path home = Files.createTempDirectory(folder, "trace");
    TraceFormat format = new AddedFormat(new FakeFormat(script), "", (what, fault) -> {});
    trace =
        new Traces(List.of(format), home.resolve("cache"), Long.MAX_VALUE)
            .open(Files.writeString(home.resolve("trace"), "T"), Progress.NONE);
    query = trace.query();
  }

  void open(int count, Ranks ranks) throws IOException {
    open(
        sink -> {
          ThreadStream[] streams = new ThreadStream[count];
          Arrays.setAll(streams, rank -> sink.stream(sink.timeline(rank, 0)));
          ranks.play(streams);
          return true;
        });
  }

  static int state(TraceSink sink, String name) {
    int category = sink.newCategory();
    sink.define(category, new Category(name, Shape.STATE, 0, "", new InfoFormat("%h")));
    return category;
  }

  /** Such as "0@1>1@5": the timelines and times of each arrow, in order of text. */
  List<String> arrows() {
    return each(
        DrawableKind.ARROWS,
        at -> at.drawable().timeline() + "@" + at.sent() + ">" + at.peer() + "@" + at.received());
  }

  /** Such as "UNMATCHED_SEND@3". */
  List<String> loose() {
    return each(DrawableKind.LOOSE, at -> at.oddity() + "@" + at.start());
  }

  List<String> each(DrawableKind kind, Function<Cursor, String> words) {
    List<String> all = new ArrayList<>();
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      for (Cursor at = query.cursor(timeline, kind, TimeRange.ALL); at.next(); ) {
        all.add(words.apply(at));
      }
    }
    all.sort(null);
    return all;
  }

  @AfterEach
  void close() {
    if (trace != null) {
      query.close();
      trace.close();
    }
  }
}
