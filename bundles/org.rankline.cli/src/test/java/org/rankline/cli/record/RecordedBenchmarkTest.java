package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.bench.Result;
import org.rankline.bench.run.Benchmark;
import org.rankline.bench.run.BenchmarkRequest;
import org.rankline.bench.run.Pattern;
import org.rankline.bench.run.Settings;
import org.rankline.bench.run.Sizes;
import org.rankline.cli.CommandResult;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.trace.recorder.Recorder;

/** A benchmark that is submitted with the recorder, as the IDE does it, and then left. */
@Timeout(180)
class RecordedBenchmarkTest {
  @TempDir Path folder;

  @Test
  void attachingSavesItsTraceAndReplacesNoOther() throws IOException {
    Map<String, String> environment = Recordings.environment(folder);
    Target target =
        new Target(
            new Definitions(environment).get("openmpi"),
            Map.of(),
            new Placement(2, "", 0),
            "",
            "",
            List.of(),
            Map.of(),
            "");
    Settings settings = new Settings(Pattern.PING_PONG, 2, Sizes.parse("8"), 3, 2);
    List<Job> jobs = new ArrayList<>();
    Benchmark.Listener ide =
        new Benchmark.Listener() {
          @Override
          public void output(String line) {}

          @Override
          public Program staged(Site site, Toolchain tools, Program program) throws IOException {
            return Recorder.prepare(site, tools, Progress.NONE).wrap(program);
          }

          @Override
          public void submitted(Job job) {
            jobs.add(job);
            job.detach();
          }
        };
    BenchmarkRequest request = new BenchmarkRequest(settings, target, "native", "", "", "");
    Result left = Benchmark.run(request, environment, Prompter.NONE, Map.of(), ide, Progress.NONE);
    assertEquals(1, jobs.size(), left.notes().toString());
    Path earlier = Files.writeString(folder.resolve("r.rankline"), "an earlier trace");

    CommandResult said =
        Recordings.run(
            folder, "jobs", "--attach", jobs.get(0).id(), "-o", folder.resolve("r.json"));
    assertEquals(0, said.status(), said.err());
    assertEquals("an earlier trace", Files.readString(earlier));
    CommandResult profile = Recordings.run(folder, "profile", folder.resolve("r-2.rankline"));
    assertTrue(profile.out().contains("MPI_Send"), profile.toString());
    assertFalse(Files.exists(Path.of(jobs.get(0).folder())));
  }
}
