package org.rankline.bench.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.rankline.bench.scan.Scan.Link;

/**
 * Whether a scan shows a healthy network. Noise can turn a fail into inconclusive, never into a
 * pass.
 *
 * @param reasons sentences; none for a pass
 */
public record ScanVerdict(Outcome outcome, List<String> reasons) {
  /** Two hosts have one link, and nothing to compare it with. */
  private static final int FEWEST_HOSTS = 3;

  /** The share of a host's timings that may be past the limit while its links' medians are not. */
  private static final double DISTURBED_SHARE = 0.25;

  /** The three outcomes. */
  public enum Outcome {
    PASS,
    FAIL,
    INCONCLUSIVE;

    /** The word that is printed. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Judges a scan by its outliers, and by whether it could have shown any. */
  public static ScanVerdict of(Scan scan, Outliers outliers) {
    if (scan.damagedData()) {
      return new ScanVerdict(Outcome.FAIL, List.of("A message arrived damaged."));
    }
    if (scan.isWithinOneHost()) {
      return new ScanVerdict(
          Outcome.INCONCLUSIVE, List.of("All ranks ran on one host, so no network was measured."));
    }
    if (!outliers.isEmpty()) {
      List<String> slow = new ArrayList<>();
      if (!outliers.nodes().isEmpty()) {
        slow.add(count(outliers.nodes().size(), "node is", "nodes are") + " slow.");
      }
      if (!outliers.links().isEmpty()) {
        slow.add(count(outliers.links().size(), "link is", "links are") + " slow.");
      }
      return new ScanVerdict(Outcome.FAIL, List.copyOf(slow));
    }
    List<String> doubts = doubts(scan, outliers);
    return new ScanVerdict(doubts.isEmpty() ? Outcome.PASS : Outcome.INCONCLUSIVE, doubts);
  }

  private static List<String> doubts(Scan scan, Outliers outliers) {
    List<String> doubts = new ArrayList<>();
    if (scan.hosts().size() < FEWEST_HOSTS) {
      doubts.add("One link has nothing to be compared with; scan three hosts or more.");
    }
    if (!scan.isComplete()) {
      doubts.add(
          "The scan is not complete: it has %s of %s links."
              .formatted(scan.links().size(), scan.pairs()));
    }
    if (!outliers.doubtful().isEmpty()) {
      doubts.add(
          count(outliers.doubtful().size(), "link is", "links are")
              + " past the limit, which noise may explain; scan again on idle nodes, or with more"
              + " iterations.");
      return List.copyOf(doubts);
    }
    double early = outliers.typical() * (outliers.typical() / outliers.limit());
    long fast = scan.links().stream().filter(link -> link.time() < early).count();
    if (fast > 0) {
      doubts.add(
          count(fast, "link is", "links are")
              + " faster than the typical one by more than the tolerance, so the others may all be"
              + " slow.");
    }
    List<String> unsteady = unsteadyHosts(scan, outliers.limit());
    if (!unsteady.isEmpty()) {
      doubts.add(
          "Over a quarter of the timings of "
              + unsteady.get(0)
              + (unsteady.size() > 1
                  ? " and " + count(unsteady.size() - 1, "other host", "other hosts")
                  : "")
              + " are past the limit.");
    }
    return List.copyOf(doubts);
  }

  /** A median hides a link that stalls in two cases of five. */
  private static List<String> unsteadyHosts(Scan scan, double limit) {
    List<List<Link>> byHost = scan.linksByHost();
    List<String> unsteady = new ArrayList<>();
    for (int host = 0; host < byHost.size(); host++) {
      long timings = 0;
      long late = 0;
      for (Link link : byHost.get(host)) {
        timings += link.seconds().length;
        late += Arrays.stream(link.seconds()).filter(time -> time > limit).count();
      }
      if (late > DISTURBED_SHARE * timings) {
        unsteady.add(scan.hosts().get(host));
      }
    }
    return unsteady;
  }

  private static String count(long number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }
}
