package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.ToolOverrides;
import org.rankline.launch.toolchain.Toolchain;

/** Fits a recorded job's launcher and recorder to the MPI that its program links. */
final class JobPreparation {
  private static final Map<MpiKind, String> LAUNCHERS =
      Map.of(MpiKind.OPEN_MPI, "openmpi", MpiKind.MPICH, "mpich");

  private JobPreparation() {}

  /**
   * Opens the target. One MPI's launcher cannot start the other's programs, so a plain launcher
   * with no settings of its own gives way to the program's.
   *
   * @throws IOException also if the trace would replace one of the program's files
   */
  static Site open(
      Target target,
      List<String> words,
      Path out,
      Map<String, String> environment,
      Prompter prompter,
      Progress progress)
      throws IOException {
    for (String word : words) {
      if (word.indexOf(TraceOutput.UNDECODED) >= 0) {
        throw new IOException(
            word
                + ": this is no text in the locale's encoding, and a job would get it changed. Record your own mpirun line instead.");
      }
    }
    Site site = Site.open(target, environment, prompter, progress);
    Target fitting = null;
    try {
      ProgramMpi program = new ProgramMpi(site, words, progress);
      if (site.connection().isLocal()) {
        List<String> used = new ArrayList<>(words);
        used.addAll(program.executables().values());
        String directory = target.directory().replaceFirst("^~(?=/|$)", "");
        boolean atHome = !directory.equals(target.directory());
        TraceOutput.checkNotAmong(
            out, used, Path.of(atHome ? site.connection().home() : "", directory));
      }
      MpiKind linked = program.library().map(ProgramMpi.Library::kind).orElse(MpiKind.UNKNOWN);
      fitting = withLauncherOf(linked, target, new Definitions(environment));
    } finally {
      if (fitting != target) {
        site.close();
      }
    }
    return fitting == target ? site : Site.open(fitting, environment, prompter, progress);
  }

  private static Target withLauncherOf(MpiKind linked, Target target, Definitions definitions)
      throws IOException {
    MpiKind demanded = Toolchain.demandedBy(target);
    if (linked == MpiKind.UNKNOWN
        || demanded == MpiKind.UNKNOWN
        || demanded == linked
        || !target.attributes().values().stream().allMatch(String::isBlank)
        || !Arrays.equals(
            target.definition().xml(), definitions.get(LAUNCHERS.get(demanded)).xml())) {
      return target;
    }
    return new Target(
        definitions.get(LAUNCHERS.get(linked)),
        Map.of(),
        target.placement(),
        target.sshHost(),
        target.sshConfig(),
        target.setup(),
        target.environment(),
        target.directory());
  }

  /** The program with the recorder in its ranks. */
  static Program recorded(Site site, List<String> words, RecorderOptions options, Progress progress)
      throws IOException {
    ProgramMpi program = new ProgramMpi(site, words, progress);
    String mpicc = options.mpicc();
    String compiler =
        program.library().isEmpty() ? mpicc : program.tools("", mpicc, progress).mpicc();
    Toolchain building = Toolchain.probe(site, new ToolOverrides("", "", compiler), progress);
    // The header of the standard ABI names no MPI, but that of the same installation's mpicc does.
    String plain = compiler.replaceFirst("(?<=mpicc)_abi| -mpi[-_]abi", "");
    Toolchain starting =
        plain.equals(compiler)
            ? building
            : Toolchain.probe(site, new ToolOverrides("", "", plain), progress);
    starting.mpiFinding().require();
    return Recorder.prepare(site, building, progress)
        .wrap(starting.program(words, Map.of()), options);
  }
}
