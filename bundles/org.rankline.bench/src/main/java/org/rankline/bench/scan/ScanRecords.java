package org.rankline.bench.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.bench.scan.Scan.Link;

/** Builds a scan from the kernel's records. A link that lost a record is left out. */
public final class ScanRecords {
  private final int cases;
  private final Runnable onRound;
  private final List<String> hosts = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private long bytes;
  private int iterations;
  private int count;
  private Link open;
  private int filled;

  /** Calls {@code onRound} whenever another round's worth of links is there. */
  public ScanRecords(int cases, Runnable onRound) {
    this.cases = cases;
    this.onRound = onRound;
  }

  /** Takes the kind and the fields of a record, and passes over other kinds. */
  public void take(List<String> fields) {
    switch (fields.get(0)) {
      case "scan" -> {
        bytes = Long.parseLong(fields.get(1));
        iterations = Integer.parseInt(fields.get(2));
        count = Integer.parseInt(fields.get(3));
      }
      case "node" -> hosts.add(fields.get(1));
      case "link" ->
          fill(
              Integer.parseInt(fields.get(1)),
              Integer.parseInt(fields.get(2)),
              Integer.parseInt(fields.get(3)),
              fields.subList(4, fields.size()));
      default -> {}
    }
  }

  private void fill(int a, int b, int from, List<String> times) {
    if (from == 0) {
      open = new Link(a, b, new double[cases]);
      filled = 0;
    }
    // With a name missing, every link after it would be given to the wrong hosts.
    if (hosts.size() != count || open == null || open.a() != a || open.b() != b || from != filled) {
      return;
    }
    for (String time : times) {
      open.seconds()[filled++] = Double.parseDouble(time);
    }
    if (filled == cases) {
      links.add(open);
      open = null;
      if (links.size() % (count / 2) == 0) {
        onRound.run();
      }
    }
  }

  /** What has been measured so far, if anything. */
  public Optional<Scan> scan() {
    return links.isEmpty()
        ? Optional.empty()
        : Optional.of(new Scan(hosts, bytes, iterations, links));
  }
}
