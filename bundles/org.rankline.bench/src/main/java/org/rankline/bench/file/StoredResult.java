package org.rankline.bench.file;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.scan.Scan;

/**
 * A result as Gson binds it: the components have the names and the order of the file's fields. A
 * field that is absent arrives as null, so each constructor refuses what its object must not lack,
 * with an {@link IllegalArgumentException}.
 */
record StoredResult(
    @Nullable String format,
    @Nullable Version version,
    @Nullable StoredRun run,
    @Nullable StoredScan scan,
    List<StoredReport> reports) {
  StoredResult {
    require(reports, "reports");
  }

  /** A type of its own, so that a later version is refused before the fields that it changed. */
  record Version(long number) {
    static final Version CURRENT = new Version(1);
  }

  record StoredScan(Long bytes, Long iterations, List<String> hosts, List<StoredLink> links) {
    StoredScan {
      require(bytes, "bytes");
      requireInt(iterations, "iterations", 1);
      require(hosts, "hosts");
      require(links, "links");
      if (links.isEmpty()) {
        throw new IllegalArgumentException("the scan that ends here has no links");
      }
    }

    static StoredScan of(Scan scan) {
      List<StoredLink> links =
          scan.links().stream()
              .map(link -> new StoredLink((long) link.a(), (long) link.b(), link.seconds()))
              .toList();
      return new StoredScan(scan.bytes(), (long) scan.iterations(), scan.hosts(), links);
    }

    Scan toScan() {
      try {
        return new Scan(
            hosts, bytes, iterations.intValue(), links.stream().map(StoredLink::toLink).toList());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("$.scan: " + e.getMessage(), e);
      }
    }
  }

  record StoredLink(Long a, Long b, double[] seconds) {
    StoredLink {
      requireInt(a, "a", 0);
      requireInt(b, "b", 0);
      require(seconds, "seconds");
    }

    Scan.Link toLink() {
      return new Scan.Link(a.intValue(), b.intValue(), seconds);
    }
  }

  record StoredReport(
      String title,
      Long pes,
      Long iterations,
      Long cases,
      @Nullable Boolean barrierAfterEachCall,
      List<StoredRow> rows) {
    StoredReport {
      require(title, "title");
      requireInt(pes, "pes", 1);
      require(iterations, "iterations");
      requireInt(cases, "cases", 0);
      require(rows, "rows");
    }

    static StoredReport of(Report report) {
      return new StoredReport(
          report.title(),
          (long) report.pes(),
          report.iterations(),
          (long) report.cases(),
          report.barrierAfterEachCall() ? Boolean.TRUE : null,
          report.rows().stream()
              .map(row -> new StoredRow(row.bytes(), row.bytesMoved(), List.of(row.seconds())))
              .toList());
    }

    Report toReport() {
      return new Report(
          title,
          pes.intValue(),
          iterations,
          cases.intValue(),
          rows.stream().map(StoredRow::toRow).toList(),
          Objects.requireNonNullElse(barrierAfterEachCall, false));
    }
  }

  record StoredRow(Long bytes, Long bytesMoved, List<double[]> seconds) {
    StoredRow {
      require(bytes, "bytes");
      require(bytesMoved, "bytesMoved");
      require(seconds, "seconds");
    }

    Row toRow() {
      return new Row(bytes, bytesMoved, seconds.toArray(double[][]::new));
    }
  }

  static StoredResult of(Result result) {
    return new StoredResult(
        ResultFile.FORMAT,
        Version.CURRENT,
        result.run().map(StoredRun::of).orElse(null),
        result.scan().map(StoredScan::of).orElse(null),
        result.reports().stream().map(StoredReport::of).toList());
  }

  /** Refuses parts that do not fit each other, with a message that starts with their path. */
  Result toResult() {
    List<Report> read = reports.stream().map(StoredReport::toReport).toList();
    for (int i = 0; i < read.size(); i++) {
      checkShape(read.get(i), "$.reports[" + i + "]");
    }
    return new Result(
        read,
        Optional.ofNullable(run).map(StoredRun::toRunInfo),
        Optional.ofNullable(scan).map(StoredScan::toScan));
  }

  private static void checkShape(Report report, String path) {
    for (int r = 0; r < report.rows().size(); r++) {
      double[][] seconds = report.rows().get(r).seconds();
      String place = path + ".rows[" + r + "].seconds";
      if (seconds.length != report.pes()) {
        throw new IllegalArgumentException(
            "%s: has %s lists, but \"pes\" is %s".formatted(place, seconds.length, report.pes()));
      }
      for (int p = 0; p < seconds.length; p++) {
        if (seconds[p].length != report.cases()) {
          throw new IllegalArgumentException(
              "%s[%s]: has %s times, but \"cases\" is %s"
                  .formatted(place, p, seconds[p].length, report.cases()));
        }
      }
    }
  }

  private static void require(@Nullable Object value, String name) {
    if (value == null) {
      throw new IllegalArgumentException("the object that ends here lacks \"" + name + "\"");
    }
  }

  private static void requireInt(Long value, String name, int least) {
    require(value, name);
    if (value < least || value > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "\"%s\" of the object that ends here: expected a whole number from %s to %s, found %s"
              .formatted(name, least, Integer.MAX_VALUE, value));
    }
  }
}
