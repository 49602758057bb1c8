package org.rankline.core;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a reader sees either the old content or all of the new. */
public final class AtomicFiles {
  private static final String CLOSED_FOLDER = "its folder may not be written to";

  private AtomicFiles() {}

  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Writes the text as UTF-8. */
  public static void writeString(Path file, String text) throws IOException {
    write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * Writes to a side file, then renames it over the file that the name or its links lead to, whose
   * mode it keeps. A FIFO, a device or an open descriptor is written into instead.
   */
  public static void write(Path file, Content content) throws IOException {
    writeCopy(List.of(), file, content);
  }

  /** As {@link #write}, but a new file is private unless everybody may read all its sources. */
  public static void writeCopy(Collection<Path> sources, Path file, Content content)
      throws IOException {
    Destination destination = Destination.of(file);
    Path path = destination.path();
    if (destination.isStream()) {
      fill(
          Files.newOutputStream(file, StandardOpenOption.WRITE, StandardOpenOption.APPEND),
          file,
          content);
      return;
    }
    boolean keepsMode = PrivateFiles.hasModes(path) && Files.exists(path);
    PosixFileAttributes old =
        keepsMode ? Files.readAttributes(path, PosixFileAttributes.class) : null;
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path side = path.resolveSibling(".rankline-" + name + ".tmp");
    try {
      fill(create(side, keepsMode || !arePublic(sources), file), file, content);
      if (keepsMode) {
        takeOver(old, side);
      }
      Files.move(side, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(side);
    }
  }

  /** Refuses, before long work, a file that {@link #write} could not write after it. */
  public static void checkWritable(Path file) throws IOException {
    Destination destination = Destination.of(file);
    if (destination.isStream() && !Files.isWritable(file)) {
      throw Destination.refusal(file, "may not be written to");
    }
    if (!destination.isStream() && !Files.isWritable(destination.path().getParent())) {
      throw Destination.refusal(file, CLOSED_FOLDER);
    }
  }

  /** Whether the output exists and is one of the inputs, under whatever name or link. */
  public static boolean isAnyOf(Path output, Collection<Path> inputs) throws IOException {
    if (!Files.exists(output)) {
      return false;
    }
    for (Path input : inputs) {
      if (Files.exists(input) && Files.isSameFile(output, input)) {
        return true;
      }
    }
    return false;
  }

  /** The JDK reports a full disk without a file's name. A buffer in front writes only arrays. */
  private static final class Named extends FilterOutputStream {
    private final Path file;

    Named(OutputStream out, Path file) {
      super(out);
      this.file = file;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        out.write(bytes, from, length);
      } catch (IOException e) {
        throw new IOException(file + ": " + Failures.describe(e), e);
      }
    }
  }

  private static void fill(OutputStream stream, Path file, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(new Named(stream, file))) {
      content.writeTo(out);
    }
  }

  private static boolean arePublic(Collection<Path> sources) throws IOException {
    for (Path source : sources) {
      if (PrivateFiles.hasModes(source)
          && !Files.getPosixFilePermissions(source).contains(PosixFilePermission.OTHERS_READ)) {
        return false;
      }
    }
    return true;
  }

  /** Creates the side file; a failure names the file that the user asked for. */
  private static OutputStream create(Path side, boolean isPrivate, Path file) throws IOException {
    try {
      return isPrivate
          ? PrivateFiles.newOutputStream(side)
          : Files.newOutputStream(side, StandardOpenOption.CREATE_NEW);
    } catch (AccessDeniedException e) {
      throw Destination.refusal(file, CLOSED_FOLDER);
    }
  }

  /** Gives the private side file the old one's group, mode and owner, as far as that is allowed. */
  private static void takeOver(PosixFileAttributes old, Path side) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(side, PosixFileAttributeView.class);
    Set<PosixFilePermission> mode = new HashSet<>(old.permissions());
    try {
      view.setGroup(old.group());
    } catch (FileSystemException notInThatGroup) {
      // What one group was allowed must not pass to another.
      mode.removeAll(PosixFilePermissions.fromString("---rwx---"));
    }
    try {
      view.setPermissions(mode);
      view.setOwner(old.owner());
    } catch (FileSystemException notAllowed) {
      // Some file systems have one mode for all, and only root may give a file away.
    }
  }
}
