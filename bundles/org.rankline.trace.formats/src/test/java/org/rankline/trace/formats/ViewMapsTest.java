package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.ViewMap;
import org.rankline.trace.formats.common.ViewRows;
import org.rankline.trace.index.open.Trace;

/** The program of "subcomms" splits six ranks into the even and the odd, each in reversed order. */
class ViewMapsTest {
  @TempDir Path scratch;

  @Test
  void clog2HasARowForEachMemberOfACommunicator() throws IOException {
    List<ViewMap> maps = maps("subcomms.clog2");
    assertEquals(List.of("Communicators"), titles(maps));
    List<ViewMap.Row> rows = maps.get(0).rows();
    assertEquals(
        IntStream.range(0, 6)
            .mapToObj(r -> new ViewMap.Row("world rank " + r, List.of(r)))
            .toList(),
        rows.subList(0, 6));
    assertTrue(hasSplit(rows, "comm %d rank %d", 4, 2, 0), rows::toString);
    assertTrue(hasSplit(rows, "comm %d rank %d", 5, 3, 1), rows::toString);
  }

  @Test
  void theWorldAloneMakesNoMap() throws IOException {
    assertEquals(List.of(), maps("user-states.clog2"));
  }

  @Test
  void slog2HasTheMapsOfItsFile() throws IOException {
    List<ViewMap> maps = maps("subcomms.slog2");
    assertEquals(List.of("Process View", "Communicator View", "Identity Map"), titles(maps));
    assertEquals(
        IntStream.range(0, 6)
            .mapToObj(r -> new ViewMap.Row("world_rank " + r, List.of(r)))
            .toList(),
        maps.get(0).rows());
    List<ViewMap.Row> rows = maps.get(1).rows();
    assertTrue(hasSplit(rows, "commID %d, comm_rank %d", 4, 2, 0), rows::toString);
    assertTrue(hasSplit(rows, "commID %d, comm_rank %d", 5, 3, 1), rows::toString);
  }

  @Test
  void aMapPastTheCapSaysThatItIsCutShort() {
    ViewRows rows = new ViewRows();
    for (int i = 0; i < ViewRows.CAP; i++) {
      rows.add("row", List.of(i));
    }
    assertEquals("Map", rows.toMap("Map").title());
    rows.add("one more", List.of(0));
    assertEquals("Map (first 100,000 rows)", rows.toMap("Map").title());
    assertFalse(rows.toMap("Map").rows().stream().anyMatch(row -> row.label().equals("one more")));
  }

  /** Whether the ranks of some communicator are these world ranks. */
  private static boolean hasSplit(List<ViewMap.Row> rows, String label, int... world) {
    return IntStream.range(1, 100)
        .anyMatch(
            comm ->
                IntStream.range(0, world.length)
                    .allMatch(
                        rank ->
                            rows.contains(
                                new ViewMap.Row(
                                    label.formatted(comm, rank), List.of(world[rank])))));
  }

  private static List<String> titles(List<ViewMap> maps) {
    return maps.stream().map(ViewMap::title).toList();
  }

  private List<ViewMap> maps(String sample) throws IOException {
    try (Trace trace = Samples.open(Samples.OWN.resolve(sample), scratch)) {
      return trace.overview().viewMaps();
    }
  }
}
