package org.rankline.trace.recorder.ui;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.rankline.core.Progress;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.launch.ui.RunRecorder;
import org.rankline.trace.recorder.NothingRecordedException;
import org.rankline.trace.recorder.Recorder;

/** Lends the recorder to other launch types, such as the benchmark. */
public final class OtherRuns implements RunRecorder {
  @Override
  public Program wrap(Site site, Toolchain tools, Program program, Progress progress)
      throws IOException {
    return Recorder.prepare(site, tools, progress).wrap(program);
  }

  @Override
  public void collect(Job job, Path trace, Consumer<String> console, Progress progress)
      throws IOException {
    try {
      Recorder.collect(job, trace, progress)
          .forEach(warning -> console.accept("Warning: " + warning));
      TraceFiles.announce(trace, console);
    } catch (NothingRecordedException e) {
      console.accept("Warning: " + e.getMessage());
    }
  }
}
