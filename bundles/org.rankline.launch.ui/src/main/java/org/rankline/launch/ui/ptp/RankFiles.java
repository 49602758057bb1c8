package org.rankline.launch.ui.ptp;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.eclipse.core.runtime.ILog;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;

/**
 * The wrapper that PTP runs, and the files in which it leaves each rank's output and exit status.
 * PTP itself gives neither for a batch job. No two ranks share a file, as NFS cannot append safely.
 */
final class RankFiles {
  // A rank stops when the wrapper is removed: PTP cannot cancel a launch that blocks.
  private static final String RUN =
      """
      #!/bin/sh
      export RANKLINE_JOB=%s
      rank=$(mktemp -d "$RANKLINE_JOB/rank.XXXXXXXX") || exit
      /bin/sh "$RANKLINE_JOB/program" >"$rank/output" 2>&1 &
      program=$!
      trap 'kill "$program"' TERM INT
      (while [ -e "$RANKLINE_JOB/run" ] && kill -0 "$program"; do sleep 2; done
        [ -e "$RANKLINE_JOB/run" ] || kill "$program") >/dev/null 2>&1 &
      watcher=$!
      wait "$program"
      status=$?
      kill "$watcher" 2>/dev/null
      echo "$status" >"$rank/status"
      exit "$status"
      """;

  // Until a rank has ended, its last line counts only once it is whole.
  private static final String READ =
      """
      for rank in rank.*; do
        [ -f "$rank/output" ] || continue
        status=$(cat "$rank/status" 2>/dev/null)
        echo "$rank ${status:--}"
        [ -s "$rank/output" ] || continue
        last=$(($(wc -l <"$rank/output")))
        [ -z "$status" ] || last=$((last + 1))
        case $rank in %s *) seen=0 ;; esac
        awk -v seen="$seen" -v last="$last" 'NR > seen && NR <= last { print "|" $0 }' "$rank/output"
      done
      """;

  private final Connection connection;
  private final String folder;
  private final Map<String, Integer> linesSeen = new HashMap<>();
  private final Map<String, Integer> statuses = new HashMap<>();

  private RankFiles(Connection connection, String folder) {
    this.connection = connection;
    this.folder = folder;
  }

  static RankFiles stage(Site site, Program program, Progress progress) throws IOException {
    RankFiles files =
        new RankFiles(site.connection(), site.cacheFolder() + "/ptp-" + UUID.randomUUID());
    if (!Shell.isPlain(files.folder)) {
      throw new IOException(
          "PTP does not quote paths, so it cannot run a program in "
              + site.cacheFolder()
              + ". Set XDG_CACHE_HOME in the target's environment to a folder with a plain path.");
    }
    files.run("mkdir -p -m 700 " + files.folder, progress);
    files.put(files.folder + "/program", site.script(program));
    files.put(files.wrapper(), RUN.formatted(files.folder));
    files.run("chmod +x " + files.wrapper(), progress);
    return files;
  }

  private void put(String path, String text) throws IOException {
    connection.upload(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), path);
  }

  String folder() {
    return folder;
  }

  String wrapper() {
    return folder + "/run";
  }

  /** Passes on the lines that are new, and says whether there were any. */
  boolean read(Consumer<String> lines) throws IOException {
    StringBuilder cases = new StringBuilder();
    linesSeen.forEach(
        (rank, seen) ->
            cases.append(seen == 0 ? "" : Shell.quote(rank) + ") seen=" + seen + " ;; "));
    String answer = run("cd " + folder + " || exit\n" + READ.formatted(cases), Progress.NONE);
    boolean news = false;
    String rank = "";
    for (String line : answer.split("\n")) {
      if (line.startsWith("|")) {
        linesSeen.merge(rank, 1, Integer::sum);
        lines.accept(line.substring(1));
        news = true;
      } else if (line.matches("rank\\.\\w+ (-|\\d{1,3})")) {
        String[] fields = line.split(" ");
        rank = fields[0];
        linesSeen.putIfAbsent(rank, 0);
        if (!fields[1].equals("-")) {
          statuses.put(rank, Integer.valueOf(fields[1]));
        }
      }
    }
    return news;
  }

  boolean haveStarted() {
    return !linesSeen.isEmpty();
  }

  /** No rank of an MPI program ends well before all have started, so none is missed here. */
  boolean haveAllEnded() {
    return haveStarted() && statuses.size() == linesSeen.size();
  }

  /** The lowest status but 0, since the ranks that a launcher kills have high ones; else 0. */
  int exitStatus() {
    return statuses.values().stream().filter(status -> status != 0).min(Integer::compare).orElse(0);
  }

  /** Also stops the ranks that still run. A failure here must not cost the user a result. */
  void remove() {
    try {
      run("rm -rf " + folder + " || rm -rf " + folder, Progress.NONE);
    } catch (IOException e) {
      ILog.of(RankFiles.class).warn("Could not remove " + folder + " on " + connection.name(), e);
    }
  }

  private String run(String script, Progress progress) throws IOException {
    Output output = connection.run(script, progress);
    if (output.status() != 0) {
      throw new IOException(folder + " on " + connection.name() + ": " + output.text());
    }
    return output.out();
  }
}
