package org.rankline.trace.analysis.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.compare.Change.Kind;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/** Two traces side by side. Their figures are sums over ranks, or means if the ranks differ. */
public record Comparison(Summary before, Summary after) {
  private static final Comparator<Change> LARGEST_FIRST =
      Comparator.comparingDouble(Comparison::size).reversed();

  /** The changes under one heading. */
  public record Section(String title, List<Change> changes) {}

  public Comparison swapped() {
    return new Comparison(after, before);
  }

  /** Whether the figures are means per rank, since the traces have different numbers of ranks. */
  boolean isPerRank() {
    return before.ranks() != after.ranks();
  }

  /** What became of the run's length, in a sentence. */
  public String verdict() {
    if (before.stopped() || after.stopped()) {
      return "A recording stopped early, so only the totals of the calls can be compared.";
    }
    long was = before.efficiency().span().length();
    long is = after.efficiency().span().length();
    if (was == is) {
      return "Both runs take " + Times.duration(is) + ".";
    }
    String lengths =
        "The run takes %s instead of %s".formatted(Times.duration(is), Times.duration(was));
    if (was == 0 || is == 0) {
      return lengths + ".";
    }
    if (is >= 2.0 * was || was >= 2.0 * is) {
      double factor = (double) Math.max(was, is) / Math.min(was, is);
      return String.format(
          Locale.ROOT, "%s: %,.1f times as %s.", lengths, factor, is > was ? "long" : "fast");
    }
    return "%s: %s %s."
        .formatted(
            lengths,
            Phrases.percent(Math.abs(is - was) / (double) was),
            is > was ? "longer" : "shorter");
  }

  /** What to know before trusting the figures. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (isPerRank()) {
      notes.add(
          "The traces have %d and %d ranks, so times and counts are means per rank."
              .formatted(before.ranks(), after.ranks()));
    }
    if (!before.format().equals(after.format())) {
      notes.add(
          "The formats differ (%s and %s): a category that only one has may not have been recorded in the other."
              .formatted(before.format(), after.format()));
    }
    if (before.work().isPresent() != after.work().isPresent()) {
      notes.add("Only one trace has samples, so functions are not compared.");
    }
    if (before.sites().isPresent() != after.sites().isPresent()) {
      notes.add("Only one trace has call sites, so those are not compared.");
    }
    for (String note : before.notes()) {
      notes.add((after.notes().contains(note) ? "Both: " : "Before: ") + note);
    }
    after.notes().stream()
        .filter(note -> !before.notes().contains(note))
        .forEach(note -> notes.add("After: " + note));
    return notes;
  }

  /**
   * The run as a whole, then functions and call sites if both traces have them, waits and
   * categories, each with the largest change first.
   */
  public List<Section> sections() {
    String how = isPerRank() ? ", mean per rank" : ", all ranks";
    List<Section> sections = new ArrayList<>(List.of(new Section("Run", run())));
    if (before.work().isPresent() && after.work().isPresent()) {
      sections.add(new Section("Functions" + how, code(Kind.FUNCTION, Summary::work)));
    }
    if (before.sites().isPresent() && after.sites().isPresent()) {
      sections.add(new Section("Waits by call site" + how, code(Kind.SITE, Summary::sites)));
    }
    sections.add(new Section("Waits" + how, waits()));
    sections.add(new Section("Exclusive time" + how, categories()));
    return sections;
  }

  /** Every change, for JSON and CSV. */
  public ResultTable table() {
    List<String> columns = new ArrayList<>(Change.COLUMNS);
    columns.addAll(List.of("perRank", "file", "line", "margin"));
    return ResultTable.of(
        columns,
        () -> sections().stream().flatMap(section -> section.changes().stream()).map(this::row));
  }

  private Object[] row(Change change) {
    SourceLine source = change.place().map(CodePlace::source).orElse(SourceLine.NONE);
    Object[] more = {
      isPerRank() && change.kind() != Kind.RUN && change.kind() != Kind.EFFICIENCY,
      source.file().isEmpty() ? null : source.file(),
      source.line() == 0 ? null : source.line(),
      change.margin().isEmpty() ? null : Times.seconds(Math.round(change.margin().getAsDouble()))
    };
    return Stream.concat(Arrays.stream(change.cells()), Arrays.stream(more)).toArray();
  }

  private List<Change> code(Kind kind, Function<Summary, Optional<List<LineFigure>>> lines) {
    List<LineFigure> earlier = lines.apply(before).orElseThrow();
    List<LineFigure> later = lines.apply(after).orElseThrow();
    Set<String> withoutFiles = LineFigure.withoutFiles(earlier, later);
    Map<LineFigure.Key, Figure> was = LineFigure.byFunction(earlier, withoutFiles);
    Map<LineFigure.Key, Figure> is = LineFigure.byFunction(later, withoutFiles);
    return Stream.concat(was.keySet().stream(), is.keySet().stream())
        .distinct()
        .map(
            key -> {
              CodePlace place = is.getOrDefault(key, was.get(key)).place();
              String title = key.call().isEmpty() ? place.toString() : key.call() + " in " + place;
              return summed(
                  kind,
                  key.name(),
                  title,
                  side -> (side == before ? was : is).getOrDefault(key, Figure.ZERO));
            })
        .sorted(LARGEST_FIRST.thenComparing(Change::title))
        .toList();
  }

  private List<Change> run() {
    String each = isPerRank() ? " per rank" : "";
    return List.of(
        change(Kind.RUN, "length", "Length", side -> Figure.of(side.efficiency().span().length())),
        change(Kind.RUN, "useful", "Useful time per rank", side -> useful(side.efficiency())),
        efficiency("parallel", "Parallel efficiency", Efficiency::parallel),
        efficiency("loadBalance", "Load balance", Efficiency::loadBalance),
        efficiency("communication", "Communication efficiency", Efficiency::communication),
        summed(Kind.TRAFFIC, "messages", "Messages" + each, side -> Figure.of(side.messages())),
        summed(Kind.TRAFFIC, "bytes", "Bytes" + each, side -> Figure.of(side.bytes())));
  }

  private static Figure useful(Efficiency efficiency) {
    return efficiency.hasMpi()
        ? figure(efficiency.ranks().stream().mapToDouble(Efficiency.Rank::useful).average())
        : null;
  }

  private Change efficiency(String name, String title, Function<Efficiency, OptionalDouble> which) {
    return change(Kind.EFFICIENCY, name, title, side -> figure(which.apply(side.efficiency())));
  }

  private static Figure figure(OptionalDouble value) {
    return value.isPresent() ? Figure.of(value.getAsDouble()) : null;
  }

  private List<Change> waits() {
    return Arrays.stream(WaitPattern.values()).flatMap(this::waits).sorted(LARGEST_FIRST).toList();
  }

  /** One row, or two if a trace has both exact waits and bounds of the pattern. */
  private Stream<Change> waits(WaitPattern pattern) {
    Function<Summary, Figure> exact = side -> side.waits().get(pattern);
    Function<Summary, Figure> bounds = side -> side.bounds().get(pattern);
    boolean mixed =
        Stream.of(before, after)
            .anyMatch(side -> bounds.apply(side) != null && isAny(exact.apply(side)));
    if (mixed) {
      return Stream.of(
          summed(Kind.WAIT, pattern.word(), pattern.title(), exact),
          summed(
              Kind.WAIT,
              pattern.word() + "-bounds",
              pattern.title() + ", bounds",
              side ->
                  exact.apply(side) == null
                      ? null
                      : side.bounds().getOrDefault(pattern, Figure.ZERO)));
    }
    Change change =
        summed(
            Kind.WAIT,
            pattern.word(),
            pattern.title(),
            side -> side.bounds().getOrDefault(pattern, exact.apply(side)));
    // The classic patterns always have their rows, and the many rarer ones where they occur.
    boolean classic = pattern.compareTo(WaitPattern.EARLY_REDUCE) <= 0;
    return classic || isAny(change.before()) || isAny(change.after())
        ? Stream.of(change)
        : Stream.empty();
  }

  private static boolean isAny(Figure figure) {
    return figure != null && figure.count() > 0;
  }

  private List<Change> categories() {
    return Stream.of(before, after)
        .flatMap(side -> side.categories().keySet().stream())
        .distinct()
        .sorted()
        .map(
            name ->
                summed(
                    Kind.CATEGORY,
                    name,
                    name,
                    side -> side.categories().getOrDefault(name, Figure.ZERO)))
        .sorted(LARGEST_FIRST)
        .toList();
  }

  private Change summed(Kind kind, String name, String title, Function<Summary, Figure> sum) {
    return change(
        kind,
        name,
        title,
        side -> {
          Figure figure = sum.apply(side);
          return figure != null && isPerRank() ? figure.over(Math.max(1, side.ranks())) : figure;
        });
  }

  private Change change(Kind kind, String name, String title, Function<Summary, Figure> figure) {
    Function<Summary, Figure> known =
        side -> side.stopped() && kind != Kind.CATEGORY ? null : figure.apply(side);
    return new Change(kind, name, title, known.apply(before), known.apply(after));
  }

  /** An unknown change comes after every known one, but before no change at all. */
  private static double size(Change change) {
    return Math.abs(change.difference().orElse(Double.MIN_VALUE));
  }
}
