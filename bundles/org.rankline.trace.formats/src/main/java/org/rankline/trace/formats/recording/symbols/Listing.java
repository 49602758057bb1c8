package org.rankline.trace.formats.recording.symbols;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.trace.SourceLine;

/** What {@code resolve.sh} has printed about one binary. */
final class Listing {
  private static final String HEX = "(\\p{XDigit}{1,16})";
  private static final Pattern ENTRY = Pattern.compile("#entry " + HEX);
  private static final Pattern FUNCTION = Pattern.compile(HEX + " 1 " + HEX + " (.) (.+)");
  private static final Pattern RANGE = Pattern.compile(HEX + " 2 (\\+?)" + HEX);
  private static final Pattern FIRST_FILE = Pattern.compile(HEX + " 3 " + HEX + " (.+)");
  private static final Pattern ADDRESS = Pattern.compile("0x" + HEX);
  private static final Pattern LINE =
      Pattern.compile("(.+?):([1-9]\\d{0,8})(:\\d+)?( \\(discriminator \\d+\\))?");
  private static final String UNKNOWN = "??";

  /** Of several names for one function, the one that a programmer would have written. */
  private static final Comparator<Extent> PLAINEST =
      Comparator.comparing((Extent extent) -> extent.name().startsWith("_"))
          .thenComparing(extent -> !extent.exported())
          .thenComparing(extent -> extent.name().replaceFirst("@.*", "").length());

  private record Extent(long end, String name, boolean exported) {}

  private final Binary binary;
  private final NavigableMap<Long, List<Extent>> functions = new TreeMap<>();
  private final NavigableMap<Long, Long> ranges = new TreeMap<>();
  private final NavigableMap<Long, Extent> firstFiles = new TreeMap<>();

  /** As addr2line gives them: the innermost first, and with the compiler's names. */
  private final Map<Long, List<Symbol>> lines = new HashMap<>();

  private final Map<String, String> names = new HashMap<>();
  private final Map<String, String> files = new HashMap<>();
  private Resolved.Outcome outcome = Resolved.Outcome.FAILED;
  private long entry = -1;

  Listing(Binary binary, String printed) {
    this.binary = binary;
    List<Symbol> frames = new ArrayList<>();
    boolean inLines = false;
    for (Iterator<String> rest = printed.lines().iterator(); rest.hasNext(); ) {
      String line = rest.next();
      Matcher address = ADDRESS.matcher(line);
      if (line.startsWith("#")) {
        inLines = line.equals("#lines");
        mark(line);
      } else if (!inLines) {
        extent(line);
      } else if (address.matches()) {
        frames = new ArrayList<>(1);
        lines.put(hex(address, 1), frames);
      } else if (rest.hasNext()) {
        // eu-addr2line adds where it was inlined.
        frames.add(new Symbol(line.split(" inlined at ", 2)[0], source(rest.next())));
      }
    }
  }

  private void mark(String line) {
    Matcher start = ENTRY.matcher(line);
    entry = start.matches() ? hex(start, 1) : entry;
    outcome =
        switch (line) {
          case "#resolved" -> Resolved.Outcome.RESOLVED;
          case "#missing" -> Resolved.Outcome.MISSING;
          case "#changed" -> Resolved.Outcome.CHANGED;
          case "#no-tools" -> Resolved.Outcome.NO_TOOLS;
          default -> outcome;
        };
  }

  private void extent(String line) {
    Matcher function = FUNCTION.matcher(line);
    Matcher range = RANGE.matcher(line);
    Matcher file = FIRST_FILE.matcher(line);
    if (file.matches()) {
      firstFiles.put(hex(file, 1), new Extent(hex(file, 2), normalized(file.group(3)), false));
    } else if (function.matches()) {
      long start = hex(function, 1);
      functions
          .computeIfAbsent(start, s -> new ArrayList<>(1))
          .add(
              new Extent(
                  start + hex(function, 2), function.group(4), !function.group(3).equals("t")));
    } else if (range.matches()) {
      long start = hex(range, 1);
      ranges.put(start, hex(range, 3) + (range.group(2).isEmpty() ? 0 : start));
    }
  }

  private static long hex(Matcher matcher, int group) {
    return Long.parseUnsignedLong(matcher.group(group), 16);
  }

  private SourceLine source(String text) {
    Matcher line = LINE.matcher(text);
    if (!line.matches() || line.group(1).equals(UNKNOWN)) {
      return SourceLine.NONE;
    }
    return new SourceLine(
        files.computeIfAbsent(line.group(1), Listing::normalized), Integer.parseInt(line.group(2)));
  }

  /** The path is the target's, so this machine's rules for paths do not apply. */
  private static String normalized(String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/")) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.addLast(part);
      }
    }
    return (path.startsWith("/") ? "/" : "") + String.join("/", parts);
  }

  Resolved resolve(Set<Long> addresses) {
    if (outcome != Resolved.Outcome.RESOLVED) {
      return Resolved.not(outcome);
    }
    Map<Long, List<Symbol>> symbols = new HashMap<>();
    addresses.forEach(address -> symbols.put(address, at(address)));
    return new Resolved(outcome, symbols);
  }

  /**
   * Where there is no debugging information, addr2line names the nearest symbol before the address,
   * however far that is. So its names count only if it also knows a line.
   */
  private List<Symbol> at(long address) {
    List<Symbol> frames = lines.getOrDefault(address, List.of());
    if (frames.stream().allMatch(frame -> frame.source().line() == 0)) {
      return List.of(new Symbol(distinct(holder(address, "", ""), address), SourceLine.NONE));
    }
    List<Symbol> symbols = new ArrayList<>(frames.size());
    for (int i = frames.size() - 1; i >= 0; i--) {
      SourceLine source =
          i == 0 ? corrected(frames.get(i).source(), address) : frames.get(i).source();
      String name = frames.get(i).function();
      String function = name.isBlank() || name.equals(UNKNOWN) ? "" : readable(name, source.file());
      if (symbols.isEmpty() || function.isEmpty()) {
        function = holder(address, function, source.file());
      }
      if (function.equals(FunctionNames.OUTLINED)) {
        // Clang inlines one such function into another.
        symbols.clear();
      }
      symbols.add(new Symbol(distinct(function, address), source));
    }
    return symbols;
  }

  private SourceLine corrected(SourceLine source, long address) {
    Map.Entry<Long, Extent> file = firstFiles.floorEntry(address);
    return file != null && address < file.getValue().end() && source.line() > 0
        ? new SourceLine(file.getValue().name(), source.line())
        : source;
  }

  /**
   * The function whose extent holds the address, or else the module and where its code begins. A
   * symbol also has the class of a local function, which debugging information leaves out.
   *
   * @param said what addr2line calls it, or empty
   */
  private String holder(long address, String said, String file) {
    List<String> aliases =
        Optional.ofNullable(functions.floorEntry(address)).stream()
            .flatMap(nearest -> nearest.getValue().stream())
            .filter(extent -> address < extent.end())
            .sorted(PLAINEST)
            .map(extent -> readable(extent.name(), file))
            .toList();
    if (!aliases.isEmpty()) {
      return aliases.contains(said) && !said.startsWith("_") ? said : aliases.get(0);
    } else if (!said.isEmpty()) {
      return said;
    }
    return start(address) == entry ? "_start" : FunctionNames.unknown(binary, start(address));
  }

  private long start(long address) {
    Map.Entry<Long, Long> range = ranges.floorEntry(address);
    return range != null && address < range.getValue() ? range.getKey() : address;
  }

  private String distinct(String function, long address) {
    return function.equals(FunctionNames.OUTLINED)
        ? function + " " + FunctionNames.unknown(binary, start(address))
        : function;
  }

  private String readable(String name, String file) {
    return names.computeIfAbsent(name, n -> FunctionNames.readable(n, file));
  }
}
