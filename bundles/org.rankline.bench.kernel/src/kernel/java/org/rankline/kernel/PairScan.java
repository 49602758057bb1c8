package org.rankline.kernel;

import static org.rankline.kernel.PingPong.NOBODY;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Ping-pong between every two hosts, in rounds in which no host has two partners. The lowest rank
 * of a host stands for it. Where all ranks share one host, each stands for itself.
 */
final class PairScan {
  private static final int HOST_BYTES = 256;
  private static final int TIMES_PER_LINE = 32;

  private final Transport transport;

  private PairScan(Transport transport) {
    this.transport = transport;
  }

  /** Rank 0 prints the links of each round as it ends. */
  static void scan(Transport transport, int bytes, int iterations, int cases) throws IOException {
    PairScan scan = new PairScan(transport);
    PingPong exchange = new PingPong(transport, bytes);
    Timing timing = new Timing(transport, exchange);
    int[] ranks = scan.elect(bytes, iterations);
    int rounds = ranks.length - 1 + ranks.length % 2;
    for (int round = 0; round < rounds; round++) {
      exchange.pairWith(scan.peer(ranks, round));
      // With an odd count, the host that sits out the first round warms up in the second.
      if (round <= ranks.length % 2) {
        timing.settle(Math.min(bytes, 8));
      }
      double[] all = transport.gather(timing.measure(bytes, iterations, cases));
      for (int a = 0; transport.rank() == 0 && a < ranks.length; a++) {
        int b = partner(a, round, ranks.length);
        if (a < b) {
          print(a, b, Arrays.copyOfRange(all, ranks[a] * cases, (ranks[a] + 1) * cases));
        }
      }
    }
  }

  /**
   * The circle method: on a circle of odd length, those whose places add up to the round meet. The
   * one left over meets the last host of an even count, or sits out.
   */
  private static int partner(int host, int round, int count) {
    int circle = count - 1 + count % 2;
    if (host == circle) {
      return round * ((circle + 1) / 2) % circle;
    }
    int other = Math.floorMod(round - host, circle);
    if (other != host) {
      return other;
    }
    return circle < count ? circle : NOBODY;
  }

  private int peer(int[] ranks, int round) {
    int me = Arrays.binarySearch(ranks, transport.rank());
    int other = me < 0 ? NOBODY : partner(me, round, ranks.length);
    return other == NOBODY ? NOBODY : ranks[other];
  }

  /** The ranks that take part, ascending. Rank 0 prints their names. */
  private int[] elect(int bytes, int iterations) throws IOException {
    byte[] hosts =
        transport.gather(
            Arrays.copyOf(transport.host().getBytes(StandardCharsets.UTF_8), HOST_BYTES));
    int size = transport.size();
    long chosen = transport.allocate(size * Long.BYTES);
    if (transport.rank() == 0) {
      Map<String, Integer> members = members(hosts);
      for (int rank = 0; rank < size; rank++) {
        transport.write(chosen, rank * Long.BYTES, 0);
      }
      Records.print("scan", bytes, iterations, members.size());
      for (Map.Entry<String, Integer> member : members.entrySet()) {
        transport.write(chosen, member.getValue() * Long.BYTES, 1);
        Records.print("node", member.getKey());
      }
    }
    transport.broadcast(chosen, size * Long.BYTES);
    return IntStream.range(0, size)
        .filter(rank -> transport.read(chosen, rank * Long.BYTES) != 0)
        .toArray();
  }

  private Map<String, Integer> members(byte[] hosts) {
    Map<String, Integer> byHost = new LinkedHashMap<>();
    Map<String, Integer> byRank = new LinkedHashMap<>();
    for (int rank = 0; rank < transport.size(); rank++) {
      String host = new String(hosts, rank * HOST_BYTES, HOST_BYTES, StandardCharsets.UTF_8).trim();
      byHost.putIfAbsent(host, rank);
      byRank.put(host + "/" + rank, rank);
    }
    return byHost.size() > 1 ? byHost : byRank;
  }

  private static void print(int a, int b, double[] seconds) {
    for (int from = 0; from < seconds.length; from += TIMES_PER_LINE) {
      List<Object> fields = new ArrayList<>(List.of(a, b, from));
      Arrays.stream(seconds, from, Math.min(seconds.length, from + TIMES_PER_LINE))
          .forEach(fields::add);
      Records.print("link", fields.toArray());
    }
  }
}
