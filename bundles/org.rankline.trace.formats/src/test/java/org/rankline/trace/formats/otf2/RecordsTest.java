package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;

/** The records of the oldest and the newest OTF2, by the numbers that its sources give them. */
class RecordsTest {
  private static final byte BCAST = 1;

  @TempDir Path scratch;
  private final MadeArchive archive = new MadeArchive();

  @Test
  void theGroupsOfVersion1GiveRanksAndCommunicators() throws Exception {
    archive.on(0).call("MPI_Send", 0, 10, 14, 0, 1, 7, 100);
    archive.on(1).call("MPI_Recv", 0, 20, 18, 1, 1, 7, 100);
    Path anchor = archive.write(scratch, 1, 0);
    try (Trace trace = Samples.open(anchor, scratch)) {
      assertEquals("1.0.0", trace.overview().version());
      assertEquals(List.of("0@10 to 1@20, 100 bytes"), arrows(trace));
      assertEquals(List.of(), trace.overview().warnings());
    }
    String printed =
        Files.readString(Programs.run(scratch, Programs.need("/usr/bin/otf2-print"), "" + anchor));
    assertTrue(
        printed.contains("Receiver: 0 (\"thread\" <0>), Communicator: \"reversed\""), printed);
  }

  @Test
  void aMatchingProbeTakesItsMessageAndAPlainOneDoesNot() throws IOException {
    for (int i = 1; i <= 3; i++) {
      archive.on(0).call("MPI_Send", 10 * i, 10 * i + 1, 14, 1, 0, 7, i);
    }
    archive.on(1).call("MPI_Probe", 40, 41, 89, 0, 0, 7, 0);
    archive.call("MPI_Mprobe", 42, 43, 89, 0, 0, 7, 8).call("MPI_Improbe", 44, 45, 89, 0, 0, 7, 9);
    archive.call("MPI_Recv", 50, 51, 18, 0, 0, 7, 3);
    archive.call("MPI_Imrecv", 60, 61, 91, 9, 8).call("MPI_Wait", 62, 63, 92, 8, 2);
    archive.call("MPI_Mrecv", 70, 71, 90, 8, 1);
    try (Trace trace = Samples.open(archive.write(scratch, 3, 2), scratch)) {
      assertEquals(
          List.of("0@11 to 1@71, 1 bytes", "0@21 to 1@63, 2 bytes", "0@31 to 1@51, 3 bytes"),
          arrows(trace));
      assertEquals(List.of(), trace.overview().warnings());
    }
  }

  @Test
  void aCancelledSendTakesNoReceive() throws IOException {
    archive.on(0).call("MPI_Isend", 0, 1, 15, 1, 0, 7, 1, 5).call("MPI_Send", 2, 3, 14, 1, 0, 7, 2);
    archive.enter(4, "MPI_Wait").bare(21, 5).leave(5, "MPI_Wait");
    archive.on(1).call("MPI_Recv", 0, 9, 18, 0, 0, 7, 2);
    try (Trace trace = Samples.open(archive.write(scratch, 3, 0), scratch)) {
      assertEquals(List.of("0@3 to 1@9, 2 bytes"), arrows(trace));
      assertEquals(List.of(), trace.overview().warnings());
    }
  }

  @Test
  void aNonBlockingCollectiveIsDescribedWhereItBegins() throws IOException {
    archive.on(0).call("MPI_Ibcast", 0, 1, 85, 70).call("MPI_Ibcast", 2, 3, 85, 71);
    archive.call("MPI_Wait", 4, 5, 86, BCAST, 1, 0, 0, 64, 71);
    archive.call("MPI_Wait", 6, 7, 86, BCAST, 0, 0, 8, 0, 70);
    try (Trace trace = Samples.open(archive.write(scratch, 3, 0), scratch)) {
      assertEquals(
          List.of(
              "0 root=0 bytes=8 request=1",
              "1 root=1 bytes=64 request=2",
              "0 completed=2",
              "0 completed=1"),
          Samples.all(trace, Drawable.State.class).stream()
              .map(state -> state.communicator() + " " + state.info())
              .toList());
    }
  }

  @Test
  void aFlushOfTheBufferIsTheTracersTime() throws IOException {
    archive.on(0).enter(0, "main").enter(1, "solve").at(10).event(10, new MadeArchive.Word(60));
    archive.leave(10, "solve").leave(100, "main");
    try (Trace trace = Samples.open(archive.write(scratch, 3, 0), scratch)) {
      Drawable.State flush = Samples.all(trace, Drawable.State.class).get(2);
      assertEquals(Paradigm.TRACER, trace.overview().categories().get(flush.category()).paradigm());
      assertEquals(
          List.of(10L, 60L, 1L), List.of(flush.start(), flush.end(), (long) flush.depth()));
    }
  }

  @Test
  void theParadigmSaysWhatIsMpi() throws IOException {
    archive.region("MPI_Send", 28, 4);
    archive.region("mpi_barrier", 1, 2);
    archive.region("PARALLEL", 31, 4);
    for (String name : List.of("MPI_Send", "mpi_barrier", "PARALLEL")) {
      archive.enter(0, name).leave(0, name);
    }
    try (Trace trace = Samples.open(archive.write(scratch, 2, 0), scratch)) {
      assertEquals(
          List.of(Paradigm.MPI, Paradigm.USER, Paradigm.USER),
          trace.overview().categories().stream().map(Category::paradigm).toList());
    }
  }

  @Test
  void theValuesOfAnUndefinedMetricAreNotLostInSilence() throws IOException {
    archive.on(0).enter(0, "main").event(31, 0, (byte) 0).leave(1, "main");
    try (Trace trace = Samples.open(archive.write(scratch, 3, 0), scratch)) {
      assertEquals(List.of(), trace.overview().counters());
      assertEquals(1, trace.overview().warnings().size());
    }
  }

  @Test
  void onlyWhatAFigureDependsOnIsWarnedOf() throws IOException {
    archive.on(0).enter(0, "main").event(6, 0).event(33, 0, 5).bare(20, 1);
    archive.event(53, (byte) 3, 4).event(75, 0).event(87, 0).event(84, 0);
    archive.event(200, 0).event(85, 1).bare(17, 2).leave(1, "main");
    try (Trace trace = Samples.open(archive.write(scratch, 3, 0), scratch)) {
      List<String> warnings = trace.overview().warnings();
      assertEquals(3, warnings.size(), warnings.toString());
      assertTrue(
          warnings.stream().allMatch(warning -> warning.matches(".*: 1\\b.*")),
          warnings.toString());
    }
  }

  private static List<String> arrows(Trace trace) {
    return Samples.all(trace, Drawable.Arrow.class).stream()
        .map(
            a ->
                "%s@%s to %s@%s, %s bytes"
                    .formatted(a.timeline(), a.sent(), a.target(), a.received(), a.bytes()))
        .toList();
  }
}
