package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.Ending;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.symbols.Addresses;
import org.rankline.trace.model.Limits;

/**
 * What can be said of a recording without an index. Of a rank that finished, it reads the header.
 */
public final class RecordingSummary {
  private RecordingSummary() {}

  /**
   * The warnings about a folder or a saved recording: missing ranks, stops, and where the run
   * ended.
   *
   * @return empty if no rank has left anything
   */
  public static Optional<List<String>> warnings(
      Path recording, Manifest manifest, Progress progress) throws IOException {
    List<String> warnings = new ArrayList<>();
    List<RecordingFile> files =
        Files.isDirectory(recording)
            ? RecordingFile.inFolder(recording)
            : RecordingFile.inZip(recording, warnings::add);
    try {
      Run run = new Run(files, warnings::add, progress::checkCancelled);
      if (run.ranks.isEmpty()) {
        if (warnings.isEmpty()) {
          return Optional.empty();
        }
        throw new IOException(recording + ": " + warnings.get(0));
      }
      Endings endings = new Endings(run, manifest.ended());
      run.survey(rank -> rank.header().ending().kind() != Ending.Kind.FINISHED, warnings::add);
      warnings.addAll(endings.warnings());
    } catch (Limits.Exceeded e) {
      warnings.add("The recording will not open: it has " + e.getMessage() + ".");
    }
    return Optional.of(warnings);
  }

  /** Adds the addresses in the stacks of these ranks' files, as far as they can be read. */
  public static void findAddresses(
      List<RecordingFile> files, Addresses addresses, Progress progress) {
    for (RecordingFile file : files) {
      progress.checkCancelled();
      Run.findAddresses(file, addresses);
    }
  }

  /** Whether a rank that writes into this folder is running on this host. */
  public static boolean runsHere(Path folder) throws IOException {
    try {
      Run run = new Run(RecordingFile.inFolder(folder), warning -> {}, () -> {});
      return new Endings(run, false).isRunning();
    } catch (Limits.Exceeded e) {
      return false;
    }
  }
}
