package org.rankline.launch.definition.command;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.Launches;
import org.rankline.launch.definition.step.JobState;

/** The schedulers' words for clusters and ends. */
class SchedulerDialectTest {
  @ParameterizedTest
  @CsvSource({
    "slurm, 21, Submitted batch job 21 on cluster other, other, 21",
    "slurm, 21, 21;other, other, 21",
    "slurm, 21, Submitted batch job 21, '', 21",
    "slurm, 21, see job 121 on cluster other, '', 21",
    "pbs, 21, 21.head.example.org, head.example.org, 21.head.example.org",
    "pbs, 21.head, 21.head, '', 21.head",
    "lsf, 21, Job <21> is submitted to queue <q>., '', 21"
  })
  void theClusterStaysWithTheId(String name, String id, String out, String cluster, String full) {
    SchedulerDialect dialect = SchedulerDialect.of(Definitions.ours(name));
    assertEquals(cluster, dialect.cluster(id, "Welcome\r\n" + out + "\r\n"));
    assertEquals(full, dialect.qualified(id, cluster));
  }

  /** PBS Pro writes Exit_status, and Torque exit_status. */
  @ParameterizedTest
  @CsvSource({
    "Q, Exit_status = -11, QUEUED",
    "F, Exit_status = -11, FAILED",
    "F, Exit_status = -14, FAILED",
    "F, Exit_status = -28, TIMED_OUT",
    "C, exit_status = -11, TIMED_OUT"
  })
  void pbsExitCodes(String letter, String line, JobState expected) {
    String out = "Job Id: 123.head\n    job_state = " + letter + "\n    " + line + "\n";
    assertEquals(expected, Launches.status(Definitions.ours("pbs"), out).state());
  }
}
