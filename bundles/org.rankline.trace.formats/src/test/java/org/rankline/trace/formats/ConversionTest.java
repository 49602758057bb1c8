package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.rankline.trace.Category;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Tally;

/** A CLOG file, and the SLOG-2 file that MPE's converter made of it, have the same profile. */
class ConversionTest extends EverySample {
  /**
   * The converter pairs recursive states wrongly; of a cut-off file it drops the last block, and
   * cannot name the calls.
   */
  private static final Set<String> MISCONVERTED = Set.of("recursive.clog2", "cut-off.clog2");

  @Override
  boolean concerns(Path file) {
    return !converted(file).equals(file) && Files.exists(converted(file));
  }

  @Override
  void check(Path log) throws IOException {
    Map<String, List<Long>> original = profile(log);
    Map<String, List<Long>> converted = profile(converted(log));
    if (MISCONVERTED.contains(name(log))) {
      assertNotEquals(original, converted);
    } else {
      assertEquals(original, converted);
    }
  }

  /** Count, inclusive and exclusive nanoseconds, by category. */
  private Map<String, List<Long>> profile(Path file) throws IOException {
    Map<String, List<Long>> profile = new TreeMap<>();
    try (Trace trace = Samples.open(file, scratch)) {
      for (Tally tally : trace.overview().totals()) {
        Category category = trace.overview().categories().get(tally.category());
        if (tally.count() > 0) {
          profile.put(
              category.shape() + " " + category.name() + " " + category.hexColor(),
              List.of(tally.count(), tally.inclusive(), tally.exclusive()));
        }
      }
    }
    return profile;
  }

  private static Path converted(Path log) {
    return Path.of(log.toString().replaceFirst("\\.clog2?$", ".slog2"));
  }
}
