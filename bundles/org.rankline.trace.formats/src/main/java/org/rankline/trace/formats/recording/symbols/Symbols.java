package org.rankline.trace.formats.recording.symbols;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.rankline.core.Failures;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.container.RecordingWriter;

/** The functions and lines at the addresses of a recording, or why a binary has none. */
public final class Symbols {
  public static final Symbols NONE = new Symbols(Map.of());

  private static final int MOST_NAMED = 3;

  private final Map<Binary, Resolved> binaries;

  private Symbols(Map<Binary, Resolved> binaries) {
    this.binaries = binaries;
  }

  /** Those that are stored among these files. */
  public static Symbols among(List<RecordingFile> files, Consumer<String> warn) {
    for (RecordingFile file : files) {
      if (file.name().equals(RecordingFile.SYMBOLS)) {
        try (FileBytes bytes = file.open()) {
          return new Symbols(SymbolsFile.read(bytes));
        } catch (IOException e) {
          warn.accept(
              "%s is left out: %s; functions are named only where their programs are on this machine"
                  .formatted(file.name(), Failures.describe(e)));
        }
      }
    }
    return NONE;
  }

  public boolean isEmpty() {
    return binaries.isEmpty();
  }

  /** Stores them in a recording, if there are any. */
  public void addTo(RecordingWriter zip) throws IOException {
    if (!isEmpty()) {
      zip.add(RecordingFile.of(RecordingFile.SYMBOLS, SymbolsFile.write(binaries)));
    }
  }

  /**
   * Asks the machine that has the binaries. What it cannot tell gets a {@linkplain #warnings
   * warning}.
   *
   * @throws IOException if the machine cannot be reached
   */
  public static Symbols resolve(Addresses addresses, Machine machine) throws IOException {
    Map<Binary, Set<Long>> asked = new LinkedHashMap<>();
    addresses
        .byBinary()
        .forEach(
            (binary, inIt) -> {
              if (!inIt.isEmpty() && isAsked(binary)) {
                asked.put(binary, inIt);
              }
            });
    return asked.isEmpty() ? NONE : new Symbols(Binutils.resolve(asked, machine));
  }

  private static boolean isAsked(Binary binary) {
    return binary.path().startsWith("/")
        && binary.path().indexOf('\0') < 0
        && Role.of(binary) != Role.RECORDER;
  }

  Map<Binary, Resolved> binaries() {
    return binaries;
  }

  /** Which of the program's own files have no names, and why. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (Resolved.Outcome outcome : Resolved.Outcome.values()) {
      List<Binary> alike = own(outcome);
      if (outcome != Resolved.Outcome.RESOLVED && !alike.isEmpty()) {
        warnings.add(reason(outcome, alike));
      }
    }
    return warnings;
  }

  private List<Binary> own(Resolved.Outcome outcome) {
    return binaries.keySet().stream()
        .filter(binary -> Role.of(binary) == Role.PROGRAM && of(binary).outcome() == outcome)
        .sorted(Comparator.comparing(Binary::isLibrary).thenComparing(Binary::path))
        .toList();
  }

  private Resolved of(Binary binary) {
    return binaries.getOrDefault(binary, Resolved.not(Resolved.Outcome.MISSING));
  }

  /** How to get lines, if an executable has none. Libraries are as a rule someone else's. */
  public Optional<String> hint() {
    List<Binary> own = own(Resolved.Outcome.RESOLVED);
    if (own.stream().anyMatch(binary -> binary.isLibrary() && hasLines(binary))) {
      return Optional.empty();
    }
    return own.stream()
        .filter(binary -> !binary.isLibrary() && !hasLines(binary))
        .findFirst()
        .map(
            binary ->
                binary.name()
                    + " has no line numbers. To see lines of source, build it with -g, which does not slow it down, and do not strip it.");
  }

  private boolean hasLines(Binary binary) {
    return of(binary).symbols().values().stream()
        .flatMap(List::stream)
        .anyMatch(symbol -> symbol.source().line() > 0);
  }

  private static String reason(Resolved.Outcome outcome, List<Binary> binaries) {
    boolean one = binaries.size() == 1;
    String cause =
        switch (outcome) {
          case MISSING -> (one ? "it was" : "they were") + " not found when names were looked up";
          case CHANGED -> (one ? "it was" : "they were") + " rebuilt or replaced after the start";
          case NO_TOOLS -> "that needs binutils (addr2line, nm and readelf) where the program is";
          default -> "addr2line could not be run there";
        };
    return "The functions in %s%s have no names: %s."
        .formatted(
            String.join(", ", binaries.stream().limit(MOST_NAMED).map(Binary::path).toList()),
            binaries.size() > MOST_NAMED ? " and " + (binaries.size() - MOST_NAMED) + " more" : "",
            cause);
  }
}
