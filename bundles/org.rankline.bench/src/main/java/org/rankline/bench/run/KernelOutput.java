package org.rankline.bench.run;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;

/**
 * Picks the kernel's records out of a job's output. A record is {@code @rankline1 KIND FIELD...
 * #CRC32}, anywhere in a line. One that other output has cut into fails its checksum, so it costs
 * its row and never gives a wrong figure.
 */
final class KernelOutput {
  private static final Pattern RECORD = Pattern.compile("@rankline1 ([^@#]*+)#([0-9a-f]{8})");

  private final int ranks;
  private final int cases;
  private final Consumer<Row> onRow;
  private final Consumer<List<String>> onOther;
  private final List<String> hosts = new ArrayList<>();
  private final List<String> cores = new ArrayList<>();
  private String transport = "";
  private String java = "";
  private String error = "";
  private boolean damagedData;
  private int worldSize;
  private boolean barrierAfterEachCall;
  private Row open;
  private int filled;

  KernelOutput(int ranks, int cases, Consumer<Row> onRow) {
    this(ranks, cases, onRow, fields -> {});
  }

  /** {@code onOther} gets the fields of records whose kind is not known here. */
  KernelOutput(int ranks, int cases, Consumer<Row> onRow, Consumer<List<String>> onOther) {
    this.onOther = onOther;
    this.ranks = ranks;
    worldSize = ranks;
    this.cases = cases;
    this.onRow = onRow;
  }

  /** Takes a line, and says whether it held a record. */
  boolean accept(String line) {
    boolean found = false;
    for (Matcher record = RECORD.matcher(line); record.find(); ) {
      String body = record.group(1).stripTrailing();
      CRC32 sum = new CRC32();
      sum.update(body.getBytes(StandardCharsets.US_ASCII));
      if (sum.getValue() == Long.parseLong(record.group(2), 16)) {
        found = true;
        take(
            Arrays.stream(body.split(" "))
                .map(field -> URLDecoder.decode(field, StandardCharsets.UTF_8))
                .toList());
      }
    }
    return found;
  }

  private void take(List<String> fields) {
    switch (fields.get(0)) {
      case "start" -> {
        transport = fields.get(1);
        java = fields.get(2);
      }
      case "host" -> hosts.add(fields.get(1));
      case "cores" -> cores.add(fields.size() > 1 ? fields.get(1) : "");
      case "error" -> fail(fields.get(1), fields.subList(2, fields.size()));
      case "barrier-after-each-call" -> barrierAfterEachCall = true;
      case "row" -> {
        open =
            new Row(
                Long.parseLong(fields.get(1)),
                Long.parseLong(fields.get(2)),
                new double[ranks][cases]);
        filled = 0;
      }
      case "times" ->
          fill(
              Long.parseLong(fields.get(1)),
              Integer.parseInt(fields.get(2)),
              fields.subList(3, fields.size()));
      default -> onOther.accept(fields);
    }
  }

  /** The message is followed by the kind of fault, except from a job of an earlier Rankline. */
  private void fail(String message, List<String> fault) {
    if (damagedData) {
      return; // What the other ranks say once this one is gone is only a consequence.
    }
    error = message;
    if (fault.isEmpty()) {
      damagedData = RunInfo.wordsTellOfDamage(message);
    } else if (fault.get(0).equals("world-size")) {
      worldSize = Integer.parseInt(fault.get(1));
    } else {
      damagedData = fault.get(0).equals("damaged-data");
    }
  }

  private void fill(long bytes, int from, List<String> times) {
    if (open == null || open.bytes() != bytes || from != filled) {
      return;
    }
    for (String time : times) {
      open.seconds()[filled / cases][filled % cases] = Double.parseDouble(time);
      filled++;
    }
    if (filled == ranks * cases) {
      onRow.accept(open);
      open = null;
    }
  }

  List<String> hosts() {
    return hosts;
  }

  /** The cores that each rank may run on, as {@code 0-3,8}, or empty texts. */
  List<String> cores() {
    return cores;
  }

  String transport() {
    return transport;
  }

  String java() {
    return java;
  }

  boolean barrierAfterEachCall() {
    return barrierAfterEachCall;
  }

  /** What a rank gave as its reason to stop, or nothing. */
  String error() {
    return error;
  }

  /** The size of MPI's world, which differs from the ranks asked for if a rank stopped for that. */
  int worldSize() {
    return worldSize;
  }

  /** Whether a rank stopped because a message arrived wrong; {@link #error} says where. */
  boolean damagedData() {
    return damagedData;
  }
}
