package org.rankline.trace.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.Track;
import org.rankline.trace.Window;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** What OTF2's own library finds in an export. */
class Otf2ToolsTest {
  private interface Body {
    void write() throws IOException;
  }

  private static final String PRINT = "/usr/bin/otf2-print";
  private static final String COUNT =
      "import otf2, sys\nwith otf2.reader.open(sys.argv[1]) as t: print(sum(1 for e in t.events),"
          + " sum(l.number_of_events for l in t.definitions.locations))";

  @TempDir Path folder;
  private TraceSink sink;
  private ThreadStream stream;
  private long time;

  @BeforeEach
  void needTheTools() {
    assumeTrue("true".equals(System.getenv("CI")) || Files.exists(Path.of(PRINT)));
  }

  @Test
  void samplesSitesAndCountersAreOtf2sOwn() throws Exception {
    String anchor = export(StackExportTest::small).toString();
    String printed = String.join("\n", run(PRINT, "-Werror", "-A", anchor));
    for (String part :
        List.of(
            "CALLING_CONTEXT_SAMPLE 0 100 Calling Context: \"a;b",
            "CALLING_CONTEXT; \"halo@app.c:40\"",
            "SOURCE_CODE_LOCATION; \"/src/app.c:40\"",
            "Mode: TIME, Base: DECIMAL, Exponent: -9, Period: 46",
            "Mode: ABSOLUTE_LAST, Value Type: DOUBLE",
            "METRIC 0 200 Metric: 0, 1 Value: (\"Memory\" <0>; DOUBLE; 2.5)")) {
      assertTrue(printed.contains(part), part + " in " + printed);
    }
  }

  @Test
  void eachRecordIsInItsCall() throws Exception {
    Path anchor = export(this::everyKind);
    List<String> events =
        run(PRINT, "-Werror", "-L", "1", anchor.toString()).stream()
            .filter(line -> line.matches("[A-Z_]+ 1 .*"))
            .map(
                line ->
                    line.replaceAll(" \\(.*?\\)| <\\d+>|\"|(?<=^\\w{1,40}) 1 \\d+|Region: ", ""))
            .filter(line -> !line.startsWith("LEAVE"))
            .toList();
    assertEquals(
        """
        ENTER MPI_Irecv
        MPI_IRECV_REQUEST Request: 1
        ENTER MPI_Isend
        MPI_ISEND Receiver: 1, Communicator: reversed, Tag: 7, Length: 100, Request: 2
        ENTER MPI_Waitall
        MPI_IRECV Sender: 1, Communicator: reversed, Tag: 7, Length: 100, Request: 1
        MPI_ISEND_COMPLETE Request: 2
        ENTER MPI_Probe
        ENTER MPI_Reduce
        MPI_COLLECTIVE_BEGIN
        MPI_COLLECTIVE_END Operation: REDUCE, Communicator: reversed, Root: 1, Sent: 8, Received: 0
        ENTER MPI_Ibcast
        NON_BLOCKING_COLLECTIVE_REQUEST Request: 3
        ENTER MPI_Test
        NON_BLOCKING_COLLECTIVE_COMPLETE Operation: BCAST, Communicator: MPI_COMM_WORLD, Root: 0, Sent: 0, Received: 16, Request: 3
        ENTER MPI_Win_create
        RMA_COLLECTIVE_BEGIN
        RMA_WIN_CREATE Window: halo
        RMA_COLLECTIVE_END Operation: CREATE_HANDLE, Window: halo, Level of Synchronicity: {PROCESS}, Root: NONE, Sent: 0, Received: 0
        ENTER MPI_Win_lock
        RMA_REQUEST_LOCK Window: halo, Remote: 1, Lock: 0, Type: EXCLUSIVE
        ENTER MPI_Put
        RMA_PUT Window: halo, Remote: 1, Bytes: 32, Matching: 1099511627776
        ENTER MPI_Rget
        RMA_GET Window: halo, Remote: 1, Bytes: 4, Matching: 4
        ENTER MPI_Wait
        RMA_OP_COMPLETE_NON_BLOCKING Window: halo, Matching: 4
        ENTER MPI_Win_unlock
        RMA_OP_COMPLETE_BLOCKING Window: halo, Matching: 1099511627776
        RMA_RELEASE_LOCK Window: halo, Remote: 1, Lock: 0
        ENTER MPI_Win_post
        RMA_GROUP_SYNC Level of Synchronicity: NONE, Window: halo, Group:
        ENTER solve
        """
            .lines()
            .toList(),
        events.stream().map(String::strip).toList());
    String definitions =
        String.join("\n", run(PRINT, "-Werror", "-G", anchor.toString()))
            .replaceAll(" <\\d+>|\"", "");
    for (String part :
        List.of(
            "LOCATION_GROUP 1 Name: MPI Rank 1, Type: PROCESS, Parent: node::node-1,",
            "LOCATION 2 Name: CUDA[0:7], Type: ACCELERATOR_STREAM, # Events: 0, Group: MPI Rank 1",
            "(Aka. MPI_Reduce), Descr.: , Role: COLL_ALL2ONE, Paradigm: MPI,",
            "(Aka. MPI_Isend), Descr.: , Role: POINT2POINT, Paradigm: MPI,",
            "File: solver.c, Begin: 42",
            "Type: COMM_GROUP, Paradigm: MPI, Flags: NONE, 2 Members: 1 (Master thread), 0 (")) {
      assertTrue(definitions.contains(part), part + " in " + definitions);
    }
    // Each rank has 14 calls and 18 other events, and one rank solves.
    assertEquals(List.of("94 94"), run("/usr/bin/python3", "-c", COUNT, anchor.toString()));
  }

  @Test
  void ourReaderFindsTheSameRecordsAndTracks() throws IOException {
    try (Trace source = MadeTrace.open(folder, this::everyKind);
        Trace copy =
            Figures.open(Figures.export(source, ExportFormat.OTF2, TimeRange.ALL, folder), folder);
        Query before = source.query();
        Query after = copy.query()) {
      assertEquals(source.overview().tracks(), copy.overview().tracks());
      Cursor found = after.cursor(1, DrawableKind.STATES, TimeRange.ALL);
      for (Cursor at = before.cursor(1, DrawableKind.STATES, TimeRange.ALL); at.next(); ) {
        assertTrue(found.next());
        assertEquals(at.drawable(), found.drawable());
      }
    }
  }

  @Test
  void filesOfSeveralChunksAreWhole() throws Exception {
    Path anchor = export(new RandomRun(1, 1000));
    assertTrue(Files.size(anchor.resolveSibling("out/0.evt")) > 256 << 10);
    List<String> lines = run(PRINT, "-Werror", "-L", "3", anchor.toString());
    assertEquals(3 * 1000, lines.stream().filter(line -> line.startsWith("MPI_IRECV ")).count());
    assertEquals(1000, lines.stream().filter(line -> line.contains("Operation: BARRIER")).count());
  }

  /** Two ranks, which do the same to each other. */
  private void everyKind(TraceSink into) throws IOException {
    sink = into;
    sink.declare(Capability.values());
    sink.communicator(new Communicator(1, "reversed", new int[] {1, 0}, new int[0]));
    sink.window(new Window(0, "halo", 1));
    for (int rank = 0; rank < 2; rank++) {
      int peer = 1 - rank;
      sink.describe(
          sink.timeline(rank, 0),
          new Track("Master thread", "node-" + rank, Track.Kind.THREAD, "0-3"));
      stream = sink.stream(sink.timeline(rank, 0));
      time = 0;
      call("MPI_Irecv", 1, () -> stream.post(time, 1, peer, 7, 1));
      call("MPI_Isend", 1, () -> stream.send(time, 1, peer, 7, 100, 2));
      call(
          "MPI_Waitall",
          0,
          () -> {
            stream.receive(time + 10, 1, peer, 7, 100, 1);
            stream.complete(2);
          });
      call("MPI_Probe", 1, () -> stream.probed(1, peer, 9, 24, 0));
      call("MPI_Reduce", 1, () -> stream.collective(1, 0, 8, 0));
      call("MPI_Ibcast", 0, () -> stream.collective(0, 0, 16, 3));
      call(
          "MPI_Test",
          0,
          () -> {
            stream.complete(3);
            stream.polls(500);
          });
      call("MPI_Win_create", 1, () -> stream.oneSided(0, -1, 0, 0));
      call("MPI_Win_lock", 1, () -> stream.lock(0, peer, true));
      call("MPI_Put", 1, () -> stream.oneSided(0, peer, 32, 0));
      call("MPI_Rget", 1, () -> stream.oneSided(0, peer, 4, 4));
      call("MPI_Wait", 0, () -> stream.complete(4));
      call("MPI_Win_unlock", 1, () -> stream.oneSided(0, peer, 0, 0));
      call("MPI_Win_post", 1, () -> stream.oneSided(0, peer, 0, 0));
    }
    int solve = sink.newCategory();
    sink.define(
        solve, new Category("solve", Shape.STATE, 0).withSource(new SourceLine("solver.c", 42)));
    sink.state(sink.timeline(1, 0), solve, 500, 600, 0);
    sink.describe(sink.timeline(1, 1), new Track("CUDA[0:7]", "node-1", Track.Kind.GPU_STREAM, ""));
    sink.list(sink.timeline(1, 1));
  }

  private void call(String name, long communicator, Body body) throws IOException {
    int category = MadeTrace.define(sink, name, Shape.STATE, Category.NO_COLOR);
    stream.enter(category, time);
    stream.communicator(communicator);
    body.write();
    time += 10;
    stream.leave(category, time);
  }

  private Path export(MadeTrace.Content content) throws IOException {
    try (Trace trace = MadeTrace.open(folder, content)) {
      return Figures.export(trace, ExportFormat.OTF2, TimeRange.ALL, folder);
    }
  }

  /** The output of a command that must have no complaint, with single blanks. */
  private List<String> run(String... command) throws IOException, InterruptedException {
    Path out = folder.resolve("out.txt");
    Path errors = folder.resolve("errors.txt");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(out.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      assertTrue(process.waitFor(2, TimeUnit.MINUTES));
    } finally {
      process.destroy();
    }
    assertEquals("", Files.readString(errors));
    assertEquals(0, process.exitValue());
    String text = Files.readString(out);
    assertFalse(text.contains("INVALID"), text);
    return text.replaceAll(" +", " ").lines().toList();
  }
}
