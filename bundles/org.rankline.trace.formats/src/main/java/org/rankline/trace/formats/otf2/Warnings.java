package org.rankline.trace.formats.otf2;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.read.TraceSink;

/** One warning for each cause, with the first file and byte that it was seen at. */
final class Warnings {
  private static final class Count {
    private String first;
    private long times;
  }

  private final Archive archive;
  private final Map<String, Count> counts = new LinkedHashMap<>();

  Warnings(Archive archive) {
    this.archive = archive;
  }

  void add(Path file, Damage damage) {
    add(file, damage.offset, damage.getMessage());
  }

  /** Notes a fault of the record that is being read. */
  void add(Input input, String cause) {
    add(input.path, input.start, cause);
  }

  void add(Path file, long offset, String cause) {
    Count count = counts.computeIfAbsent(cause, unused -> new Count());
    if (count.times++ == 0) {
      count.first = archive.name(file) + (offset == Damage.NOWHERE ? "" : ": byte " + offset);
    }
  }

  void report(TraceSink sink) {
    counts.forEach(
        (cause, count) -> {
          String more = String.format(Locale.ROOT, " (and %,d more like it)", count.times - 1);
          sink.warn(count.first + ": " + cause + (count.times > 1 ? more : ""));
        });
  }
}
