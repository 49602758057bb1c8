package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.bench.Result;
import org.rankline.bench.file.ResultFile;
import org.rankline.launch.ui.SavedFiles;

/** The folder in which a launch configuration's runs are saved, each in a file of its own. */
record ResultStore(Path folder) {
  static final String FOLDER = "results";
  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss");
  private static final Object NAMING = new Object();

  /** Makes the folder now, so that a wrong one does not cost a run. */
  static ResultStore of(ILaunchConfiguration configuration) throws CoreException, IOException {
    IFile stored = configuration.getFile();
    Path base =
        stored == null ? SavedFiles.workspace() : stored.getProject().getLocation().toPath();
    String named = Attribute.RESULT_FOLDER.read(configuration).strip();
    Path folder = base.resolve(named.isEmpty() ? FOLDER : named);
    if (Files.exists(folder) && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new IOException(
          folder + " is not a folder that may be written to. Choose another result folder.");
    }
    return new ResultStore(Files.createDirectories(folder));
  }

  Path save(Result result) throws IOException {
    String name = name(result);
    Path file = Files.createDirectories(folder).resolve(name + ".json");
    synchronized (NAMING) {
      for (int copy = 2; Files.exists(file); copy++) {
        file = folder.resolve(name + "-" + copy + ".json");
      }
      ResultFile.write(file, result);
    }
    SavedFiles.refresh(file);
    return file;
  }

  /** Where a run's trace goes: beside its result, if it has one. */
  Path traceFor(Result result, Optional<Path> saved) {
    String name = saved.map(file -> file.getFileName().toString()).orElseGet(() -> name(result));
    return folder.resolve(name.replaceFirst("\\.json$", "") + ".rankline");
  }

  private static String name(Result result) {
    return result.run().orElseThrow().pattern() + "-" + STAMP.format(LocalDateTime.now());
  }
}
