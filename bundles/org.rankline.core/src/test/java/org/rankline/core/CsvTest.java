package org.rankline.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class CsvTest {
  @Test
  void textStaysTextAndNumbersStayNumbers() throws IOException {
    StringBuilder out = new StringBuilder();
    new Csv(out, "a", "b", "c", "d", "e")
        .row("=1+1", "x,\"y\"", -3, BigDecimal.valueOf(-5, 9), null);
    assertEquals("a,b,c,d,e\n'=1+1,\"x,\"\"y\"\"\",-3,-0.000000005,\n", out.toString());
  }
}
