package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.core.PrivateFiles;
import org.rankline.trace.formats.otf2.Anchor;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormatException;

/**
 * Where an archive goes: the anchor NAME.otf2, and beside it NAME.def and the folder NAME. The user
 * names only the first, so the other two are replaced only if they are an earlier export's.
 */
public final class ArchiveFiles {
  /** Writes an archive's files. */
  interface Content {
    /** Fills the folder and writes the global definitions, and returns the anchor's bytes. */
    ByteBuffer write(Path folder, Path definitions) throws IOException;
  }

  private static final String EXTENSION = ".otf2";
  private static final Pattern MEMBER = Pattern.compile("[0-9]+\\.(evt|def)");

  private final Path anchor;
  private final Path definitions;
  private final Path folder;
  private final List<Path> sources;

  /** The archive will be no more readable than its sources. */
  public ArchiveFiles(Path anchor, List<Path> sources) throws IOException {
    String name = String.valueOf(anchor.getFileName());
    if (!name.endsWith(EXTENSION) || name.equals(EXTENSION)) {
      throw refusal(
          anchor, "OTF2's tools need a name such as run.otf2, with the ending in small letters");
    }
    String stem = name.substring(0, name.length() - EXTENSION.length());
    this.anchor = anchor;
    this.sources = sources;
    definitions = anchor.resolveSibling(stem + ".def");
    folder = anchor.resolveSibling(stem);
  }

  /** Refuses a place that cannot be written, or that holds something of somebody else's. */
  public void check() throws IOException {
    AtomicFiles.checkWritable(anchor);
    if (exists(anchor) && !isPlainFile(anchor)) {
      throw refusal(anchor, "is no plain file, and an archive's other files must lie beside it");
    }
    for (Path part : List.of(folder, definitions)) {
      if (exists(part)
          && !(isOurs() && (part == folder ? holdsOnlyMembers() : isPlainFile(part)))) {
        throw refusal(
            anchor,
            "the archive needs the name "
                + part
                + ", which is taken by more than an earlier export; choose another name");
      }
    }
  }

  /** Builds the archive in a private folder, and moves it into place with the anchor last. */
  void publish(Content content) throws IOException {
    String name = ".rankline-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
    Path side = PrivateFiles.createFolder(anchor.resolveSibling(name));
    Path made = side.resolve("new");
    try {
      Files.createDirectory(made);
      ByteBuffer bytes = content.write(made, side.resolve("new.def"));
      List<Path> models = new ArrayList<>(sources);
      if (exists(anchor)) {
        models.add(anchor);
      }
      AtomicFiles.writeCopy(
          models, side.resolve("new.otf2"), out -> out.write(bytes.array(), 0, bytes.limit()));
      shareLikeTheAnchor(side);
    } catch (IOException e) {
      delete(side);
      throw new IOException(anchor + ": " + Failures.describe(e), e);
    } catch (RuntimeException | Error e) {
      delete(side);
      throw e;
    }
    swap(side);
  }

  private static void shareLikeTheAnchor(Path side) throws IOException {
    if (Files.getFileAttributeView(side, PosixFileAttributeView.class) != null) {
      Set<PosixFilePermission> mode = Files.getPosixFilePermissions(side.resolve("new.otf2"));
      if (!mode.equals(Files.getPosixFilePermissions(side.resolve("new.def")))) {
        Files.setPosixFilePermissions(side.resolve("new.def"), mode);
        PrivateFiles.restrictFolder(side.resolve("new"));
      }
    }
  }

  /** If a move fails, those before it are undone; if that fails too, nothing is deleted. */
  private void swap(Path side) throws IOException {
    record Move(Path from, Path to) {}

    Deque<Move> done = new ArrayDeque<>();
    try {
      check();
      for (Move move :
          List.of(
              new Move(anchor, side.resolve("old.otf2")),
              new Move(definitions, side.resolve("old.def")),
              new Move(folder, side.resolve("old")),
              new Move(side.resolve("new"), folder),
              new Move(side.resolve("new.def"), definitions),
              new Move(side.resolve("new.otf2"), anchor))) {
        if (exists(move.from)) {
          Files.move(move.from, move.to, StandardCopyOption.ATOMIC_MOVE);
          done.push(move);
        }
      }
    } catch (IOException e) {
      for (Move move : done) {
        Files.move(move.to, move.from, StandardCopyOption.ATOMIC_MOVE);
      }
      delete(side);
      throw e;
    }
    delete(side);
  }

  private boolean isOurs() throws IOException {
    if (!exists(anchor)) {
      return false;
    }
    try (TraceFile file = new TraceFile(anchor)) {
      return Anchor.read(file).isOurs();
    } catch (TraceFormatException noAnchor) {
      return false;
    }
  }

  private boolean holdsOnlyMembers() throws IOException {
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.allMatch(
          file ->
              isPlainFile(file) && MEMBER.matcher(String.valueOf(file.getFileName())).matches());
    } catch (UncheckedIOException e) {
      throw new IOException(folder + ": " + Failures.describe(e), e);
    }
  }

  private static void delete(Path side) throws IOException {
    try (Stream<Path> files = Files.walk(side)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean isPlainFile(Path path) {
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static FileSystemException refusal(Path file, String cause) {
    return new FileSystemException(file.toString(), null, cause);
  }
}
