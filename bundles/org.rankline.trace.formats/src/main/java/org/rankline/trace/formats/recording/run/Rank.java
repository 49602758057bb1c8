package org.rankline.trace.formats.recording.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.formats.recording.container.RecordingFile;

/** A rank that left a file, and what the survey of that file finds. */
public final class Rank {
  public final RecordingFile file;
  public final RankLog log;
  public final World world;

  /** By the numbers that its own file gives them. */
  public final Map<Integer, Communicators.Entry> communicators = new HashMap<>();

  /** Where its threads were when its records end; empty for a rank that finished. */
  public final List<LastCall> lastCalls = new ArrayList<>();

  public final RankClock clock = new RankClock();
  public String command = "";
  public String mpi = "";
  public String cores = "";

  /** Whether its file was copied from memory now and then, so that its last records may be lost. */
  public boolean lags;

  /** Whether its time off the core was measured. */
  public boolean seesOffCore;

  /** Whether its threads were sampled. */
  public boolean sampled;

  /** Whether it has stacks, and so the sites of its calls. */
  public boolean hasStacks;

  /** Whether it showed that it was alive at short intervals, whatever the program did. */
  public boolean beats;

  /** Whether it may have been running when its file was read. */
  public boolean mayRun;

  /** False if its file could not be opened for the survey. */
  public boolean surveyed;

  Rank(RecordingFile file, RankLog log, World world) {
    this.file = file;
    this.log = log;
    this.world = world;
  }

  public RankHeader header() {
    return log.header();
  }

  /** Its number in the trace. */
  public int process() {
    return world.first() + header().rank();
  }
}
