package org.rankline.launch.connection;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.rankline.core.Progress;

/**
 * Keeps a connection within sshd's MaxSessions, which a client learns only by being refused.
 * Sessions run at once until then, and take turns from then on.
 */
final class SessionLimit {
  /** One try at a session: its exit status, or empty if it was refused and so ran nothing. */
  interface Attempt {
    OptionalInt run() throws IOException;
  }

  private static final int RETRIES = 8;
  private static final long PAUSE_MILLIS = 200;

  private final ReadWriteLock sessions = new ReentrantReadWriteLock(true);
  private volatile boolean reached;

  /** Tries {@code whenFull} last, if the server goes on refusing though no other session runs. */
  OptionalInt run(Attempt session, Attempt whenFull, Progress progress) throws IOException {
    OptionalInt status =
        reached ? OptionalInt.empty() : holding(sessions.readLock(), session, progress);
    if (status.isPresent()) {
      return status;
    }
    reached = true;
    return holding(sessions.writeLock(), () -> retry(session, whenFull, progress), progress);
  }

  /** The server frees a session a moment after its client ends, and others may share the master. */
  private static OptionalInt retry(Attempt session, Attempt whenFull, Progress progress)
      throws IOException {
    for (int i = 0; i < RETRIES; i++) {
      OptionalInt status = session.run();
      if (status.isPresent()) {
        return status;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
      progress.checkCancelled();
    }
    return whenFull.run();
  }

  private static OptionalInt holding(Lock lock, Attempt attempt, Progress progress)
      throws IOException {
    try {
      while (!lock.tryLock(50, TimeUnit.MILLISECONDS)) {
        progress.checkCancelled();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while a command waited for a session");
    }
    try {
      return attempt.run();
    } finally {
      lock.unlock();
    }
  }
}
