package org.rankline.bench.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The raw timings of a pair scan. A link that was not measured is absent.
 *
 * @param bytes the size of each message
 * @param iterations round trips in one timing
 * @param damagedData whether the scan was stopped because a message arrived wrong
 */
public record Scan(
    List<String> hosts, long bytes, int iterations, List<Link> links, boolean damagedData) {
  /** The most hosts in a scan. */
  public static final int MAX_HOSTS = 2048;

  /**
   * Two hosts, by their indexes.
   *
   * @param seconds the time of a round trip in each case; not to be changed
   */
  public record Link(int a, int b, double[] seconds) {
    /** The median time of a round trip, in seconds. */
    public double time() {
      return Medians.of(seconds);
    }
  }

  /** Refuses links that do not fit the hosts, with an {@link IllegalArgumentException}. */
  public Scan {
    hosts = List.copyOf(hosts);
    links = List.copyOf(links);
    int count = hosts.size();
    if (count < 2 || count > MAX_HOSTS) {
      throw new IllegalArgumentException("a scan has 2 to " + MAX_HOSTS + " hosts, not " + count);
    }
    BitSet seen = new BitSet();
    for (Link link : links) {
      int low = Math.min(link.a(), link.b());
      int high = Math.max(link.a(), link.b());
      if (low < 0 || low == high || high >= count) {
        throw refusal(link, "must join two of the hosts 0 to " + (count - 1));
      }
      if (seen.get(low * count + high)) {
        throw refusal(link, "is there twice");
      }
      seen.set(low * count + high);
      if (link.seconds().length == 0 || !(Medians.least(link.seconds()) > 0)) {
        throw refusal(link, "needs one or more times, all above 0");
      }
    }
  }

  /** A scan whose messages all arrived intact. */
  public Scan(List<String> hosts, long bytes, int iterations, List<Link> links) {
    this(hosts, bytes, iterations, links, false);
  }

  /** The same timings, of a scan that damaged data stopped. */
  public Scan withDamagedData() {
    return new Scan(hosts, bytes, iterations, links, true);
  }

  private static IllegalArgumentException refusal(Link link, String cause) {
    return new IllegalArgumentException(
        "the link from " + link.a() + " to " + link.b() + " " + cause);
  }

  /** How many links a whole scan has. */
  public int pairs() {
    return hosts.size() * (hosts.size() - 1) / 2;
  }

  /** Whether every pair was measured. */
  public boolean isComplete() {
    return links.size() == pairs();
  }

  /** Whether the "hosts" are the ranks of one host, which the kernel names {@code HOST/RANK}. */
  public boolean isWithinOneHost() {
    return hosts.stream().map(name -> name.replaceFirst("/\\d+$", "")).distinct().count() == 1;
  }

  /** The measured links of each host. */
  List<List<Link>> linksByHost() {
    List<List<Link>> byHost = new ArrayList<>();
    hosts.forEach(host -> byHost.add(new ArrayList<>()));
    for (Link link : links) {
      byHost.get(link.a()).add(link);
      byHost.get(link.b()).add(link);
    }
    return byHost;
  }

  /** The one-way rate, in Mbyte/s, of a round trip that takes so long. */
  public double rate(double seconds) {
    return 2e-6 * bytes / seconds;
  }

  /** The names of a link's hosts. */
  public String name(Link link) {
    return hosts.get(link.a()) + " <-> " + hosts.get(link.b());
  }
}
