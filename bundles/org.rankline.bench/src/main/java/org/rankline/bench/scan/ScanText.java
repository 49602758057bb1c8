package org.rankline.bench.scan;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rankline.bench.scan.Scan.Link;
import org.rankline.core.Csv;

/** A scan in words, and as a table of its links. */
public final class ScanText {
  /** The most links of a kind that are named one by one. */
  public static final int LISTED_LINKS = 100;

  private static final MathContext SHORT = new MathContext(4);
  private static final MathContext LONG = new MathContext(9);

  private ScanText() {}

  /** What was measured, a line for each outlier, and the verdict. */
  public static String of(Scan scan, Outliers outliers) {
    List<String> lines = new ArrayList<>(summary(scan, outliers));
    lines.add("");
    lines.addAll(findings(scan, outliers));
    lines.add(verdict(ScanVerdict.of(scan, outliers)));
    return String.join("\n", lines) + "\n";
  }

  /** The extent of the scan, its typical link and its limit. */
  public static List<String> summary(Scan scan, Outliers outliers) {
    return List.of(
        String.format(
            Locale.ROOT,
            "Pair scan: %d %s, %d of %d links, messages of %d bytes",
            scan.hosts().size(),
            scan.isWithinOneHost() ? "ranks of one host" : "hosts",
            scan.links().size(),
            scan.pairs(),
            scan.bytes()),
        "Typical link: " + speed(scan, outliers.typical()),
        "Slow beyond: " + speed(scan, outliers.limit()));
  }

  /** A line for each slow node, and for the slowest of the slow and of the doubtful links. */
  public static List<String> findings(Scan scan, Outliers outliers) {
    List<String> lines = new ArrayList<>();
    for (Outliers.Node node : outliers.nodes()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "slow node %s: %d of %d links, %s",
              scan.hosts().get(node.host()),
              node.slow(),
              node.measured(),
              figures(scan, outliers, node.time())));
    }
    lines.addAll(links("slow", outliers.links(), scan, outliers));
    lines.addAll(links("doubtful", outliers.doubtful(), scan, outliers));
    return lines.stream().map(ScanText::printable).toList();
  }

  private static List<String> links(String kind, List<Link> links, Scan scan, Outliers outliers) {
    List<String> lines = new ArrayList<>();
    for (Link link : links.subList(0, Math.min(links.size(), LISTED_LINKS))) {
      lines.add(kind + " link " + scan.name(link) + ": " + figures(scan, outliers, link.time()));
    }
    if (links.size() > LISTED_LINKS) {
      lines.add("and " + (links.size() - LISTED_LINKS) + " more; the CSV has every link");
    }
    return lines;
  }

  /** The outcome and its reasons, in one line. */
  public static String verdict(ScanVerdict verdict) {
    String reasons =
        verdict.reasons().isEmpty()
            ? "No link or node stands out."
            : String.join(" ", verdict.reasons());
    return printable("Verdict: " + verdict.outcome().id() + ". " + reasons);
  }

  /** A host's name must not break a line or steer the terminal. */
  private static String printable(String line) {
    return line.replaceAll("\\p{Cc}", "?");
  }

  /** Rate and time, and the share of the typical speed. */
  public static String figures(Scan scan, Outliers outliers, double seconds) {
    return speed(scan, seconds)
        + String.format(Locale.ROOT, ", %.0f%% of typical", 100 * outliers.typical() / seconds);
  }

  private static String speed(Scan scan, double seconds) {
    return digits(scan.rate(seconds)) + " MB/s (round trip " + digits(seconds * 1e6) + " us)";
  }

  private static String digits(double value) {
    BigDecimal number = rounded(value, SHORT);
    return number == null ? Double.toString(value) : number.toPlainString();
  }

  private static BigDecimal rounded(double value, MathContext digits) {
    return Double.isFinite(value) ? new BigDecimal(value, digits).stripTrailingZeros() : null;
  }

  /** Writes a header and a line for each link. */
  public static void writeCsv(Scan scan, Outliers outliers, Appendable out) throws IOException {
    Csv csv = new Csv(out, "host_a", "host_b", "bytes", "time_median_us", "rate_mb_s", "slow");
    for (Link link : scan.links()) {
      csv.row(
          scan.hosts().get(link.a()),
          scan.hosts().get(link.b()),
          scan.bytes(),
          rounded(link.time() * 1e6, LONG),
          rounded(scan.rate(link.time()), LONG),
          outliers.isSlow(link) ? "yes" : outliers.isDoubtful(link) ? "doubtful" : "no");
    }
  }
}
