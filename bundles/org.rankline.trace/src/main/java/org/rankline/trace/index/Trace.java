package org.rankline.trace.index;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.rankline.trace.Overview;

/** An open trace. Safe for use by several threads. */
public final class Trace implements AutoCloseable {
  private final Path folder;
  private final Store store;
  private final boolean temporary;

  /** The open queries, and one more until the trace is closed. */
  private int users = 1;

  private boolean closed;

  Trace(Path folder, boolean temporary) throws IOException {
    this.folder = folder;
    this.temporary = temporary;
    try {
      store = new Store(folder);
    } catch (IOException e) {
      if (temporary) {
        CacheFolder.delete(folder);
      }
      throw e;
    }
  }

  /** Whether all of the index passes its checksums. */
  boolean isSound() {
    try {
      store.checkAll();
      return true;
    } catch (DamagedIndexException e) {
      return false;
    }
  }

  public Overview overview() {
    return store.overview;
  }

  /**
   * Begins a query; close it when done.
   *
   * @throws CancellationException if the trace is closed
   */
  public synchronized Query query() {
    if (closed) {
      throw new CancellationException();
    }
    users++;
    return new Query(store, this::release);
  }

  /** Closes the trace and deletes its index, so that it is built anew when it is next opened. */
  public void discard() {
    close();
    CacheFolder.delete(folder);
  }

  /** Gives back the index, at once or when the last open query ends. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      release();
    }
  }

  private synchronized void release() {
    if (--users == 0) {
      store.close();
      if (temporary) {
        CacheFolder.delete(folder);
      }
    }
  }
}
