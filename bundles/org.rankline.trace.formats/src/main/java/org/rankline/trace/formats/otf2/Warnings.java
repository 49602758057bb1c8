package org.rankline.trace.formats.otf2;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.read.TraceSink;

/**
 * One warning for each cause, with the first file and byte that has it. Any thread may add to them,
 * and the order in which threads do so changes nothing.
 */
final class Warnings {
  private record Warning(String file, long offset, String cause, long times) {}

  /** As an offset: the fault may follow from damage elsewhere, so it is said last. */
  private static final long CONSEQUENCE = Long.MAX_VALUE;

  /** The global definitions, whose name is the shortest, then the locations by number. */
  private static final Comparator<Warning> ORDER =
      Comparator.<Warning, Boolean>comparing(warning -> warning.offset == CONSEQUENCE)
          .thenComparingInt(warning -> warning.file.length())
          .thenComparing(Warning::file)
          .thenComparingLong(Warning::offset);

  private final Archive archive;
  private final Map<String, Warning> byCause = new HashMap<>();

  Warnings(Archive archive) {
    this.archive = archive;
  }

  void add(Path file, Damage damage) {
    add(file, damage.offset, damage.reason());
  }

  /** Notes a fault of the record that is being read. */
  void add(Input input, String cause) {
    add(input.path, input.start, cause);
  }

  /** Notes something that the global definitions lack. */
  void addOfDefinitions(String cause) {
    add(archive.definitions(), CONSEQUENCE, cause);
  }

  synchronized void add(Path file, long offset, String cause) {
    byCause.merge(
        cause,
        new Warning(archive.name(file), offset, cause, 1),
        (old, added) -> {
          Warning first = ORDER.compare(old, added) <= 0 ? old : added;
          return new Warning(first.file, first.offset, cause, old.times + 1);
        });
  }

  synchronized void report(TraceSink sink) {
    for (Warning warning :
        byCause.values().stream().sorted(ORDER.thenComparing(Warning::cause)).toList()) {
      boolean placed = warning.offset != Damage.NOWHERE && warning.offset != CONSEQUENCE;
      String more = String.format(Locale.ROOT, " (and %,d more like it)", warning.times - 1);
      sink.warn(
          warning.file
              + (placed ? ": byte " + warning.offset : "")
              + ": "
              + warning.cause
              + (warning.times > 1 ? more : ""));
    }
  }
}
