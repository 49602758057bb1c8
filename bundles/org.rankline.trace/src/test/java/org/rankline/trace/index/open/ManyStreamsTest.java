package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;

/** Streams stay within a small heap and few open files, however many or long they are. */
public class ManyStreamsTest extends StreamTests {
  private static final int PROCESSES = 100_000;
  private static final int ROUNDS = 3;
  private static final int IN_FLIGHT = 2_500_000;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aHundredThousandProcessesAndMillionsOfMessagesInFlight() throws Exception {
    Path log = folder.resolve("log");
    Process java =
        new ProcessBuilder(
                "sh",
                "-c",
                "ulimit -n 256 && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:ActiveProcessorCount=8",
                "-cp",
                System.getProperty("java.class.path"),
                ManyStreamsTest.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertTrue(java.waitFor(5, TimeUnit.MINUTES));
      assertEquals(0, java.exitValue(), Files.readString(log));
    } finally {
      java.destroyForcibly();
    }
  }

  /**
   * The test itself, in a Java of its own.
   *
   * @param args a folder for its files
   */
  public static void main(String[] args) throws IOException {
    ManyStreamsTest test = new ManyStreamsTest();
    test.folder = Path.of(args[0]);
    test.ring();
    test.flood();
    test.close();
  }

  private void ring() throws IOException {
    open(
        sink -> {
          int call = state(sink, "MPI_Sendrecv");
          return sink.readProcesses(
              PROCESSES,
              (rank, process) -> {
                int timeline = sink.timeline(rank, 0);
                sink.describe(timeline, new Track("", "node" + rank / 64, Track.Kind.THREAD, "0"));
                ThreadStream stream = process.stream(timeline);
                for (int time = 0; time < 10 * ROUNDS; time += 10) {
                  stream.enter(call, time);
                  stream.send(time, 0, (rank + 1) % PROCESSES, 0, rank, 0);
                  stream.receive(time + 5, 0, (rank + PROCESSES - 1) % PROCESSES, 0, 0, 0);
                  stream.leave(call, time + 5);
                }
              });
        });
    assertEquals(PROCESSES * ROUNDS, query.overview().count(Shape.STATE));
    assertEquals(PROCESSES * ROUNDS, query.overview().count(Shape.ARROW));
    for (int rank = 0; rank < PROCESSES; rank++) {
      assertEquals(ROUNDS, query.count(rank, DrawableKind.STATES));
      for (Cursor at = query.cursor(rank, DrawableKind.ARROWS, TimeRange.ALL); at.next(); ) {
        assertEquals((rank + 1) % PROCESSES, at.peer());
        assertEquals(rank, at.number());
        assertEquals(at.sent() + 5, at.received());
      }
    }
  }

  /** Each message has its own tag, and all are sent before the first is received. */
  private void flood() throws IOException {
    open(
        2,
        rank -> {
          for (int i = 0; i < IN_FLIGHT; i++) {
            rank[0].send(i, 0, 1, i, 8, 0);
          }
          for (int i = 0; i < IN_FLIGHT; i++) {
            rank[1].receive(IN_FLIGHT + i, 0, 0, i, 8, 0);
          }
        });
    assertEquals(IN_FLIGHT, query.overview().count(Shape.ARROW));
    for (Cursor at = query.cursor(0, DrawableKind.ARROWS, TimeRange.ALL); at.next(); ) {
      assertEquals(at.sent() + IN_FLIGHT, at.received());
    }
  }

  @Test
  void longStreamsKeepTheirNesting() throws IOException {
    int calls = 50_000;
    open(
        sink -> {
          int main = state(sink, "main");
          int step = state(sink, "step");
          return sink.readProcesses(
              5,
              (rank, process) -> {
                process.warn("of " + rank);
                ThreadStream stream = process.stream(sink.timeline(4 - rank, 0));
                stream.enter(main, 0);
                for (int i = 0; i < calls; i++) {
                  stream.enter(step, 3 * i);
                  stream.leave(step, 3 * i + 2);
                }
                stream.leave(main, 3 * calls);
              });
        });
    List<Tally> totals = query.overview().totals();
    assertEquals(List.of(5L * calls, 10L * calls), totals.stream().map(Tally::exclusive).toList());
    assertEquals(List.of("of 0", "of 1", "of 2", "of 3", "of 4"), query.overview().damage());
  }
}
