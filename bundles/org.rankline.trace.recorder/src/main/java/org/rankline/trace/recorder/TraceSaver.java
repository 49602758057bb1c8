package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.trace.export.Export;
import org.rankline.trace.export.ExportFormat;
import org.rankline.trace.formats.recording.RecordingFormat;
import org.rankline.trace.formats.recording.RecordingSummary;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.container.RecordingWriter;
import org.rankline.trace.formats.recording.symbols.Addresses;
import org.rankline.trace.formats.recording.symbols.Machine;
import org.rankline.trace.formats.recording.symbols.Symbols;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/**
 * Makes the trace file of a run, whole or not at all: the ranks' files and their symbols in one zip
 * or, for a name that ends in {@code .clog2}, their export. Each way returns warnings.
 */
final class TraceSaver {
  private static final String SAVING = "Saving the recording";

  /** Makes each rank's file ready in turn. */
  private interface Ranks {
    RecordingFile file(int index) throws IOException;
  }

  private final Path out;
  private final Manifest manifest;
  private final Machine machine;
  private final Progress progress;
  private Symbols symbols = Symbols.NONE;

  /**
   * @param machine where the program and its libraries are
   */
  TraceSaver(Path out, Manifest manifest, Machine machine, Progress progress) {
    this.machine = machine;
    this.out = out;
    this.manifest = manifest;
    this.progress = progress;
  }

  /** Saves a folder, and leaves it as it is. */
  List<String> copy(Path folder) throws IOException {
    List<RecordingFile> files = RecordingFile.inFolder(folder);
    symbols = Symbols.among(files, resolvedAgain -> {});
    if (symbols.isEmpty()) {
      Addresses addresses = new Addresses();
      RecordingSummary.findAddresses(files, addresses, progress);
      resolve(addresses);
    }
    List<String> warnings = warnings(folder);
    if (TraceOutput.isClog2(out)) {
      export(folder);
    } else {
      pack(folder);
    }
    return warnings;
  }

  /**
   * Saves a folder that the caller is about to remove. If the disk has no room for a copy, the
   * files are moved. After a failure the folder still opens whole.
   */
  List<String> take(Path folder) throws IOException {
    try {
      return copy(folder);
    } catch (NothingRecordedException e) {
      throw e;
    } catch (IOException perhapsNoRoom) {
      if (TraceOutput.isClog2(out) || !FileMover.canMove(folder, out)) {
        throw perhapsNoRoom;
      }
      try {
        List<String> warnings = warnings(folder);
        FileMover.move(folder, manifest, symbols, out, progress);
        return warnings;
      } catch (IOException again) {
        perhapsNoRoom.addSuppressed(again);
        throw perhapsNoRoom;
      }
    }
  }

  /** Saves files of another machine. A native trace takes them as they arrive. */
  List<String> fetch(Connection connection, String folder, List<String> names) throws IOException {
    if (TraceOutput.isNativeFile(out)) {
      download(connection, folder, names, out);
      return warnings(out);
    }
    try (ScratchFolder scratch = new ScratchFolder(out)) {
      download(connection, folder, names, scratch.path().resolve(RecordingFile.PACKED));
      return copy(scratch.path());
    }
  }

  private List<String> warnings(Path recording) throws IOException {
    List<String> warnings =
        new ArrayList<>(
            RecordingSummary.warnings(recording, manifest, progress)
                .orElseThrow(NothingRecordedException::new));
    warnings.addAll(symbols.warnings());
    symbols.hint().ifPresent(warnings::add);
    return warnings;
  }

  private void resolve(Addresses addresses) throws IOException {
    progress.report("Looking up functions and lines", 0);
    symbols = Symbols.resolve(addresses, machine);
  }

  /** A file that changes as it is stored, since its rank still runs, is stored from a copy. */
  private void pack(Path folder) throws IOException {
    List<RecordingFile> files =
        RecordingFile.inFolder(folder).stream().filter(RecordingFile::isOfRank).toList();
    if (manifest.ended()) {
      try {
        write(out, files.size(), SAVING, files::get);
        return;
      } catch (ZipException changed) {
        if (TraceOutput.isStream(out)) {
          throw new IOException(folder + ": a rank is still writing into this folder", changed);
        }
      }
    }
    try (ScratchFolder scratch = new ScratchFolder(out)) {
      write(
          out,
          files.size(),
          SAVING,
          i -> {
            try (FileBytes bytes = files.get(i).open()) {
              return copy(files.get(i).name(), bytes::copyTo, scratch);
            }
          });
    }
  }

  private void download(Connection connection, String folder, List<String> names, Path file)
      throws IOException {
    Progress cancellation = progress.silent();
    Addresses addresses = new Addresses();
    try (ScratchFolder scratch = new ScratchFolder(file)) {
      write(
          file,
          names.size(),
          "Fetching the ranks' records",
          i -> {
            String path = folder + "/" + names.get(i);
            RecordingFile copy =
                copy(names.get(i), to -> connection.download(path, to, cancellation), scratch);
            RecordingSummary.findAddresses(List.of(copy), addresses, progress);
            if (i == names.size() - 1) {
              resolve(addresses);
            }
            return copy;
          });
    }
  }

  /** Each copy replaces the one before it, so that only one rank's file needs room twice. */
  private static RecordingFile copy(String name, AtomicFiles.Content content, ScratchFolder scratch)
      throws IOException {
    Path copy = scratch.path().resolve("rank");
    Files.deleteIfExists(copy);
    AtomicFiles.write(copy, content);
    return RecordingFile.of(name, copy);
  }

  private void write(Path file, int count, String phase, Ranks ranks) throws IOException {
    AtomicFiles.write(
        file,
        stream -> {
          try (RecordingWriter zip = new RecordingWriter(stream, manifest)) {
            for (int i = 0; i < count; i++) {
              progress.checkCancelled();
              progress.report(phase, (double) i / count);
              zip.add(ranks.file(i));
            }
            symbols.addTo(zip);
            zip.finish();
          }
        });
  }

  private void export(Path folder) throws IOException {
    try (ScratchFolder scratch = new ScratchFolder(out)) {
      Traces traces =
          new Traces(
              List.of(new RecordingFormat(manifest, symbols)), scratch.path(), Long.MAX_VALUE);
      try (Trace trace = traces.open(folder, progress);
          Query query = trace.query()) {
        new Export(ExportFormat.CLOG2, TimeRange.ALL, out, List.of()).write(query, progress);
      }
    }
  }
}
