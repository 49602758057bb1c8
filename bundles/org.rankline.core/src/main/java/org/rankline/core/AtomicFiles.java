package org.rankline.core;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a reader sees either the old content or all of the new. */
public final class AtomicFiles {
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

  /** Writes to a side file in the same folder, then renames it over {@code file}. */
  public static void write(Path file, Content content) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "is a folder");
    }
    // Not createTempFile, whose result only its owner may read.
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path side = file.toAbsolutePath().resolveSibling(".rankline-" + name + ".tmp");
    try {
      try (OutputStream out = new BufferedOutputStream(new Named(create(side, file), file))) {
        content.writeTo(out);
      }
      Files.move(side, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(side);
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

  /** Creates the side file; a failure names the file that the user asked for. */
  private static OutputStream create(Path side, Path file) throws IOException {
    try {
      return Files.newOutputStream(side, StandardOpenOption.CREATE_NEW);
    } catch (NoSuchFileException e) {
      throw new FileSystemException(file.toString(), null, "its folder does not exist");
    } catch (AccessDeniedException e) {
      throw new FileSystemException(file.toString(), null, "its folder may not be written to");
    }
  }
}
