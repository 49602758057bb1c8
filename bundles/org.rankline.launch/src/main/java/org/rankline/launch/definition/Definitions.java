package org.rankline.launch.definition;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rankline.core.UserFolders;

/** The definitions that ship with Rankline, and those that the user has imported. */
public final class Definitions {
  private static final List<String> OURS =
      List.of("openmpi", "mpich", "slurm", "slurm-interactive", "pbs", "lsf", "gridengine");

  private final Path folder;

  /**
   * Imported files are kept in rankline/definitions under the environment's XDG_CONFIG_HOME, or
   * else ~/.config.
   */
  public Definitions(Map<String, String> environment) {
    folder = UserFolders.config(environment).resolve("definitions");
  }

  /** Ours first, then the imported ones by name. */
  public List<String> ids() {
    String[] files = folder.toFile().list();
    Stream<String> imported =
        files == null
            ? Stream.empty()
            : Arrays.stream(files)
                .filter(file -> file.endsWith(".xml"))
                .map(file -> file.substring(0, file.length() - ".xml".length()))
                .sorted();
    return Stream.concat(OURS.stream(), imported).distinct().toList();
  }

  public Definition get(String id) throws IOException {
    if (OURS.contains(id)) {
      return ours(id);
    }
    if (!ids().contains(id)) {
      throw new IOException(
          "There is no target '"
              + id
              + "'. Choose one of "
              + String.join(", ", ids())
              + ", or give a definition's XML file.");
    }
    return Definition.load(folder.resolve(id + ".xml"));
  }

  /**
   * Checks and copies a file, and returns its id. An earlier import with the same file name and
   * title is replaced.
   */
  public String importFile(Path file) throws IOException {
    Definition definition = Definition.load(file);
    String base =
        file.getFileName()
            .toString()
            .replaceFirst("(?i)\\.xml$", "")
            .replaceAll("[^\\p{L}\\p{N}._-]+", "-");
    String id = base;
    for (int n = 2; isTaken(id, definition); n++) {
      id = base + "-" + n;
    }
    Path side = Files.createTempFile(Files.createDirectories(folder), "import", ".tmp");
    try {
      Files.move(
          Files.write(side, definition.xml()),
          folder.resolve(id + ".xml"),
          StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(side);
    }
    return id;
  }

  /** Whether the user has imported a definition of this id. */
  public boolean isImported(String id) {
    return !OURS.contains(id) && ids().contains(id);
  }

  /** Deletes the copy that an import made; the user's own file stays. */
  public void remove(String id) throws IOException {
    if (isImported(id)) {
      Files.delete(folder.resolve(id + ".xml"));
    }
  }

  private boolean isTaken(String id, Definition wanted) {
    try {
      return OURS.contains(id) || ids().contains(id) && !get(id).name().equals(wanted.name());
    } catch (IOException damaged) {
      return true;
    }
  }

  public static Definition ours(String id) {
    try (InputStream in = Definitions.class.getResourceAsStream(id + ".xml")) {
      return Definition.parse(in.readAllBytes(), id);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
