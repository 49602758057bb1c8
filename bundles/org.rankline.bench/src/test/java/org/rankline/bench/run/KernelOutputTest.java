package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.rankline.bench.Row;

class KernelOutputTest {
  private final List<Row> rows = new ArrayList<>();
  private final KernelOutput output = new KernelOutput(2, 2, rows::add);

  private static String line(String body) {
    CRC32 sum = new CRC32();
    sum.update(body.getBytes(StandardCharsets.US_ASCII));
    return "@rankline1 " + body + " #" + String.format("%08x", sum.getValue());
  }

  @Test
  void rowsSurviveOtherOutputAroundThem() {
    assertFalse(output.accept("Welcome to login1 @rankline1 # 42"));
    output.accept("[1,0]<stdout>:" + line("host node+%231") + "\r");
    output.accept("Loading openmpi..." + line("row 8 8"));
    output.accept(line("times 8 0 1.0 2.0 3.0") + "[node1] a warning");
    assertEquals(List.of(), rows);
    output.accept("0: " + line("times 8 3 4.0E-6"));
    assertEquals(List.of("node #1"), output.hosts());
    assertArrayEquals(new double[][] {{1, 2}, {3, 4e-6}}, rows.get(0).seconds());
  }

  @Test
  void faultsAreToldByTheirFieldsNotTheirWords() {
    output.accept(line("error received+damaged+data,+a+world+of+5+instead+of+2 other"));
    assertFalse(output.damagedData());
    assertEquals(2, output.worldSize());
    output.accept(line("error Too+many. world-size 7"));
    assertEquals(7, output.worldSize());
    output.accept(line("error Bad+bytes. damaged-data"));
    output.accept(line("error The+peer+is+gone. other"));
    assertTrue(output.damagedData());
    assertEquals("Bad bytes.", output.error());
  }

  @Test
  void aPendingJobOfAnEarlierKernelStillTellsOfDamage() {
    output.accept(line("error Rank+1+on+b+received+damaged+data+from+rank+0"));
    assertTrue(output.damagedData());
  }

  @Test
  void damageCostsOnlyItsOwnRow() {
    output.accept(line("row 8 8"));
    assertFalse(output.accept(line("times 8 0 1.0 2.0").replace("2.0", "27.0")));
    output.accept(line("times 8 2 3.0 4.0"));
    output.accept(line("times 16 0 1.0 2.0 3.0 4.0"));
    output.accept(line("row 32 32"));
    output.accept(line("times 32 0 1.0 2.0 3.0 4.0"));
    assertEquals(List.of(32L), rows.stream().map(Row::bytes).toList());
  }
}
