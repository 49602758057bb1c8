package org.rankline.launch.job;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.step.Submission;

/** A job's folder on the target. Its path is plain, since definitions paste it in unquoted. */
record JobFolder(String path) {
  /** What the submit command, or the launcher of an interactive job, printed. */
  String log() {
    return path + "/submit.out";
  }

  /** A script that repeats what a batch job's submit command printed, each stream on its own. */
  String answer() {
    return "cat " + log() + " 2>/dev/null; cat " + path + "/submit.err >&2 2>/dev/null";
  }

  String command(String verb) {
    return "/bin/sh " + path + "/control.sh " + verb + "\n";
  }

  /** A script that gives a job which is found again the control script of this version. */
  String refresh() throws IOException {
    return "cd %s && printf %%s %s >control.new && mv control.new control.sh\n"
        .formatted(path, Shell.quote(Scripts.resource("control.sh")));
  }

  /**
   * A script that removes Rankline's own files and the given ones, and prints the names of what is
   * left. The folder goes only if nothing is.
   */
  String removal(Collection<String> files) {
    List<String> inside =
        files.stream()
            .filter(file -> file.startsWith(path + "/") && !file.contains("/.."))
            .toList();
    return """
        [ -d %1$s ] || exit 0
        cd %1$s || exit
        rm -rf program rank.sh control.sh control.new submit.sh submit.out submit.err status pid \\
          claim ranks clock limit cancelled scratch/program %2$s || exit
        rmdir trace scratch 2>/dev/null
        cd / && rmdir %1$s 2>/dev/null || ls -A %1$s | sed '/^\\.nfs/d'
        """
        .formatted(path, Shell.join(inside));
  }

  LaunchRequest request(Target target, Program program, String user, String home) {
    return new LaunchRequest(
        target.placement(),
        path + "/program",
        path,
        target.environment(),
        target.setup(),
        program.mpi(),
        program.launcher(),
        program.slots(),
        program.spread(),
        user,
        home);
  }

  /** The script that stands in for the program, so that no definition handles the user's words. */
  String wrapper(String directory, Target target, Program program) throws IOException {
    Map<String, String> environment = new TreeMap<>(target.environment());
    environment.putAll(program.environment());
    environment.put("RANKLINE_JOB", path);
    return "#!/bin/sh\n"
        + Scripts.exports(environment)
        + Scripts.cd(directory)
        + "exec /bin/sh "
        + path
        + "/rank.sh "
        + Shell.join(program.words())
        + "\n";
  }

  /** A script that creates the folder with all that the job needs. */
  String staging(Target target, Submission submission, String wrapper) throws IOException {
    Map<String, String> files = new TreeMap<>(submission.files());
    files.put(path + "/program", wrapper);
    files.put(path + "/rank.sh", Scripts.resource("rank.sh"));
    files.put(path + "/control.sh", Scripts.resource("control.sh"));
    String errors = target.definition().isBatch() ? "exec 2>" + path + "/submit.err\n" : "";
    files.put(
        path + "/submit.sh", errors + Scripts.prepared(target, Scripts.exec(submission.step())));
    StringBuilder script =
        new StringBuilder(
            """
        set -e
        put() { mkdir -p -- "$(dirname -- "$1")"; printf %%s "$2" >"$1"; chmod u+x "$1"; }
        mkdir -p "$(dirname %1$s)"
        mkdir -m 700 %1$s %1$s/ranks
        """
                .formatted(path));
    files.forEach((file, text) -> script.append("put " + Shell.join(List.of(file, text)) + "\n"));
    return script.toString();
  }
}
