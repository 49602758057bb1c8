package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.file.Path;
import org.rankline.trace.read.TraceFile;

/**
 * Runs the first stage of indexing alone, for {@code releng/bench-otf2} to time. It prints a count,
 * and a sum of what it read so that the compiler can leave nothing out.
 */
public final class Stages {
  private long count;
  private long sum;

  private Stages() {}

  /**
   * Reads an archive of {@code big-otf2}.
   *
   * @param args {@code decode}, and the anchor file
   */
  public static void main(String[] args) throws IOException, Damage {
    Stages stages = new Stages();
    try (TraceFile file = new TraceFile(Path.of(args[1]))) {
      switch (args[0]) {
        case "decode" -> stages.decode(Anchor.read(file), Archive.of(file.path()));
        default -> throw new IllegalArgumentException(args[0] + " is not decode");
      }
    }
    System.out.println(stages.count + " " + stages.sum);
  }

  /** Decodes every field of every event, one location after another. */
  private void decode(Anchor anchor, Archive archive) throws IOException, Damage {
    for (long location : archive.locations(Archive.EVENTS)) {
      Path file = archive.file(location, Archive.EVENTS);
      Input in = new Input(file, anchor.eventChunk(), ProcessEvents.LARGEST_BUFFER);
      for (int type = in.type(); type != Codes.END_OF_FILE; type = in.type()) {
        decode(in, type);
      }
    }
  }

  private void decode(Input in, int type) throws Damage {
    switch (type) {
      case EventType.TIME_STAMP -> sum += in.word();
      case EventType.ENTER,
          EventType.LEAVE,
          EventType.ISEND_COMPLETE,
          EventType.IRECV_REQUEST,
          EventType.REQUEST_TEST ->
          take(in.number());
      default -> {
        in.open();
        take(type == EventType.COLLECTIVE_END ? in.octet() : 0);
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
}
