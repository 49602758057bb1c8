package org.rankline.trace.formats.otf2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.trace.formats.FuzzTarget;

/**
 * {@link FuzzTarget} for archives. An input is the anchor and then the other files, with a
 * separator between them; an empty one is missing.
 */
public final class ArchiveFuzzTarget {
  private static final String SEPARATOR = "<next file>";
  private static final int RANKS = 4;
  private static final int THREADS = 2;

  private static List<Path> members;

  private ArchiveFuzzTarget() {}

  /**
   * Collects seeds: each sample archive that is small enough.
   *
   * @param args the format, the most bytes of a seed, the corpus folder, then folders of samples
   */
  public static void main(String[] args) throws IOException {
    for (String folder : List.of(args).subList(3, args.length)) {
      try (Stream<Path> files = Files.walk(Path.of(folder), FileVisitOption.FOLLOW_LINKS)) {
        for (Path anchor : files.filter(file -> file.toString().endsWith(".otf2")).toList()) {
          StringBuilder seed = new StringBuilder(Files.readString(anchor, ISO_8859_1));
          for (Path member : members(Archive.of(anchor))) {
            seed.append(SEPARATOR);
            seed.append(Files.exists(member) ? Files.readString(member, ISO_8859_1) : "");
          }
          if (seed.length() <= Integer.parseInt(args[1])) {
            Files.writeString(
                Path.of(args[2]).resolve(anchor.getParent().getFileName()), seed, ISO_8859_1);
          }
        }
      }
    }
  }

  /** Called by Jazzer with the format's name and a scratch folder. */
  public static void fuzzerInitialize(String[] args) throws IOException {
    FuzzTarget.fuzzerInitialize(args);
    // An anchor of another name takes the only archive beside it.
    members = members(new Archive(Files.createDirectory(Path.of(args[1], "archive"))));
  }

  /** Called by Jazzer with each input. */
  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    String[] parts = new String(bytes, ISO_8859_1).split(SEPARATOR, -1);
    for (int i = 1; i <= members.size(); i++) {
      if (i < parts.length && !parts[i].isEmpty()) {
        Files.writeString(members.get(i - 1), parts[i], ISO_8859_1);
      } else {
        Files.deleteIfExists(members.get(i - 1));
      }
    }
    FuzzTarget.fuzzerTestOneInput(parts[0].getBytes(ISO_8859_1));
  }

  /** The files of the first locations, numbered as Score-P does. */
  private static List<Path> members(Archive archive) {
    List<Path> files = new ArrayList<>(List.of(archive.definitions()));
    for (long thread = 0; thread < THREADS; thread++) {
      for (int rank = 0; rank < RANKS; rank++) {
        files.add(archive.file(thread << Integer.SIZE | rank, Archive.DEFINITIONS));
        files.add(archive.file(thread << Integer.SIZE | rank, Archive.EVENTS));
      }
    }
    return files;
  }
}
