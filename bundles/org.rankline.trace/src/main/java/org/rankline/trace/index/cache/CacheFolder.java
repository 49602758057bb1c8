package org.rankline.trace.index.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankline.core.IndexCache;
import org.rankline.core.PrivateFiles;

/**
 * The folder that holds indexes, one subfolder each. An index is built under a name of its own and
 * renamed when complete, so several programs can share the folder. Nothing in it is deleted unless
 * it has the name of an index. An index tells all that its trace does, so only its owner may read
 * it.
 */
public final class CacheFolder {
  /**
   * A hash of the trace's path, one of its content, a retimed index's variant and, while it is
   * built, the builder's.
   */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<content>(?<path>index-\\p{XDigit}{16})-\\p{XDigit}{16})(?:-[a-z0-9]+)?"
              + "(?:\\.building-(?<pid>\\d+)-\\d+)?");

  /** A home folder can be shared with other machines, whose processes cannot be seen. */
  private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

  public final Path root;
  private final long limitBytes;

  /** What the user gave as the limit, if that is no number. */
  private final @Nullable String badLimit;

  public CacheFolder(Path root, long limitBytes) {
    this(root, limitBytes, null);
  }

  private CacheFolder(Path root, long limitBytes, @Nullable String badLimit) {
    this.root = root;
    this.limitBytes = limitBytes;
    this.badLimit = badLimit;
  }

  /** The cache that {@code RANKLINE_CACHE} and {@code RANKLINE_CACHE_LIMIT} describe. */
  public static CacheFolder of(Map<String, String> environment) {
    Path root = IndexCache.of(environment).root();
    String limit = environment.getOrDefault(IndexCache.LIMIT, "").strip();
    if (limit.isEmpty()) {
      return new CacheFolder(root, (long) IndexCache.DEFAULT_GIGABYTES << 30);
    }
    return limit.matches("[0-9]{1,9}")
        ? new CacheFolder(root, Long.parseLong(limit) << 30)
        : new CacheFolder(root, Long.MAX_VALUE, limit);
  }

  /** Refuses a limit that is no number, since a guess could delete indexes that the user wants. */
  public void checkLimit() throws IOException {
    if (badLimit != null) {
      throw new IOException(
          "RANKLINE_CACHE_LIMIT is '%s'; set it to a whole number of gigabytes, such as %d"
              .formatted(badLimit, IndexCache.DEFAULT_GIGABYTES));
    }
  }

  /** Deletes the complete retimed indexes that were made from the one of this name. */
  public void deleteVariants(String name) {
    for (File folder : list(root.toFile())) {
      Matcher other = NAME.matcher(folder.getName());
      if (other.matches() && other.group("pid") == null && other.group().startsWith(name + "-")) {
        delete(folder.toPath());
      }
    }
  }

  /** Where the complete index of this name is, if there is one. */
  public Path folderOf(String name) {
    return root.resolve(name);
  }

  /** A new, empty folder to build the index of this name in. */
  public Path begin(String name) throws IOException {
    String builder = ProcessHandle.current().pid() + "-" + (System.nanoTime() & Long.MAX_VALUE);
    try {
      Files.createDirectories(root);
      return PrivateFiles.createFolder(root.resolve(name + ".building-" + builder));
    } catch (FileAlreadyExistsException e) {
      throw new IOException("not a folder", e);
    }
  }

  /**
   * Deletes older indexes of the same trace, abandoned builds, and the least recently used. A
   * trace's own index and its retimed ones never push each other out. Any that others could read is
   * closed to them.
   */
  public void tidy(String kept) {
    List<File> others = new ArrayList<>();
    long bytes = 0;
    for (File folder : list(root.toFile())) {
      Matcher name = NAME.matcher(folder.getName());
      if (!name.matches()) {
        continue;
      }
      if (!Files.isSymbolicLink(folder.toPath())) {
        PrivateFiles.restrictFolder(folder.toPath());
      }
      if (name.group("pid") != null) {
        if (isAbandoned(folder, name.group("pid"))) {
          delete(folder.toPath());
        }
      } else if (kept.startsWith(name.group("content"))) {
        bytes += size(folder);
      } else if (kept.startsWith(name.group("path"))) {
        delete(folder.toPath());
      } else {
        others.add(folder);
      }
    }
    Map<File, Long> used = others.stream().collect(Collectors.toMap(f -> f, File::lastModified));
    others.sort(Comparator.comparing(used::get, Comparator.reverseOrder()));
    for (File folder : others) {
      bytes += size(folder);
      if (bytes > limitBytes) {
        delete(folder.toPath());
      }
    }
  }

  private static boolean isAbandoned(File folder, String pid) {
    long written =
        Arrays.stream(list(folder))
            .mapToLong(File::lastModified)
            .reduce(folder.lastModified(), Math::max);
    return System.currentTimeMillis() - written > ABANDONED_AFTER.toMillis()
        && ProcessHandle.of(Long.parseLong(pid)).isEmpty();
  }

  private static long size(File folder) {
    return Arrays.stream(list(folder)).mapToLong(File::length).sum();
  }

  /** Deletes what it can of an index; what is left fails to open and is deleted again then. */
  public static void delete(Path folder) {
    for (File file : list(folder.toFile())) {
      file.delete();
    }
    folder.toFile().delete();
  }

  private static File[] list(File folder) {
    return Objects.requireNonNullElse(folder.listFiles(), new File[0]);
  }
}
