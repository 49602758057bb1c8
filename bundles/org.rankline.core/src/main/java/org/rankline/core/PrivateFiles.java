package org.rankline.core;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Creates files and folders that only their owner may read, from their first moment. */
public final class PrivateFiles {
  private static final String FOLDER_MODE = "rwx------";
  private static final String FILE_MODE = "rw-------";

  private PrivateFiles() {}

  /** Creates a folder that must not exist yet. */
  public static Path createFolder(Path folder) throws IOException {
    return Files.createDirectory(folder, mode(folder, FOLDER_MODE));
  }

  /** Creates a file that must not exist yet, and opens it for writing and as the options say. */
  public static FileChannel create(Path file, OpenOption... options) throws IOException {
    Set<OpenOption> all = new HashSet<>(List.of(options));
    all.addAll(List.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
    return FileChannel.open(file, all, mode(file, FILE_MODE));
  }

  /** Creates a file that must not exist yet. */
  public static OutputStream newOutputStream(Path file) throws IOException {
    return Channels.newOutputStream(create(file));
  }

  /** Closes an existing folder to others, if that can be done. */
  public static void restrictFolder(Path folder) {
    try {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(FOLDER_MODE));
    } catch (IOException | UnsupportedOperationException notOurs) {
      // It is another user's, or its file system has one mode for all.
    }
  }

  static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static FileAttribute<?>[] mode(Path path, String mode) {
    return hasModes(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
