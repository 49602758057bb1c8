package org.rankline.trace.service.navigation;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.view.RowArrangement;

/** A trace's last view and its bookmarks, and their file: JSON, with times in nanoseconds. */
public record Places(SavedView view, List<Bookmark> bookmarks) {
  public static final Places NONE = new Places(SavedView.DEFAULT, List.of());

  private static final int VERSION = 1;

  /** Replaces the file in one step. */
  public void write(Path file) throws IOException {
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.beginObject().name("places").value(VERSION);
    if (view.range() != null) {
      write(json.name("range"), view.range());
    }
    json.name("rowHeight").value(view.rowHeight()).name("topRow").value(view.topRow());
    json.name("rows").value(view.rows()).name("bookmarks").beginArray();
    for (Bookmark mark : bookmarks) {
      write(json.beginObject().name("range"), mark.range());
      json.name("note").value(mark.note()).endObject();
    }
    json.endArray().endObject();
    AtomicFiles.writeString(file, text + "\n");
  }

  private static void write(JsonWriter json, TimeRange range) throws IOException {
    json.beginArray().value(range.from()).value(range.to()).endArray();
  }

  /** Reads a file; a failure names it, the place and the cause. */
  public static Places read(Path file) throws IOException {
    JsonReader json = new JsonReader(new StringReader(Files.readString(file)));
    try {
      return read(json);
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      String cause = Failures.describe(e).lines().findFirst().orElse("");
      throw new IOException(file + ": " + json.getPath() + ": " + cause, e);
    }
  }

  private static Places read(JsonReader json) throws IOException {
    int version = 0;
    TimeRange range = null;
    double rowHeight = SavedView.READABLE;
    double topRow = 0;
    String rows = "";
    List<Bookmark> bookmarks = new ArrayList<>();
    for (json.beginObject(); json.hasNext(); ) {
      switch (json.nextName()) {
        case "places" -> version = json.nextInt();
        case "range" -> range = range(json);
        case "rowHeight" -> rowHeight = json.nextDouble();
        case "topRow" -> topRow = json.nextDouble();
        case "rows" -> rows = json.nextString();
        case "bookmarks" -> {
          for (json.beginArray(); json.hasNext(); ) {
            bookmarks.add(bookmark(json));
          }
          json.endArray();
        }
        default -> json.skipValue();
      }
    }
    json.endObject();
    if (version != VERSION) {
      throw new IOException("version " + version + " is not known to this release");
    }
    RowArrangement.parse(rows);
    return new Places(new SavedView(range, rowHeight, topRow, rows), List.copyOf(bookmarks));
  }

  private static Bookmark bookmark(JsonReader json) throws IOException {
    TimeRange range = null;
    String note = "";
    for (json.beginObject(); json.hasNext(); ) {
      switch (json.nextName()) {
        case "range" -> range = range(json);
        case "note" -> note = json.nextString();
        default -> json.skipValue();
      }
    }
    json.endObject();
    if (range == null) {
      throw new IOException("a bookmark has no range");
    }
    return new Bookmark(range, note);
  }

  private static TimeRange range(JsonReader json) throws IOException {
    json.beginArray();
    TimeRange range = new TimeRange(json.nextLong(), json.nextLong());
    json.endArray();
    return range;
  }
}
