package org.rankline.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The complete indexes of traces in a folder, which may hold the user's own files too. */
public record IndexCache(Path root) {
  /** The variable that names the folder. */
  public static final String FOLDER = "RANKLINE_CACHE";

  /** The variable that gives its limit, in gigabytes. */
  public static final String LIMIT = "RANKLINE_CACHE_LIMIT";

  public static final int DEFAULT_GIGABYTES = 20;

  private static final Pattern COMPLETE =
      Pattern.compile("index(-\\p{XDigit}{16}){2}(-[a-z0-9]+)?");

  /** The cache that a program with these variables uses. */
  public static IndexCache of(Map<String, String> environment) {
    String named = environment.getOrDefault(FOLDER, "");
    return new IndexCache(
        named.isEmpty() ? UserFolders.cache(environment).resolve("index") : Path.of(named));
  }

  /** The size of what {@link #empty} would delete. */
  public long bytes() throws IOException {
    long bytes = 0;
    for (Path index : indexes()) {
      bytes += list(index).stream().mapToLong(file -> file.toFile().length()).sum();
    }
    return bytes;
  }

  /** Deletes the indexes, but none that is being built, and follows no link. */
  public void empty(Progress progress) throws IOException {
    List<Path> indexes = indexes();
    for (int i = 0; i < indexes.size(); i++) {
      progress.checkCancelled();
      progress.report("Deleting indexes", (double) i / indexes.size());
      for (Path file : list(indexes.get(i))) {
        Files.deleteIfExists(file);
      }
      Files.deleteIfExists(indexes.get(i));
    }
  }

  private List<Path> indexes() throws IOException {
    return list(root).stream()
        .filter(path -> COMPLETE.matcher(path.getFileName().toString()).matches())
        .filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    } catch (NoSuchFileException notMadeYetOrJustDeleted) {
      return List.of();
    }
  }
}
