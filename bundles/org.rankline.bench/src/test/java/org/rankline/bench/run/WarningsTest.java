package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.bench.Row;

class WarningsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|a b|0 0|",
        "2|a a|0-1 0-1|",
        "4|a a|0,2 1,3|",
        "4|a a|3 3|2 ranks share a core on a",
        "0|a b b b|0 0-7 1 1|2 ranks share a core on b",
        "8|a a a a|0-1 1-2 0,2 0-1|4 ranks share 3 cores on a",
        "2|a a a|0-1 0-1 0-1|3 ranks share 2 cores",
        "0|a a|0 1|All ranks ran on a"
      })
  void placementThatMisleadsIsNamed(int machine, String hosts, String cores, String expected) {
    List<String> said =
        Warnings.of(machine, List.of(hosts.split(" ")), List.of(cores.split(" ")), List.of());
    assertEquals(
        expected == null ? List.of() : List.of(expected),
        said.stream().map(warning -> warning.split(",")[0]).toList());
  }

  @Test
  void onlySizesWithAWideSpreadAreNamed() {
    List<Row> rows =
        List.of(
            new Row(1024, 1024, new double[][] {{8, 12}, {1, 12}}),
            new Row(2048, 2048, new double[][] {{7, 7}, {7, 13}}));
    String said = Warnings.of(2, List.of(), List.of(), rows).get(0);
    assertTrue(said.startsWith("The spread is wide at size 2K:"), said);
  }
}
