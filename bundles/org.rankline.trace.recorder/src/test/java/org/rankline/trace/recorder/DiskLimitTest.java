package org.rankline.trace.recorder;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiskLimitTest {
  @ParameterizedTest
  @CsvSource({
    "0,0",
    "4096,4096",
    "500k,512000",
    "20M,20971520",
    "20 MB,20971520",
    "1.5GiB,1610612736",
    "99999999999T,9223372036854775807"
  })
  void unitsArePowersOf1024(String text, long bytes) {
    assertEquals(bytes, DiskLimit.parse(text).bytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1", "M", "1,5G", "20X", "1e9"})
  void anythingElseIsRefused(String text) {
    assertThrows(IllegalArgumentException.class, () -> DiskLimit.parse(text));
  }
}
