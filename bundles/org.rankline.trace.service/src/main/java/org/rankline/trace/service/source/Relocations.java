package org.rankline.trace.service.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.rankline.core.AtomicFiles;

/**
 * Where the user has said that recorded files are. One answer also places the files beside it, and
 * those in the folders that moved with it.
 *
 * @param chosen the file of this machine for each recorded path
 */
public record Relocations(Map<String, Path> chosen) {
  public static final Relocations NONE = new Relocations(Map.of());

  /** Reads what {@link #save} wrote; a file that is not there holds none. */
  public static Relocations read(Path file) throws IOException {
    Properties stored = new Properties();
    Map<String, Path> chosen = new HashMap<>();
    try (InputStream in = Files.newInputStream(file)) {
      stored.load(in);
      stored.forEach((recorded, here) -> chosen.put((String) recorded, Path.of((String) here)));
    } catch (NoSuchFileException e) {
      return NONE;
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    return new Relocations(Map.copyOf(chosen));
  }

  /** Replaces the file, and makes its folder if need be. */
  public void save(Path file) throws IOException {
    Properties stored = new Properties();
    chosen.forEach((recorded, here) -> stored.setProperty(recorded, here.toString()));
    Files.createDirectories(file.toAbsolutePath().getParent());
    AtomicFiles.write(file, out -> stored.store(out, null));
  }

  Relocations with(String recorded, Path here) {
    Map<String, Path> more = new HashMap<>(chosen);
    more.put(recorded, here);
    return new Relocations(Map.copyOf(more));
  }

  /** The existing file that the answer for the nearest recorded path leads to. */
  Optional<Path> find(String recorded) {
    PathNames wanted = PathNames.of(recorded);
    Comparator<String> nearness =
        Comparator.comparingInt(known -> PathNames.of(known).commonStart(wanted));
    return chosen.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(nearness.reversed().thenComparing(Comparator.naturalOrder())))
        .flatMap(one -> follow(PathNames.of(one.getKey()), one.getValue(), wanted).stream())
        .findFirst();
  }

  private static Optional<Path> follow(PathNames known, Path here, PathNames wanted) {
    if (known.equals(wanted)) {
      return Optional.of(here).filter(Files::isRegularFile);
    }
    int shared = known.commonStart(wanted);
    int up = known.size() - shared;
    int moved = Math.max(1, known.commonEnd(PathNames.of(here.toString())));
    if (up > moved) {
      return Optional.empty();
    }
    Path folder = here;
    for (int i = 0; i < up && folder != null; i++) {
      folder = folder.getParent();
    }
    return folder == null ? Optional.empty() : wanted.fileIn(folder, shared);
  }
}
