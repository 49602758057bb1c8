package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.bench.run.Benchmark;
import org.rankline.launch.job.StoredJob;
import org.rankline.launch.ui.PendingJobs;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.ui.Preferences;

/** Follows again the benchmarks that this workspace left. */
public final class PendingBenchmarks implements PendingJobs.Resumption {
  private static final PendingJobs JOBS = new PendingJobs(Attribute.PREFIX);
  private static final String FOLDER = Attribute.PREFIX + "resultFolder";
  private static final String RECORD = Attribute.PREFIX + "record";

  /** What is kept with a job, so that it can be taken up again. */
  static Map<String, String> notes(ILaunchConfiguration configuration, ResultStore store)
      throws CoreException {
    return JOBS.notes(
        configuration,
        Map.of(FOLDER, store.folder().toString(), RECORD, Attribute.RECORD.read(configuration)));
  }

  @Override
  public void start(StoredJob stored, ILaunch launch) throws IOException {
    new BenchmarkJob(
            launch,
            Benchmark.settings(stored),
            new ResultStore(Path.of(stored.notes().get(FOLDER))),
            Boolean.parseBoolean(stored.notes().get(RECORD)),
            (listener, progress) ->
                Benchmark.resume(
                    stored, Preferences.environment(), new DialogPrompter(), listener, progress))
        .start("Finding " + stored.description() + " again...");
  }
}
