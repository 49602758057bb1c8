package org.rankline.trace.recorder;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.container.RecordingWriter;
import org.rankline.trace.formats.recording.symbols.Symbols;

/**
 * Saves a recording on a disk that has no room for a copy of it. Each rank's file is copied into a
 * zip in the same folder, and deleted once that is on the disk, so that every record is in the
 * folder at every moment. The zip is then renamed.
 */
final class FileMover {
  private FileMover() {}

  /** Whether deleting the ranks' files makes room for the trace. */
  static boolean canMove(Path folder, Path out) throws IOException {
    return TraceOutput.isNativeFile(out)
        && Files.isDirectory(TraceOutput.target(out).getParent())
        && Files.getFileStore(folder)
            .equals(Files.getFileStore(TraceOutput.target(out).getParent()));
  }

  static void move(Path folder, Manifest manifest, Symbols symbols, Path out, Progress progress)
      throws IOException {
    List<RecordingFile> files =
        RecordingFile.inFolder(folder).stream().filter(RecordingFile::isOfRank).toList();
    Path packed = folder.resolve(RecordingFile.PACKED);
    FileChannel channel =
        FileChannel.open(packed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    int moved = 0;
    try (channel;
        RecordingWriter zip =
            new RecordingWriter(
                new BufferedOutputStream(Channels.newOutputStream(channel)), manifest)) {
      symbols.addTo(zip);
      for (RecordingFile file : files) {
        progress.report("Moving the ranks' records", (double) moved / files.size());
        zip.add(file);
        channel.force(true);
        moved++;
        Files.delete(folder.resolve(file.name()));
      }
      zip.finish();
    } finally {
      if (moved == 0) {
        Files.delete(packed);
      }
    }
    Path target = TraceOutput.target(out);
    if (Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(packed, Files.getPosixFilePermissions(target));
    }
    Files.move(packed, target, StandardCopyOption.ATOMIC_MOVE);
  }
}
