package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.trace.read.TraceFormatException;

/**
 * Where an archive's files are. Beside the anchor NAME.otf2 lie NAME.def, the global definitions,
 * and the folder NAME, with ID.def and ID.evt for each location.
 */
record Archive(Path folder) {
  static final String DEFINITIONS = ".def";
  static final String EVENTS = ".evt";

  private static final Pattern LOCAL = Pattern.compile("(0|[1-9][0-9]{0,19})\\.(def|evt)");

  /** The archive of the anchor's name or, if it was renamed, the only one without an anchor. */
  static Archive of(Path anchor) throws IOException {
    Path real = anchor.toRealPath();
    Archive named = withoutExtension(real);
    if (Files.exists(named.definitions()) || Files.isDirectory(named.folder)) {
      return named;
    }
    List<Archive> orphans =
        list(Objects.requireNonNull(real.getParent())).stream()
            .filter(file -> file.toString().endsWith(DEFINITIONS))
            .map(Archive::withoutExtension)
            .filter(other -> Files.isDirectory(other.folder))
            .filter(other -> !Files.exists(other.beside(".otf2")))
            .toList();
    if (orphans.size() != 1) {
      throw new TraceFormatException(
          anchor,
          "an OTF2 anchor file without its archive; %s and the folder %s must lie beside it"
              .formatted(named.definitions().getFileName(), named.folder.getFileName()));
    }
    return orphans.get(0);
  }

  private static Archive withoutExtension(Path file) {
    String name = file.getFileName().toString();
    int dot = name.lastIndexOf('.');
    return new Archive(dot > 0 ? file.resolveSibling(name.substring(0, dot)) : file);
  }

  Path definitions() {
    return beside(DEFINITIONS);
  }

  Path file(long location, String extension) {
    return folder.resolve(Long.toUnsignedString(location) + extension);
  }

  /** A file's name as seen from the anchor. */
  String name(Path file) {
    return Objects.requireNonNull(folder.getParent()).relativize(file).toString();
  }

  /** The definition and event files that exist. */
  List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    if (Files.exists(definitions())) {
      files.add(definitions());
    }
    if (Files.isDirectory(folder)) {
      for (Path file : list(folder)) {
        if (LOCAL.matcher(file.getFileName().toString()).matches()) {
          files.add(file);
        }
      }
    }
    return files;
  }

  /** The locations that have a file with this extension. */
  Set<Long> locations(String extension) throws IOException {
    Set<Long> found = new HashSet<>();
    for (Path file : files()) {
      String name = file.getFileName().toString();
      if (file.startsWith(folder) && name.endsWith(extension)) {
        found.add(new BigInteger(name.substring(0, name.indexOf('.'))).longValue());
      }
    }
    return found;
  }

  private Path beside(String extension) {
    return folder.resolveSibling(folder.getFileName() + extension);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
