package org.rankline.trace.analysis.links;

import org.rankline.trace.Capability;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.model.Overview;

/** A timeline's polls since the last that found something, and what the thread did between them. */
final class PollingLoop {
  private final int timeline;
  private final StretchRows between;
  private final Stretches pauses;
  private final boolean timed;
  private boolean open;
  private long start;
  private long end;
  private int category;
  private boolean missed;

  PollingLoop(Links links, Overview overview, int timeline) {
    this.timeline = timeline;
    between = links.betweenPolls;
    pauses = links.interruptions().pauses();
    timed = overview.has(Capability.POLL_TIMES);
  }

  /**
   * Adds a state of polls, and begins a loop if none is open.
   *
   * @param free since when the thread has been in no other call
   */
  void add(Cursor poll, long free) {
    long work = 0;
    long idle = 0;
    long told = 0;
    long count = 0;
    for (CallRecords record = poll.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.POLLS) {
        count = Math.max(1, record.count());
      } else if (record.type() == CallRecords.Type.BETWEEN_POLLS) {
        work = record.work();
        idle = record.idle();
        told = work + idle + record.untold();
      }
    }
    long from = open ? end : Math.max(free, poll.start() - Math.max(0, told));
    if (pauses.sum(timeline, 0, from, poll.start()) > 0) {
      open = false;
      from = poll.start();
    }
    long gap = poll.start() - from;
    idle = Math.max(0, Math.min(idle, gap));
    work = Math.max(0, Math.min(work, gap - idle));
    if (!timed && count > 1) {
      // The state holds all that lay between its polls.
      between.add(timeline, from, 0, poll.end() - from, 0);
    } else if (gap > 0) {
      between.add(timeline, from, work, gap - work - idle, idle);
    }
    start = open ? start : from;
    end = poll.end();
    category = poll.category();
    missed = count > 0;
    open = true;
  }

  void close() {
    open = false;
  }

  boolean isOpen() {
    return open;
  }

  /** Whether the last state says that its polls found nothing. */
  boolean missed() {
    return missed;
  }

  long start() {
    return start;
  }

  long end() {
    return end;
  }

  /** That of its last poll. */
  int category() {
    return category;
  }
}
