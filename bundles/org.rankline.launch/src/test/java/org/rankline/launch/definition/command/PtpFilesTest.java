package org.rankline.launch.definition.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Launches;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.definition.step.Submission;

/** PTP's own files, read in place. */
class PtpFilesTest {
  private static Path folder() {
    Path folder = Path.of(System.getProperty("rankline.root")).resolve("../shared/ptp/public");
    if (!"true".equals(System.getenv("CI"))) {
      org.junit.jupiter.api.Assumptions.assumeTrue(
          Files.isDirectory(folder), "PTP's files are not in " + folder);
    }
    return folder;
  }

  private static Definition generic(String name) throws IOException {
    return Definition.load(folder().resolve("configs/" + name + ".xml"));
  }

  @Test
  void everyFileBuildsItsTabAndCommandButThreeThatNeedPerl() throws IOException {
    List<Path> files;
    try (Stream<Path> walk = Files.walk(folder())) {
      files = walk.filter(file -> file.toString().endsWith(".xml")).toList();
    }
    assertEquals(32, files.size());
    for (Path file : files) {
      if (Set.of(
              "com.ibm.pe.xml",
              "com.ibm.platform.lsf_interactive.xml",
              "ibm-platform-mpi-interactive.xml")
          .contains(file.getFileName().toString())) {
        String message = assertThrows(IOException.class, () -> Definition.load(file)).getMessage();
        assertTrue(
            message.matches("(?s).*line \\d+: needs PTP's Perl wrapper \\w+/\\w+\\.pl.*"), message);
        continue;
      }
      Definition definition = Definition.load(file);
      LaunchCommands control = new LaunchCommands(definition, Map.of());
      assertEquals(
          Files.readString(file).contains("<dynamic"),
          !definition.pages().isEmpty(),
          file.toString());
      definition
          .widgets()
          .forEach(
              widget ->
                  assertFalse(
                      control.text(widget).contains("${ptp_rm") && widget.attribute().isEmpty(),
                      file.toString()));
      Submission submission = Launches.submit(definition, Map.of());
      String all =
          submission.step().words() + submission.step().input() + submission.files().values();
      assertTrue(all.contains("/job/rank"), file + ": " + all);
      assertFalse(all.contains("${ptp_rm") || all.contains(".pl"), file + ": " + all);
    }
  }

  @Test
  void slurmIsRepaired() throws IOException {
    Definition slurm = generic("slurm-generic-batch");
    Submission submission = Launches.submit(slurm, Map.of("immediate", "true"));
    List<String> script = Launches.script(submission);
    assertTrue(
        script.containsAll(
            List.of("#SBATCH --chdir=/job", "#SBATCH --ntasks=2", "export SLURM_MPI_TYPE=pmix")),
        script.toString());
    assertFalse(script.toString().matches(".*(--workdir|--immediate|--ntasks-per-node).*"));
    assertTrue(
        submission.repairs().stream()
            .map(Repair::name)
            .toList()
            .containsAll(List.of("slurm-chdir", "slurm-ntasks", "slurm-mpi", "slurm-status")));
    assertEquals(
        new ParsedOutput("123", JobState.QUEUED, "", "", List.of("/job/slurm-123.out")),
        submission.step().read(0, "Submitted batch job 123 on cluster x\n", "sbatch: warning\n"));
    assertEquals(
        JobState.FAILED,
        Launches.status(slurm, "   JobState=OUT_OF_MEMORY Reason=OutOfMemory Dependency=(null)\n")
            .state());
  }

  @Test
  void openMpiDiscoversParametersAndKeepsValuesWhole() throws IOException {
    LaunchCommands control =
        new LaunchCommands(
            generic("openmpi-generic-interactive"),
            Map.of("byNodeOption", "true", "btl", "a \"b\" $(c)", "prefix", "disabled"));
    assertEquals(
        "",
        control
            .startUpSteps()
            .get(0)
            .read(
                0,
                "ompi:version:full:4.1.4\nmca:btl:base:param:btl:value:\nmca:btl:base:param:btl:status:writeable\n",
                "")
            .failure());
    assertEquals(
        List.of(
            "mpirun.openmpi",
            "-np",
            "2",
            "--map-by",
            "node",
            "--host",
            "a:1,b:1",
            "-mca",
            "btl",
            "a \"b\" $(c)",
            "/job/rank"),
        control.submission(Launches.request(new Placement(2, "a,b", 0))).step().words());
    assertThrows(IllegalArgumentException.class, () -> control.set("blt", "x"));
  }

  @Test
  void lsfReadsItsScriptFromInput() throws IOException {
    Submission submission =
        Launches.submit(
            Definition.load(folder().resolve("ibm/com.ibm.platform.lsf.xml")), Map.of());
    assertEquals(List.of("bsub"), submission.step().words());
    assertEquals(submission.files().get("/job/batch-script"), submission.step().input());
  }
}
