package org.rankline.cli.launch;

/** The keys of the notes that the command line keeps with a pending job. */
public final class JobNotes {
  /** Names the job's result file. */
  public static final String OUTPUT = "cli.output";

  private JobNotes() {}
}
