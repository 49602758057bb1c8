package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.file.Path;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.ViewMap;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceSink;

/**
 * Runs the first stages of indexing alone, for {@code releng/bench-otf2} to time. Each prints a
 * count, and a sum of what it read so that the compiler can leave nothing out.
 */
public final class Stages implements TraceSink {
  private int timelines;
  private int categories;
  private long count;
  private long sum;

  private Stages() {}

  /**
   * Reads an archive of {@code big-otf2}.
   *
   * @param args {@code decode} or {@code pair}, and the anchor file
   */
  public static void main(String[] args) throws IOException, Damage {
    Stages stages = new Stages();
    try (TraceFile file = new TraceFile(Path.of(args[1]))) {
      switch (args[0]) {
        case "decode" -> stages.decode(Anchor.read(file), Archive.of(file.path()));
        case "pair" -> new Otf2Format().open(file).read(stages);
        default -> throw new IllegalArgumentException(args[0] + " is neither decode nor pair");
      }
    }
    System.out.println(stages.count + " " + stages.sum);
  }

  /** Decodes every field of every event, one location after another. */
  private void decode(Anchor anchor, Archive archive) throws IOException, Damage {
    for (long location : archive.locations(Archive.EVENTS)) {
      Path file = archive.file(location, Archive.EVENTS);
      Input in = new Input(file, anchor.eventChunk(), Pass.LARGEST_BUFFER);
      for (int type = in.type(); type != Input.END_OF_FILE; type = in.type()) {
        decode(in, type);
      }
    }
  }

  private void decode(Input in, int type) throws Damage {
    switch (type) {
      case Events.TIME_STAMP -> sum += in.word();
      case Events.ENTER,
          Events.LEAVE,
          Events.ISEND_COMPLETE,
          Events.IRECV_REQUEST,
          Events.REQUEST_TEST ->
          take(in.number());
      default -> {
        in.open();
        take(type == Events.COLLECTIVE_END ? in.octet() : 0);
        while (in.left() > 0) {
          sum += in.number();
        }
        in.close();
      }
    }
  }

  private void take(long fields) {
    count++;
    sum += fields;
  }

  @Override
  public boolean advance(double fraction) {
    return true;
  }

  @Override
  public int timeline(int process, int thread) {
    return timelines++;
  }

  @Override
  public void list(int timeline) {
    // Dropped.
  }

  @Override
  public int newCategory() {
    return categories++;
  }

  @Override
  public void define(int category, Category definition) {
    // Dropped.
  }

  @Override
  public long withInfo(long number, byte[] info, int length) {
    return number + info[length - 1];
  }

  @Override
  public void state(int timeline, int category, long start, long end, long value) {
    take(category + start + end + value);
  }

  @Override
  public void event(int timeline, int category, long time, long value) {
    take(category + time + value);
  }

  @Override
  public void arrow(int from, long sent, int to, long received, int category, int tag, long value) {
    take(sent + received + tag + value);
  }

  @Override
  public void loose(
      Oddity kind, int timeline, int category, long time, int peer, int tag, long value) {
    take(time + peer + tag + value);
  }

  @Override
  public void viewMap(ViewMap map) {
    // Dropped.
  }

  @Override
  public void warn(String message) {
    // Dropped.
  }
}
