package org.rankline.trace.service.source;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds a recorded source file: at its own path, where the user has said, or else among the files
 * of the workspace and beside the trace, by the longest matching end of its path.
 *
 * @param traceFolder the folder that holds the trace
 * @param recordedFiles the files that the trace names, so that none is taken for another
 * @param workspace gives the workspace's files of a name
 */
public record SourceLookup(
    Path traceFolder,
    Collection<String> recordedFiles,
    Relocations relocations,
    Function<String, List<Path>> workspace) {
  /** Beside a trace in a folder with more entries, only the first are searched. */
  private static final int MOST_ENTRIES = 2000;

  /**
   * What a search found.
   *
   * @param file empty if there is none, or if it would be a guess
   * @param candidates the files that the user might mean if so, the best first
   */
  public record Result(Optional<Path> file, List<Path> candidates) {}

  /** The last name of a recorded path. */
  public static String fileName(String recorded) {
    return PathNames.of(recorded).fileName();
  }

  /** Looks for the file of a recorded path. */
  public Result find(String recorded) {
    Optional<Path> known = atOwnPath(recorded).or(() -> relocations.find(anchored(recorded)));
    if (known.isPresent()) {
      return new Result(known, List.of());
    }
    PathNames wanted = PathNames.of(recorded);
    List<Path> found = candidates(wanted);
    boolean sure =
        !found.isEmpty()
            && (found.size() == 1 || match(wanted, found.get(0)) > match(wanted, found.get(1)))
            && !hasRival(wanted, found.get(0));
    return sure
        ? new Result(Optional.of(found.get(0)), List.of())
        : new Result(Optional.empty(), found);
  }

  /** The recorded paths that lead to this file; more than one if they are spellings of it. */
  public List<String> recordedAs(Path file) {
    Set<String> names = new HashSet<>();
    names.add(fileName(file.toString()));
    names.add(fileName(real(file).toString()));
    relocations
        .chosen()
        .forEach(
            (recorded, here) -> {
              if (real(here).equals(real(file))) {
                names.add(fileName(recorded));
              }
            });
    return recordedFiles.stream()
        .filter(recorded -> names.contains(fileName(recorded)))
        .filter(
            recorded ->
                find(recorded).file().map(SourceLookup::real).equals(Optional.of(real(file))))
        .toList();
  }

  /** The relocations, with the user's answer for this path. */
  public Relocations relocate(String recorded, Path here) {
    return relocations.with(anchored(recorded), here);
  }

  private static Optional<Path> atOwnPath(String recorded) {
    File file = new File(recorded);
    return file.isAbsolute() && file.isFile() ? Optional.of(file.toPath()) : Optional.empty();
  }

  /** A relative path, such as main.c, means another file in another program's trace. */
  private String anchored(String recorded) {
    return recorded.matches("(?s)([A-Za-z]:)?[/\\\\].*") ? recorded : traceFolder + "/" + recorded;
  }

  /** Whether another recorded file has as good a claim to the candidate. */
  private boolean hasRival(PathNames wanted, Path candidate) {
    int match = match(wanted, candidate);
    return recordedFiles.stream()
        .map(PathNames::of)
        // A path that is the end of the other may be a relative spelling of it.
        .filter(other -> other.commonEnd(wanted) < Math.min(other.size(), wanted.size()))
        .anyMatch(other -> match(other, candidate) >= match);
  }

  private static int match(PathNames wanted, Path candidate) {
    return wanted.commonEnd(PathNames.of(candidate.toString()));
  }

  private List<Path> candidates(PathNames wanted) {
    List<Path> found = new ArrayList<>(workspace.apply(wanted.fileName()));
    for (Path folder : foldersBesideTrace()) {
      for (int from = 0; from < wanted.size(); from++) {
        wanted.fileIn(folder, from).ifPresent(found::add);
      }
    }
    Set<Path> seen = new HashSet<>();
    return found.stream()
        .filter(Files::isRegularFile)
        .sorted(Comparator.comparingInt(file -> -match(wanted, file)))
        .filter(file -> seen.add(real(file)))
        .toList();
  }

  private List<Path> foldersBesideTrace() {
    List<Path> folders = new ArrayList<>(List.of(traceFolder));
    Optional.ofNullable(traceFolder.getParent()).ifPresent(folders::add);
    try (Stream<Path> entries = Files.list(traceFolder)) {
      entries.limit(MOST_ENTRIES).filter(Files::isDirectory).sorted().forEach(folders::add);
    } catch (IOException | UncheckedIOException unlisted) {
      // A folder that cannot be listed may still be entered.
    }
    return folders;
  }

  /** The path without links, or as it is if there is no such file. */
  public static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException gone) {
      return file;
    }
  }
}
