package org.rankline.launch.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.launch.connection.Servers;
import org.rankline.launch.definition.step.JobState;

/** Real Slurm clusters: "front" is the default, and jobs go to "testbed". One test at a time. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("slurm-pair")
class TwoClustersTest extends JobFixture {
  private String pair = "";

  @BeforeEach
  void logInToFront() {
    pair = Servers.need("TESTBED_SLURM_PAIR");
    environment.put("SLURM_CONF", pair + "/front.conf");
    attributes.put("extraOptions", "--clusters=testbed --hold");
  }

  @AfterEach
  void emptyTheQueues() {
    if (!pair.isEmpty()) {
      munge("up");
      sh("for c in front testbed; do scancel -M $c -u \"$(id -un)\"; done");
    }
  }

  private void munge(String verb) {
    Path script = Path.of(System.getProperty("rankline.root"), "releng/testbed/slurm-pair.sh");
    sh("'" + script.toAbsolutePath() + "' munge-" + verb + " " + pair);
  }

  private String stateOn(String cluster) {
    return sh("squeue -h -t all -o %T -M " + cluster + " -j " + id + " | tail -n 1");
  }

  /** Front gets no other jobs, so its ids are never ahead. */
  private void giveTheSameIdToAJobOnFront() {
    sh("while [ \"$(sbatch --parsable --wrap true)\" -lt " + id + " ]; do :; done");
    assertEquals("PENDING", stateOn("front"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void cancellingGoesToTheClusterThatTookTheJob(int version) throws IOException {
    leave(shipped("slurm"), "true");
    if (version == 1) {
      editRecord(
          record -> {
            record.addProperty("version", 1);
            record.remove("cluster");
            record.remove("clusterVariables");
          });
    }
    giveTheSameIdToAJobOnFront();
    assertEquals(JobState.CANCELLED, cancel().state());
    assertEquals(List.of("PENDING", "CANCELLED"), List.of(stateOn("front"), stateOn("testbed")));
  }

  @Test
  void aJobIsFollowedFromAShellThatChoosesAnotherCluster() throws IOException {
    attributes.put("extraOptions", "--hold");
    environment.put("SLURM_CONF", pair + "/slurm.conf");
    leave(shipped("slurm"), "echo ran");
    environment.put("SLURM_CONF", pair + "/front.conf");
    environment.put("SLURM_CLUSTERS", "front");
    reaction =
        line -> {
          if (line.startsWith("HELD")) {
            sh("scontrol -M testbed release " + id);
          }
        };
    assertEquals(JobState.COMPLETED, attach().state(), heard::toString);
    assertTrue(heard.contains("ran"), heard::toString);
  }

  /** Munge stays down for three questions: two answers without the job would end it. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aQueuedJobOutlastsMunge(boolean cancelMeanwhile) throws IOException {
    attributes.put("extraOptions", "--hold");
    environment.put("SLURM_CONF", pair + "/slurm.conf");
    leave(shipped("slurm"), "true");
    command(
        "scontrol",
        "scontrol \"$@\"; status=$?; echo $status >>%s/answers; exit $status".formatted(folder));
    munge("down");
    List<Boolean> kept = new ArrayList<>();
    Thread repair =
        new Thread(
            () -> {
              sh(
                  "timeout 30 sh -c 'until [ -f answers ] && [ $(wc -l <answers) -ge 3 ]; do sleep 0.1; done'");
              kept.add(Files.exists(jobFolder.resolve("program")));
              munge("up");
            });
    repair.start();
    cancelled = cancelMeanwhile;
    reaction = line -> cancelled |= line.startsWith("HELD");
    assertEquals(JobState.CANCELLED, attach().state());
    assertEquals(List.of(true), kept, heard::toString);
    assertEquals("1\n1\n1", sh("head -n 3 answers"));
    assertEquals("CANCELLED", stateOn("testbed"));
  }
}
