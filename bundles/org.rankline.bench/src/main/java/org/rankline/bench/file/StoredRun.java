package org.rankline.bench.file;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankline.bench.RunInfo;

/** The field {@code run} of a result file, as Gson binds it. Any of its fields may be absent. */
record StoredRun(
    @Nullable String date,
    RunInfo.@Nullable Status status,
    @Nullable String failure,
    @Nullable Boolean damagedData,
    @Nullable String pattern,
    @Nullable String sizes,
    @Nullable String transport,
    @Nullable String mpi,
    @Nullable String java,
    @Nullable String target,
    @Nullable String ssh,
    @Nullable String jobId,
    @Nullable List<String> repairs,
    @Nullable List<String> hosts,
    @Nullable List<String> cores,
    @Nullable List<Integer> iterations,
    @Nullable List<String> warnings) {
  static StoredRun of(RunInfo run) {
    return new StoredRun(
        run.date(),
        run.status(),
        run.failure(),
        run.damagedData(),
        run.pattern(),
        run.sizes(),
        run.transport(),
        run.mpi(),
        run.java(),
        run.origin().target(),
        run.origin().sshHost(),
        run.origin().jobId(),
        run.origin().repairs(),
        run.hosts(),
        run.cores(),
        run.iterations(),
        run.warnings());
  }

  RunInfo toRunInfo() {
    return new RunInfo(
        text(date),
        Objects.requireNonNullElse(status, RunInfo.Status.FINISHED),
        text(failure),
        text(pattern),
        text(sizes),
        text(transport),
        text(mpi),
        text(java),
        list(hosts),
        list(warnings),
        new RunInfo.Origin(text(target), text(ssh), text(jobId), list(repairs)),
        list(cores),
        list(iterations),
        damagedData == null ? RunInfo.wordsTellOfDamage(text(failure)) : damagedData);
  }

  private static String text(@Nullable String text) {
    return text == null ? "" : text;
  }

  private static <T> List<T> list(@Nullable List<T> list) {
    return list == null ? List.of() : list;
  }
}
