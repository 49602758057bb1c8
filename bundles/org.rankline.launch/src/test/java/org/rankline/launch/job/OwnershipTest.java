package org.rankline.launch.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.launch.connection.Servers;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.step.JobState;

/** Only our own job is followed and cancelled, and only its scheduler can say that it is gone. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
class OwnershipTest extends JobFixture {
  /** A site's own file, whose status command shows no paths and takes any error for the end. */
  private static Definition siteFile(String submit, String status, String cancel)
      throws IOException {
    String xml =
        """
        <resource-manager-builder name="Site"><control-data>
          <attribute name="mpiNumberOfProcesses"/>
          <script><line><arg>#!/bin/sh</arg></line>
            <line><arg>${ptp_rm:executablePath#value}</arg></line></script>
          <submit-batch name="s" directory="${ptp_rm:directory#value}" waitForId="true">
            <arg>%s ${ptp_rm:managed_file_for_script#value}</arg>
            <stdout-parser delim="\\n"><target ref="@jobId"><match><expression>(\\d+)</expression>
              <set field="name"><entry valueGroup="1"/></set></match></target></stdout-parser>
          </submit-batch>
          <get-job-status name="q" ignoreExitStatus="true"><arg>%s ${ptp_rm:@jobId#name}</arg>
            <stdout-parser delim="\\n"><target ref="@jobId">
              <match><expression>PENDING</expression>
                <set field="value"><entry value="QUEUED_ACTIVE"/></set></match>
              <test op="EQ"><value>#value</value><value>QUEUED_ACTIVE</value></test>
              <else><set field="value"><entry value="COMPLETED"/></set></else>
            </target></stdout-parser>
          </get-job-status>
          <terminate-job name="c"><arg>%s ${ptp_rm:@jobId#name}</arg></terminate-job>
        </control-data></resource-manager-builder>"""
            .formatted(submit, status, cancel);
    return Definition.parse(xml.getBytes(StandardCharsets.UTF_8), "site.xml");
  }

  @ParameterizedTest
  @CsvSource({
    "slurm, sbatch --parsable -H --wrap true, scancel, squeue -h -j",
    "site, sbatch --parsable -H --wrap true, scancel, squeue -h -j",
    "gridengine, qsub -terse -h -b y true, qdel, qstat -j"
  })
  void anIdThatWentToAnotherJobIsLeftAlone(String name, String submit, String cancel, String show)
      throws IOException {
    Servers.need(name.equals("gridengine") ? "SGE_ROOT" : "SLURM_CONF");
    if (name.equals("site")) {
      leave(siteFile("sbatch --parsable -H", "squeue -h -o %T -j", cancel), "true");
    } else {
      attributes.put("extraOptions", name.equals("slurm") ? "-H" : "-h");
      leave(shipped(name), "true");
    }
    String other = sh(cancel + " " + id + " >/dev/null; " + submit);
    editRecord(record -> record.addProperty("id", other));
    assertTrue(cancel().isFinal());
    assertFalse(sh(show + " " + other).isEmpty());
    sh(cancel + " " + other);
  }

  @Test
  void anotherJobsAccountsDoNotJudgeOurs() throws IOException {
    Servers.need("SGE_ROOT");
    String other = sh("qsub -terse -cwd -b y false");
    sh("until qacct -j " + other + "; do sleep 0.3; done; sleep 1");
    leave(shipped("gridengine"), "true");
    sh("while qstat -j " + id + "; do sleep 0.3; done");
    editRecord(record -> record.addProperty("id", other));
    assertEquals(JobState.COMPLETED, attach().state());
  }

  @Test
  void aJobWhoseFolderWasDeletedIsStillCancelled() throws IOException {
    Servers.need("SLURM_CONF");
    attributes.put("queue", "closed");
    leave(shipped("slurm"), "true");
    sh("mv " + jobFolder + " away");
    assertEquals(JobState.CANCELLED, cancel().state());
    assertEquals("CANCELLED", sh("squeue -h -t all -o %T -j " + id));
  }

  /** Stand-ins, which break their lines as PBS and LSF do. */
  @ParameterizedTest
  @CsvSource({"pbs,true", "pbs,false", "lsf,true", "lsf,false"})
  void pbsAndLsfAreAskedWhoseJobItIs(String name, boolean ours) throws IOException {
    String path = "$(echo %s | fold -w 17 | sed '2,$s/^/\t/')";
    path = path.formatted(ours ? "$(cat " + folder + "/cwd)" : "/home/bob/simulation");
    String note = "[ $# = 0 ] || [ -f \"$1\" ] || exit 0; pwd >" + folder + "/cwd; echo ";
    String gone = "[ ! -f " + folder + "/killed ] || { echo '%s' >&2; exit 153; }\n";
    command("qsub", note + "21.head");
    command("bsub", note + "'Job <21> is submitted to queue <q>.'");
    command(
        "qstat",
        gone.formatted("qstat: Unknown Job Id 21.head")
            + "echo \"Job Id: 21.head\n    job_state = Q\n    Output_Path = h:"
            + path
            + "/o\"");
    command(
        "bjobs",
        gone.formatted("Job <21> is not found")
            + "echo \"21 ann PEND q\nSubmitted from host <h>, CWD <"
            + path
            + ">;\"");
    for (String other : List.of("pbsnodes", "bqueues", "bhosts")) {
      command(other, "");
    }
    command(name.equals("pbs") ? "qdel" : "bkill", "echo $1 >" + folder + "/killed");
    leave(shipped(name), "true");
    assertTrue(cancel().isFinal());
    assertEquals(ours ? id : "", sh("cat killed 2>/dev/null; true"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnknownSchedulersIdIsTrustedOnlyWhileItIsFresh(boolean fresh) throws IOException {
    command("enqueue", "echo 21");
    command("show", "[ -f " + folder + "/killed ] || echo PENDING");
    command("dequeue", "touch " + folder + "/killed");
    leave(siteFile("enqueue", "show", "dequeue"), "true");
    if (fresh) {
      assertEquals(JobState.CANCELLED, cancel().state());
    } else {
      editRecord(record -> record.addProperty("submitted", "2020-01-01T00:00:00Z"));
      String refusal = assertThrows(IOException.class, this::cancel).getMessage();
      assertTrue(refusal.contains("dequeue"), refusal);
      assertEquals(1, new JobStore(environment).pending().size());
    }
    assertEquals(fresh, Files.exists(folder.resolve("killed")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit 1", "echo 'socket: No such file or directory' >&2"})
  void anErrorThatAParserTakesForTheEndEndsNothing(String failure) throws IOException {
    command("enqueue", "echo 21");
    command(
        "show",
        "cd %s; echo >>asked; [ $(wc -l <asked) -gt 2 ] || { %s; exit; }; [ -f killed ] || echo PENDING"
            .formatted(folder, failure));
    command("dequeue", "touch " + folder + "/killed");
    leave(siteFile("enqueue", "show", "dequeue"), "true");
    reaction = line -> cancelled |= line.startsWith("QUEUED");
    assertEquals(JobState.CANCELLED, attach().state());
    assertTrue(Files.exists(folder.resolve("killed")));
  }

  @Test
  void aRecordOfVersion2NamesItsCluster() throws IOException {
    Files.copy(
        Path.of(System.getProperty("rankline.root"), "testdata/jobs/version2.json"),
        Files.createDirectories(folder.resolve("state/rankline/jobs"))
            .resolve("00000000-0000-0000-0000-000000000001.json"));
    command(
        "scontrol",
        "echo $SLURM_CONF $SLURM_CLUSTERS $3 >%s/asked; echo 'Invalid job id specified' >&2; exit 1"
            .formatted(folder));
    assertTrue(attach().isFinal());
    assertEquals("/etc/slurm/slurm.conf other 4711", sh("cat asked"));
  }

  @Test
  void aProcessThatGotTheJobsIdIsLeftAlone() throws IOException {
    leave(shipped("openmpi"), "true");
    sh("until [ -f " + jobFolder + "/status ]; do sleep 0.1; done; rm " + jobFolder + "/status");
    // The user's own look at the job, which names its folder too.
    Process other =
        new ProcessBuilder("sh", "-c", "tail -f \"$0\"; true", jobFolder + "/submit.out").start();
    try {
      sh("echo " + other.pid() + " $(uname -n) >" + jobFolder + "/pid");
      assertTrue(cancel().isFinal());
      assertEquals(1, other.children().count());
    } finally {
      other.children().forEach(ProcessHandle::destroy);
    }
  }
}
