package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.rankline.cli.CommandResult;
import org.rankline.cli.analyze.Attempts;

/** Real applications, sampled by the recorder and by perf in one and the same run. */
@Timeout(240)
@Isolated
class PerfAgreementTest {
  private static final int PERF_RATE = 997;

  /** The recorder's longest period: a tick of a kernel with 100 a second. */
  private static final double TICK = 0.01;

  private static final Pattern ROW = Pattern.compile("\\s*(\\d+)\\s+(\\S+)\\s+\\[\\.] (.*\\S)\\s*");

  private static final String MELT =
      """
      units lj
      lattice fcc 0.8442
      region box block 0 12 0 12 0 12
      create_box 1 box
      create_atoms 1 box
      mass 1 1.0
      velocity all create 3.0 87287
      pair_style lj/cut 2.5
      pair_coeff 1 1 1.0 1.0
      neigh_modify every 5 check no
      fix 1 all nve
      run 500
      """;

  @TempDir Path parent;

  @Test
  void lammps() throws Exception {
    Recordings.needFile("/usr/bin/lmp");
    Attempts.until(
        parent,
        folder -> {
          Files.writeString(folder.resolve("melt.in"), MELT);
          assertAgreement(folder, "lmp -screen none -in melt.in", "liblammps.*");
        });
  }

  @Test
  void hpcc() throws Exception {
    Recordings.needFile("/usr/bin/hpcc");
    // A matrix of order 1000 in blocks of 80, on one rank.
    String input = "\n\nout\n8\n1\n1000\n1\n80\n0\n1\n1\n1\n16.0\n1\n1\n1\n4\n1\n2\n";
    Attempts.until(
        parent,
        folder -> {
          Files.writeString(
              folder.resolve("hpccinf.txt"), input + "1\n".repeat(11) + "8\n\n0\n1\n0\n1\n");
          assertAgreement(folder, "hpcc", "hpcc|libblas.*");
        });
  }

  /** Each function of these modules that either tool gives 2% has the same time in both. */
  private static void assertAgreement(Path folder, String program, String modules)
      throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "openmpi");
    Recordings.need(run.run("perf record -q -e cpu-clock -o try true").status() == 0, "perf");
    String report =
        run.succeed(
            """
            rankline record -o run.rankline -- $RUN -n 1 \\
              perf record -q -N -e cpu-clock -F %d -o perf.data %s >&2
            perf report -i perf.data --stdio -q -F sample,dso,sym -w 12,40,200
            """
                .formatted(PERF_RATE, program));
    Map<String, Double> perf = perfSeconds(report, modules, functionStarts(run));
    Map<String, Double> ours = ourSeconds(folder);
    double all = perf.values().stream().mapToDouble(Double::doubleValue).sum();
    Map<String, Double> large = new TreeMap<>(perf);
    large
        .keySet()
        .removeIf(name -> Math.max(perf.get(name), ours.getOrDefault(name, 0.0)) < all / 50);
    assertTrue(all > 0.5 && large.size() >= 2, report);
    large.forEach(
        (name, seconds) ->
            System.out.printf(
                Locale.ROOT, "%s: perf %.3f s, Rankline %.3f s%n", name, seconds, ours.get(name)));
    // A bias that is within each function's error shows in their sum.
    double sum = large.values().stream().mapToDouble(Double::doubleValue).sum();
    assertEquals(
        sum,
        large.keySet().stream().mapToDouble(name -> ours.getOrDefault(name, 0.0)).sum(),
        sum / 8);
    assertAll(
        large.keySet().stream()
            .map(
                name ->
                    () -> {
                      double share = perf.get(name) / all;
                      double error = Math.sqrt(perf.get(name) * TICK * (1 - share));
                      double found = ours.getOrDefault(name, 0.0);
                      assertEquals(perf.get(name), found, 3 * error + perf.get(name) / 50, name);
                    }));
  }

  /** Where each function of the stripped hpcc begins. */
  private static NavigableSet<Long> functionStarts(PreloadedRun run) throws IOException {
    String starts = "readelf -wf /usr/bin/hpcc | sed -n 's/.* FDE .*pc=\\([0-9a-f]*\\).*/\\1/p'";
    return new TreeSet<>(run.succeed(starts).lines().map(hex -> Long.valueOf(hex, 16)).toList());
  }

  private static Map<String, Double> perfSeconds(
      String report, String modules, NavigableSet<Long> starts) {
    Map<String, Double> seconds = new HashMap<>();
    for (String line : report.lines().toList()) {
      Matcher row = ROW.matcher(line);
      if (row.matches() && row.group(2).matches(modules)) {
        String name = row.group(3).replace("LAMMPS_NS::", "").replaceAll("_$", "");
        if (name.startsWith("0x") && row.group(2).equals("hpcc")) {
          name = "hpcc+0x" + Long.toHexString(starts.floor(Long.decode(name)));
        }
        seconds.merge(name, Double.parseDouble(row.group(1)) / PERF_RATE, Double::sum);
      }
    }
    return seconds;
  }

  private static Map<String, Double> ourSeconds(Path folder) {
    CommandResult said =
        Recordings.run(
            folder, "profile", folder.resolve("run.rankline"), "--by-function", "--json");
    assertEquals(0, said.status(), said.err());
    Map<String, Double> seconds = new HashMap<>();
    for (JsonElement element :
        JsonParser.parseString(said.out()).getAsJsonObject().getAsJsonArray("functions")) {
      JsonObject function = element.getAsJsonObject();
      seconds.merge(
          function.get("name").getAsString(), function.get("exclusive").getAsDouble(), Double::sum);
    }
    return seconds;
  }
}
