package org.rankline.bench.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.rankline.bench.scan.Scan.Link;

/**
 * The links and nodes of a scan that are slower than the rest by more than the noise.
 * docs/pair-scan.md gives the rule. Times are those of a round trip, in seconds.
 *
 * @param typical the time of a healthy link
 * @param limit the time above which a link is slow
 * @param nodes slowest first
 * @param links the slow links that no slow node explains, slowest first
 */
public record Outliers(double typical, double limit, List<Node> nodes, List<Link> links) {
  /** The loss of rate, in percent, that is never an outlier unless the user says otherwise. */
  public static final double DEFAULT_TOLERANCE = 25;

  /** Among the 32,640 links of 256 hosts, normal noise passes this in one scan of a hundred. */
  private static final double DEVIATIONS = 5;

  /** Turns a median absolute deviation into the standard deviation of normal noise. */
  private static final double MAD_TO_DEVIATION = 1.4826;

  /** A host with {@code slow} of its {@code measured} links slow, and their median time. */
  public record Node(int host, int slow, int measured, double time) {}

  /** Judges a scan that has links. The tolerance is from 0 to below 100. */
  public static Outliers of(Scan scan, double tolerancePercent) {
    List<List<Link>> byHost = new ArrayList<>();
    scan.hosts().forEach(host -> byHost.add(new ArrayList<>()));
    for (Link link : scan.links()) {
      byHost.get(link.a()).add(link);
      byHost.get(link.b()).add(link);
    }
    double jitter = middle(byHost, Outliers::jitter);
    double rough = middle(byHost, Link::time);
    double roughSpread = middle(byHost, link -> Math.abs(Math.log(link.time() / rough)));
    // Among few links, a slow node inflates that estimate. Take it again from the plainly healthy.
    double healthy =
        rough * Math.exp(DEVIATIONS / 2 * MAD_TO_DEVIATION * Math.max(roughSpread, jitter));
    double[] times =
        scan.links().stream().mapToDouble(Link::time).filter(time -> time <= healthy).toArray();
    double typical = Medians.of(times);
    double between =
        Medians.of(Arrays.stream(times).map(time -> Math.abs(Math.log(time / typical))).toArray());
    double noise = MAD_TO_DEVIATION * Math.max(between, jitter);
    double limit = typical * Math.max(Math.exp(DEVIATIONS * noise), 100 / (100 - tolerancePercent));
    Outliers rule = new Outliers(typical, limit, List.of(), List.of());

    List<Node> nodes = new ArrayList<>();
    boolean[] named = new boolean[byHost.size()];
    for (int host = 0; host < named.length; host++) {
      List<Link> own = byHost.get(host);
      double[] slow = own.stream().filter(rule::isSlow).mapToDouble(Link::time).toArray();
      named[host] = slow.length >= 2 && 2 * slow.length > own.size();
      if (named[host]) {
        nodes.add(new Node(host, slow.length, own.size(), Medians.of(slow)));
      }
    }
    nodes.sort(Comparator.comparingDouble(Node::time).reversed());
    List<Link> links =
        scan.links().stream()
            .filter(link -> !named[link.a()] && !named[link.b()] && rule.isSlow(link))
            .sorted(Comparator.comparingDouble(Link::time).reversed())
            .toList();
    return new Outliers(typical, limit, List.copyOf(nodes), links);
  }

  /** Whether a link is past the limit, and even its best case at least halfway there. */
  public boolean isSlow(Link link) {
    return link.time() > limit && Medians.least(link.seconds()) > Math.sqrt(typical * limit);
  }

  /** Whether nothing stands out. */
  public boolean isEmpty() {
    return nodes.isEmpty() && links.isEmpty();
  }

  /**
   * The median over the hosts of each host's median. One slow node of three or four slows half of
   * the links or more, which would carry a plain median with it.
   */
  private static double middle(List<List<Link>> byHost, ToDoubleFunction<Link> value) {
    return Medians.lower(
        byHost.stream()
            .filter(own -> !own.isEmpty())
            .mapToDouble(own -> Medians.lower(own.stream().mapToDouble(value).toArray()))
            .toArray());
  }

  private static double jitter(Link link) {
    double time = link.time();
    return Medians.of(
        Arrays.stream(link.seconds()).map(each -> Math.abs(Math.log(each / time))).toArray());
  }
}
