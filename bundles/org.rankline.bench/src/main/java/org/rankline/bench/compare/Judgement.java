package org.rankline.bench.compare;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.bench.Result;
import org.rankline.bench.RunInfo;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.compare.Comparison.Verdict;

/**
 * Whether a run is as good as its baseline: the answer of both {@code compare} and the Results
 * view.
 *
 * @param failures why the run fails
 * @param doubts why it could not pass even without them
 */
public record Judgement(
    Pairing pairing,
    List<Comparison> comparisons,
    List<String> failures,
    List<String> doubts,
    double tolerance) {

  /** The three answers. */
  public enum Outcome {
    PASS("Pass"),
    FAIL("Fail"),
    INCONCLUSIVE("Inconclusive");

    private final String word;

    Outcome(String word) {
      this.word = word;
    }

    /** Its name for the user. */
    public String word() {
      return word;
    }
  }

  /** Judges all tables of a run, with a tolerance in percent. */
  public static Judgement of(SeriesFile base, SeriesFile run, double tolerance) {
    List<String> failures = new ArrayList<>();
    List<String> doubts = new ArrayList<>();
    Pairing pairing = Pairing.of(firstTables(base, doubts), firstTables(run, doubts));
    List<Comparison> comparisons =
        pairing.pairs().stream().map(p -> Comparison.of(p.base(), p.other(), tolerance)).toList();
    first(run.failedChecks(), "The new run's data arrived wrong: ", failures);
    sizes(comparisons, Verdict.SLOWER, "slower", failures);
    first(base.failedChecks(), "The baseline's data arrived wrong: ", doubts);
    first(run.gaps(), "The new run is not complete: ", doubts);
    first(base.gaps(), "The baseline is not complete: ", doubts);
    for (Series table : pairing.onlyBase()) {
      doubts.add("The new run lacks " + table.title() + nearest(table, pairing.onlyOther()) + ".");
    }
    sizes(comparisons, Verdict.MISSING, "missing from the new run", doubts);
    sizes(comparisons, Verdict.UNCLEAR, "too noisy to tell; repeat with more cases", doubts);
    if (hosts(base) > 1 && hosts(run) == 1) {
      doubts.add("The baseline ran on " + hosts(base) + " hosts and the new run within one.");
    }
    if (doubts.isEmpty()
        && comparisons.stream().allMatch(c -> c.count(Verdict.NEW) == c.lines().size())) {
      doubts.add("The baseline has no figure to compare with.");
    }
    return new Judgement(
        pairing,
        comparisons,
        List.copyOf(failures),
        doubts.stream().distinct().toList(),
        tolerance);
  }

  /** A slower size fails a run, however much of it is in doubt. */
  public Outcome outcome() {
    if (!failures.isEmpty()) {
      return Outcome.FAIL;
    }
    return doubts.isEmpty() ? Outcome.PASS : Outcome.INCONCLUSIVE;
  }

  /** The failures, then the doubts, each as a sentence. */
  public List<String> reasons() {
    List<String> reasons = new ArrayList<>(failures);
    reasons.addAll(doubts);
    return reasons;
  }

  /** How many sizes have each verdict, in one line. */
  public String tally() {
    long unclear = count(comparisons, Verdict.UNCLEAR);
    return "%s slower, %s faster, %s the same, %s%s not compared (tolerance %s%%)"
        .formatted(
            count(comparisons, Verdict.SLOWER),
            count(comparisons, Verdict.FASTER),
            count(comparisons, Verdict.SAME),
            unclear == 0 ? "" : unclear + " unclear, ",
            count(comparisons, Verdict.MISSING) + count(comparisons, Verdict.NEW),
            BigDecimal.valueOf(tolerance).stripTrailingZeros().toPlainString());
  }

  /** The table of the baseline that this very table of the run was compared with. */
  public Optional<Series> baselineOf(Series table) {
    return pairing.pairs().stream()
        .filter(pair -> pair.other() == table)
        .map(Pairing.Pair::base)
        .findFirst();
  }

  private static List<Series> firstTables(SeriesFile file, List<String> doubts) {
    List<Series> tables = file.measured();
    if (tables.size() > Pairing.MAX_TABLES) {
      doubts.add("Only the first " + Pairing.MAX_TABLES + " tables of a file are compared.");
    }
    return tables.subList(0, Math.min(tables.size(), Pairing.MAX_TABLES));
  }

  private static long count(List<Comparison> comparisons, Verdict verdict) {
    return comparisons.stream().mapToLong(comparison -> comparison.count(verdict)).sum();
  }

  private static void sizes(
      List<Comparison> comparisons, Verdict verdict, String words, List<String> reasons) {
    long sizes = count(comparisons, verdict);
    if (sizes > 0) {
      reasons.add(sizes + (sizes == 1 ? " size is " : " sizes are ") + words + ".");
    }
  }

  private static void first(List<String> causes, String lead, List<String> reasons) {
    if (!causes.isEmpty()) {
      String more = causes.size() == 1 ? "" : " (and " + (causes.size() - 1) + " more)";
      reasons.add(lead + causes.get(0).replaceFirst("\\.$", "") + more + ".");
    }
  }

  /** Why the table that a user would take for its partner is none. */
  private static String nearest(Series table, List<Series> unpaired) {
    if (unpaired.stream().anyMatch(other -> table.measure().matches(other.measure()))) {
      return ": the files do not say which of several tables belong together";
    }
    for (Series other : unpaired) {
      Optional<String> difference = table.measure().difference(other.measure());
      if (difference.isPresent()) {
        return ": its %s is not the same measure, with %s"
            .formatted(other.title(), difference.get());
      }
    }
    return unpaired.size() == 1
        ? ": it and " + unpaired.get(0).title() + " are different patterns"
        : "";
  }

  private static long hosts(SeriesFile file) {
    return file.result().flatMap(Result::run).map(RunInfo::hosts).orElse(List.of()).stream()
        .distinct()
        .count();
  }
}
