package org.rankline.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.bench.file.ResultFile;
import org.rankline.bench.scan.Scan;
import org.rankline.cli.CommandResult;

/** The pair scan on the real Open MPI, and its stored sample. */
@Timeout(180)
@Isolated("It compares the speeds of links")
class PairScanTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));
  private static final Path NETNS = ROOT.resolve("releng/testbed/netns.sh");
  private static final Path SAMPLE = ROOT.resolve("testdata/bench/pair-scan-v1.json");

  private String out;
  private String err;
  @TempDir Path folder;

  @Test
  void namesTheLinkThatWasSlowed() throws Exception {
    boolean root = command("id", "-u").strip().equals("0");
    assertTrue(root || !"true".equals(System.getenv("CI")), "CI needs root for network namespaces");
    assumeTrue(root, "hosts made of network namespaces need root");
    String name = "rl" + ProcessHandle.current().pid();
    List<String> hosts = Stream.of(1, 2, 3, 4).map(host -> name + "-" + host).toList();
    // mpirun starts on the first host, and reaches the others as it would with ssh.
    Path mpirun = folder.resolve("mpirun");
    Files.writeString(
        mpirun,
        """
        #!/bin/sh
        exec ip netns exec %1$s unshare --uts sh -c 'hostname %1$s && exec mpirun.openmpi "$@"' sh "$@"
        """
            .formatted(hosts.get(0)));
    assertTrue(mpirun.toFile().setExecutable(true));
    Path file = folder.resolve("scan.json");
    command(NETNS, "start", name, hosts.size(), "100mbit");
    try {
      command(NETNS, "slow", name, 2, 4, "2mbit");
      // The tolerance allows for a busy machine.
      int status =
          run(
              "bench",
              "--pattern",
              "pair-scan",
              "-n",
              4,
              "-o",
              file,
              "--hosts",
              String.join(",", hosts),
              "--sizes",
              "128K",
              "--iterations",
              1,
              "--cases",
              3,
              "--fail-on-outliers",
              "--outlier-tolerance",
              80,
              "--setup",
              "PATH='" + folder + "':$PATH:/usr/sbin",
              "--env",
              "OMPI_MCA_plm_rsh_agent=" + NETNS + " run",
              "--env",
              "OMPI_MCA_plm_rsh_no_tree_spawn=1",
              "--env",
              "OMPI_MCA_if_base_do_not_resolve=1",
              "--env",
              "OMPI_MCA_pml=ob1",
              "--env",
              "OMPI_MCA_oob_tcp_if_include=eth0",
              "--env",
              "OMPI_MCA_btl_tcp_if_include=eth0",
              "--env",
              "OMPI_MCA_btl=tcp,self",
              "--env",
              "OMPI_MCA_hwloc_base_binding_policy=none",
              "--env",
              "OMPI_MCA_rtc=^hwloc",
              "--env",
              "OMPI_MCA_mpi_yield_when_idle=1");
      assertEquals(
          List.of("slow link " + hosts.get(1) + " <-> " + hosts.get(3)), findings(), out + err);
      assertEquals(1, status, err);
    } finally {
      command(NETNS, "stop", name);
    }
    assertTrue(!command("ip", "netns", "list").contains(name + "-"));
    Scan scan = ResultFile.read(file).scan().orElseThrow();
    assertEquals(hosts, scan.hosts());
    assertEquals(6, scan.links().size());
    Scan.Link slow =
        scan.links().stream()
            .filter(link -> link.a() == 1 && link.b() == 3)
            .findAny()
            .orElseThrow();
    // 2 Mbit/s is 0.25 MB/s; the shaper lets a first burst through.
    assertEquals(0.25, scan.rate(slow.time()), 0.12);
    String printed = out;
    assertEquals(0, run("report", file, "--outlier-tolerance", 80), err);
    assertEquals(printed, out);
  }

  @Test
  void anOddCountOnOneHostScansItsRanksAndDoesNotPass() throws IOException {
    Path file = folder.resolve("scan.json");
    assertEquals(
        3,
        run(
            "bench",
            "--pattern",
            "pair-scan",
            "-n",
            3,
            "-o",
            file,
            "--sizes",
            "8:1K",
            "--iterations",
            2,
            "--cases",
            33,
            "--fail-on-outliers",
            "--env",
            "OMPI_MCA_mpi_yield_when_idle=1"),
        err);
    assertTrue(out.contains("3 ranks of one host, 3 of 3 links, messages of 1024 bytes"), out);
    assertTrue(err.contains("not of the network"), err);
    assertEquals(33, ResultFile.read(file).scan().orElseThrow().links().get(2).seconds().length);
  }

  /** Its links take 1 ms, but those of n3 take 4 ms and that from n1 to n5 takes 10 ms. */
  @Test
  void theStoredSampleOpens() {
    assertEquals(0, run("report", SAMPLE), err);
    assertEquals(List.of("slow node n3", "slow link n1 <-> n5"), findings());
    assertTrue(out.contains("n5: 200 MB/s (round trip 10000 us), 10% of typical"), out);
    assertEquals(1, run("report", SAMPLE, "--fail-on-outliers"));
    assertEquals(0, run("report", SAMPLE, "--fail-on-outliers", "--outlier-tolerance", 95));
    assertEquals(0, run("report", SAMPLE, "--csv"));
    assertTrue(out.lines().toList().contains("n1,n5,1000000,10000,200,yes"), out);
  }

  @Test
  void whatCannotBeJudgedDoesNotPass() throws IOException {
    assertEquals(
        2, run("report", ROOT.resolve("testdata/bench/result-v1.json"), "--fail-on-outliers"));
    assertEquals(2, run("report", SAMPLE, "--outlier-tolerance", 100));
    assertEquals(2, run("bench", "-n", 2, "-o", folder.resolve("r.json"), "--fail-on-outliers"));
    assertEquals(
        2, run("bench", "-n", 2000, "-o", folder.resolve("r.json"), "--pattern", "pair-scan"));
    String text =
        """
        {"reports": [], "scan": {"bytes": 8, "iterations": 1, "hosts": ["a", "b", "c"],
         "links": [{"a": 0, "b": %d, "seconds": [1]}]}}""";
    Path file = Files.writeString(folder.resolve("cut.json"), text.replace("%d", "1"));
    assertEquals(3, run("report", file, "--fail-on-outliers"));
    assertTrue(err.contains("not complete"), err);
    Files.writeString(file, text.replace("%d", "3"));
    assertEquals(1, run("report", file));
    assertTrue(err.contains("cut.json: $.scan: the link from 0 to 3 must join"), err);
  }

  /** The first has the typed field; the second is of an earlier Rankline, with words alone. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "failure": "Bad bytes.", "damagedData": true                   | 1
          "failure": "Rank 1 on b received damaged data from rank 0"     | 1
          "failure": "received damaged data: no such host", "damagedData": false | 3
          "failure": "Out of memory."                                    | 3
          """)
  void aScanThatDamagedDataStoppedFails(String fields, int status) throws IOException {
    String text =
        """
        {"run": {"status": "failed", %s}, "reports": [],
         "scan": {"bytes": 8, "iterations": 1, "hosts": ["a", "b", "c"],
          "links": [{"a": 0, "b": 1, "seconds": [1]}]}}""";
    Path file = Files.writeString(folder.resolve("stopped.json"), text.formatted(fields));
    assertEquals(status, run("report", file, "--fail-on-outliers"), err);
    ResultFile.write(file, ResultFile.read(file));
    assertEquals(status, run("report", file, "--fail-on-outliers"), err);
  }

  private List<String> findings() {
    return out.lines()
        .filter(line -> line.startsWith("slow "))
        .map(line -> line.split(":")[0])
        .toList();
  }

  private static String command(Object... words) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Stream.of(words).map(String::valueOf).toList())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }

  private int run(Object... args) {
    CommandResult said = CommandResult.by(System.getenv(), args);
    out = said.out();
    err = said.err();
    return said.status();
  }
}
