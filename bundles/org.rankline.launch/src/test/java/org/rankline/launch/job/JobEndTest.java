package org.rankline.launch.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.launch.connection.Servers;
import org.rankline.launch.definition.step.JobState;

/** What a job tells and what it leaves behind. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
class JobEndTest extends JobFixture {
  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "slurm", "gridengine"})
  void onlyWhatTheProgramWroteIsKept(String name) throws IOException {
    if (!name.equals("openmpi")) {
      Servers.need(name.equals("slurm") ? "SLURM_CONF" : "SGE_ROOT");
    }
    leave(shipped(name), "echo $$ >core; mkdir trace 'my data'; echo 1 >trace/0; touch .done");
    assertEquals(JobState.COMPLETED, attach().state());
    assertEquals(
        List.of(".", "./.done", "./core", "./my data", "./trace", "./trace/0"),
        sh("cd " + jobFolder + " && find .").lines().sorted().toList());
    assertTrue(heard.get(heard.size() - 1).contains(jobFolder.toString()), heard::toString);
    assertEquals(List.of(), new JobStore(environment).pending());
  }

  @Test
  void aCrashedJvmsLogIsKept() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Crash.java"),
            "class Crash { public static void main(String[] a) { var b = new long[1 << 28]; } }");
    String java = System.getProperty("java.home") + "/bin/java";
    leave(
        shipped("openmpi"),
        java + " -Xmx64m -XX:+CrashOnOutOfMemoryError -XX:-CreateCoredumpOnCrash " + source);
    assertEquals(JobState.FAILED, attach().state());
    assertTrue(sh("cat " + jobFolder + "/hs_err_pid*.log").contains("OutOfMemory"));
  }

  @Test
  void deletingTheCacheLosesNoJob() throws IOException {
    leave(shipped("openmpi"), "echo ran");
    sh("rm -rf cache");
    assertEquals(JobState.COMPLETED, attach().state());
    assertTrue(heard.contains("ran"), heard::toString);
    assertFalse(Files.exists(jobFolder));
  }

  @Test
  void noticesOfTheSubmitCommandAreShown() throws IOException {
    Servers.need("SLURM_CONF");
    // A notice may begin with a number that happens to be the job's id.
    command(
        "sbatch",
        """
        said=$(sbatch "$@") || exit
        echo "$(echo "$said" | tr -cd 0-9) hours are left"; echo 'quota low' >&2; echo "$said"
        """);
    try (Site site = open(shipped("slurm"))) {
      Job job = submit(site, "true");
      job.detach();
      job.follow(this, this);
      assertEquals(List.of("quota low", job.id() + " hours are left"), heard);
    }
    assertEquals(JobState.COMPLETED, attach().state());
  }

  /** All of the job's processes die at once, as with their node, and Slurm has forgotten it. */
  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "slurm"})
  void aJobThatVanishesHasFailed(String name) throws IOException {
    if (name.equals("slurm")) {
      Servers.need("SLURM_CONF");
      command(
          "scontrol",
          "squeue -h -j $3 | grep -q . && exec scontrol \"$@\"; exec scontrol show job 60000000");
    }
    leave(
        shipped(name),
        """
        chain= pid=$PPID
        while ps -ww -o args= -p $pid | grep -qE "$RANKLINE_JOB|slurm_script"; do
          chain="$pid $chain" pid=$(ps -o ppid= -p $pid)
        done
        kill -KILL $chain $$""");
    assertEquals(JobState.FAILED, attach().state(), heard::toString);
  }
}
