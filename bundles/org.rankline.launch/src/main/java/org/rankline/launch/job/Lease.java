package org.rankline.launch.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.rankline.core.AtomicFiles;

/** The sole right to a job's record. The system takes it back from a program that dies. */
final class Lease implements AutoCloseable {
  /** Closing any channel to a file drops this process's lock on it, so none is opened twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path record;
  private final FileChannel channel;
  private boolean released;

  private Lease(Path record, FileChannel channel) {
    this.record = record;
    this.channel = channel;
  }

  /** Empty if someone else has it. */
  static Optional<Lease> take(Path file) throws IOException {
    Path record = file.getParent().toRealPath().resolve(file.getFileName());
    if (!HELD.add(record)) {
      return Optional.empty();
    }
    FileChannel channel = null;
    boolean locked = false;
    try {
      channel =
          FileChannel.open(lockOf(record), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      locked = channel.tryLock() != null;
      return locked ? Optional.of(new Lease(record, channel)) : Optional.empty();
    } finally {
      if (!locked) {
        try {
          if (channel != null) {
            channel.close();
          }
        } finally {
          HELD.remove(record);
        }
      }
    }
  }

  private static Path lockOf(Path record) {
    return record.resolveSibling(record.getFileName() + ".lock");
  }

  void save(JobRecord job) throws IOException {
    AtomicFiles.writeString(record, JobStore.JSON.toJson(job) + "\n");
  }

  void delete() throws IOException {
    Files.deleteIfExists(record);
    Files.deleteIfExists(lockOf(record));
  }

  @Override
  public synchronized void close() {
    if (!released) {
      released = true;
      try {
        channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        HELD.remove(record);
      }
    }
  }
}
