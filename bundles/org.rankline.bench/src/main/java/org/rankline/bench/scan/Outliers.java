package org.rankline.bench.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.rankline.bench.scan.Scan.Link;

/**
 * The links and nodes of a scan that are slower than its fastest level of links. docs/pair-scan.md
 * gives the rule. Times are those of a round trip, in seconds.
 *
 * @param typical the time of a healthy link
 * @param limit the longest time that the tolerance allows, whatever the noise
 * @param noiseLimit the time above which noise cannot explain a link; at least {@code limit}
 * @param nodes slowest first
 * @param links the slow links that no slow node explains, slowest first
 * @param doubtful the other links past the limit, which noise may explain, slowest first
 */
public record Outliers(
    double typical,
    double limit,
    double noiseLimit,
    List<Node> nodes,
    List<Link> links,
    List<Link> doubtful) {
  /** The loss of rate, in percent, that is never an outlier unless the user says otherwise. */
  public static final double DEFAULT_TOLERANCE = 25;

  /** Among the 32,640 links of 256 hosts, normal noise passes this in one scan of a hundred. */
  private static final double DEVIATIONS = 5;

  /** Turns a median absolute deviation into the standard deviation of normal noise. */
  private static final double MAD_TO_DEVIATION = 1.4826;

  /** The times of one level of links lie within this factor. */
  private static final double LEVEL_WIDTH = 4.0 / 3;

  /** A level has a link for every so many hosts, so that a few lucky links do not make one. */
  private static final int HOSTS_PER_LEVEL_LINK = 4;

  /** A host with {@code slow} of its {@code measured} links slow, and their median time. */
  public record Node(int host, int slow, int measured, double time) {}

  /** Judges a scan that has links. The tolerance is from 0 to below 100. */
  public static Outliers of(Scan scan, double tolerancePercent) {
    double[] level = fastestLevel(scan);
    double typical = Medians.lower(level);
    double jitter = Medians.lower(scan.links().stream().mapToDouble(Outliers::jitter).toArray());
    double noise = MAD_TO_DEVIATION * Math.max(Medians.lower(distances(level, typical)), jitter);
    double limit = typical * 100 / (100 - tolerancePercent);
    double noiseLimit = Math.max(limit, typical * Math.exp(DEVIATIONS * noise));
    Outliers rule = new Outliers(typical, limit, noiseLimit, List.of(), List.of(), List.of());

    List<Node> nodes = rule.slowNodes(scan);
    boolean[] named = new boolean[scan.hosts().size()];
    nodes.forEach(node -> named[node.host()] = true);
    List<Link> late =
        scan.links().stream()
            .filter(link -> !named[link.a()] && !named[link.b()] && link.time() > limit)
            .sorted(Comparator.comparingDouble(Link::time).reversed())
            .toList();
    return new Outliers(
        typical,
        limit,
        noiseLimit,
        nodes,
        late.stream().filter(rule::isSlow).toList(),
        late.stream().filter(rule::isDoubtful).toList());
  }

  /** Whether a link is past what noise explains, and even its best case at least halfway there. */
  public boolean isSlow(Link link) {
    return link.time() > noiseLimit
        && Medians.least(link.seconds()) > Math.sqrt(typical * noiseLimit);
  }

  /** Whether a link is past the limit, but perhaps only by noise or a passing disturbance. */
  public boolean isDoubtful(Link link) {
    return link.time() > limit && !isSlow(link);
  }

  /** Whether no link or node is slow. Some may be doubtful. */
  public boolean isEmpty() {
    return nodes.isEmpty() && links.isEmpty();
  }

  /** Not the middle of all links: a fault between switches slows half of them, or nearly all. */
  private static double[] fastestLevel(Scan scan) {
    double[] times = scan.links().stream().mapToDouble(Link::time).sorted().toArray();
    int fewest = Math.min(scan.hosts().size(), times.length) / HOSTS_PER_LEVEL_LINK;
    double end = times[Math.max(0, fewest - 1)] * LEVEL_WIDTH;
    return Arrays.stream(times).takeWhile(time -> time <= end).toArray();
  }

  private List<Node> slowNodes(Scan scan) {
    List<List<Link>> byHost = scan.linksByHost();
    List<Node> nodes = new ArrayList<>();
    for (int host = 0; host < byHost.size(); host++) {
      List<Link> own = byHost.get(host);
      double[] slow = own.stream().filter(this::isSlow).mapToDouble(Link::time).toArray();
      if (slow.length >= 2 && 2 * slow.length > own.size()) {
        nodes.add(new Node(host, slow.length, own.size(), Medians.of(slow)));
      }
    }
    if (2 * nodes.size() > byHost.size()) {
      // Where most links are slow, so are most of a healthy host's. Its good ones clear it.
      nodes.removeIf(node -> byHost.get(node.host()).stream().anyMatch(l -> l.time() <= limit));
    }
    nodes.sort(Comparator.comparingDouble(Node::time).reversed());
    return List.copyOf(nodes);
  }

  private static double jitter(Link link) {
    return Medians.of(distances(link.seconds(), link.time()));
  }

  private static double[] distances(double[] times, double centre) {
    double[] distances = new double[times.length];
    Arrays.setAll(distances, i -> Math.abs(Math.log(times[i] / centre)));
    return distances;
  }
}
