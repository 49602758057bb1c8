package org.rankline.launch.job;

import java.io.IOException;
import java.util.OptionalInt;
import org.rankline.core.Progress;

/** Another tool that submits the program in Rankline's place. Its jobs are not stored. */
public interface HandOver {
  /** What a result calls this way of launching. */
  String name();

  /** How many ranks the tool will start, where it says so. */
  OptionalInt ranks();

  /** Runs a program whose files are on the site, to its end. Cancelled progress cancels it. */
  Outcome run(Site site, Program program, Job.Listener listener, Progress progress)
      throws IOException;
}
