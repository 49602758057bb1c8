package org.rankline.trace.index.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The files of {@link MappedLongs} in an index's folder, which go when it goes. If that folder
 * cannot be written to, they are temporary files.
 */
public final class Attachments implements AutoCloseable {
  private final Path folder;
  private final Map<String, MappedLongs> open = new HashMap<>();
  private final List<Path> temporary = new ArrayList<>();

  Attachments(Path folder) {
    this.folder = folder;
  }

  /** Two threads may both work the words out; neither waits for the other, so both can cancel. */
  public MappedLongs get(String name, MappedLongs.Source source) throws IOException {
    MappedLongs known = find(name);
    if (known != null) {
      return known;
    }
    Path side = newFile();
    try (LongFileWriter writer = new LongFileWriter(side)) {
      source.writeTo(writer::write);
      writer.finish();
      return keep(name, side);
    } catch (InternalError fault) {
      // How Java reports a store to a mapped page that the disk cannot hold.
      throw new IOException(side.getParent() + ": no space left for working files", fault);
    } finally {
      synchronized (this) {
        if (!temporary.contains(side)) {
          Files.deleteIfExists(side);
        }
      }
    }
  }

  private synchronized @Nullable MappedLongs find(String name) {
    if (!open.containsKey(name)) {
      try {
        open.put(name, new MappedLongs(new LongFile(folder.resolve(name))));
      } catch (IOException missingOrCutShort) {
        return null;
      }
    }
    return open.get(name);
  }

  private synchronized MappedLongs keep(String name, Path side) throws IOException {
    if (!open.containsKey(name)) {
      Path file = side;
      if (side.startsWith(folder)) {
        file = Files.move(side, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      } else {
        temporary.add(side);
      }
      open.put(name, new MappedLongs(new LongFile(file)));
    }
    return open.get(name);
  }

  /** A name that no file has yet. */
  public Path newFile() {
    Path parent = Files.isWritable(folder) ? folder : Path.of(System.getProperty("java.io.tmpdir"));
    return parent.resolve("rankline-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }

  @Override
  public synchronized void close() {
    open.values().forEach(MappedLongs::close);
    temporary.forEach(file -> file.toFile().delete());
  }
}
