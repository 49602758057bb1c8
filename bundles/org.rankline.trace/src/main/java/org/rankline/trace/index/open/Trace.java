package org.rankline.trace.index.open;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.index.store.IndexFiles;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Overview;

/** An open trace. Safe for use by several threads. */
public final class Trace implements AutoCloseable {
  private final Path folder;
  private final IndexFiles store;
  private final boolean temporary;

  /** If this is a share of another trace, what keeps that one's index mapped. */
  private final @Nullable Query hold;

  private volatile RetimedIndexes variants = RetimedIndexes.UNKEPT;

  /** The open queries, and one more until the trace is closed. */
  private int users = 1;

  private boolean closed;
  private @Nullable CompletableFuture<Void> chore;

  Trace(Path folder, boolean temporary) throws IOException {
    this.folder = folder;
    this.temporary = temporary;
    hold = null;
    try {
      store = new IndexFiles(folder);
    } catch (IOException e) {
      if (temporary) {
        CacheFolder.delete(folder);
      }
      throw e;
    }
  }

  private Trace(Trace shared) {
    hold = shared.query();
    folder = shared.folder;
    store = shared.store;
    temporary = shared.temporary;
    variants = shared.variants;
  }

  /** Does this on a thread of its own. Closing waits for it, lest the program end halfway. */
  public synchronized void meanwhile(Runnable work) {
    chore = CompletableFuture.runAsync(work, task -> new Thread(task, "Rankline cache").start());
  }

  void keepVariants(CacheFolder cache, String name, Path temporaryFolder) {
    variants = new RetimedIndexes(temporary ? null : cache, name, temporaryFolder);
  }

  /**
   * The same trace, to be closed apart from this one.
   *
   * @throws CancellationException if the trace is closed
   */
  public Trace share() {
    return new Trace(this);
  }

  /**
   * This trace with other times, to be closed apart from it. Its index is built once, and kept with
   * this one's.
   *
   * @param name small letters and digits, which must change whenever the source would give other
   *     times
   * @throws CancellationException if the progress says so, or the trace is closed
   */
  public Trace retimed(String name, Retiming.Source source, Progress progress) throws IOException {
    try (Query query = query()) {
      return variants.open(query, name, source, progress);
    } catch (Limits.Exceeded e) {
      throw new IOException("the new times lead to " + e.getMessage(), e);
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

  /** Closes the trace and deletes its index and retimed ones, so that they are built anew. */
  public void discard() {
    close();
    CacheFolder.delete(folder);
    variants.discard();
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
    if (--users > 0) {
      return;
    }
    if (chore != null) {
      chore.join();
    }
    if (hold != null) {
      hold.close();
    } else {
      store.close();
      if (temporary) {
        CacheFolder.delete(folder);
      }
    }
  }
}
