package org.rankline.trace.formats.recording.symbols;

import java.io.IOException;

/** Where the binaries of a run are. */
public interface Machine {
  /**
   * Runs a script in {@code /bin/sh}, and returns its standard output, which is empty if there is
   * no shell.
   */
  String run(String script) throws IOException;

  /**
   * This machine.
   *
   * @param pulse is run several times a second, and may cancel
   */
  static Machine local(Runnable pulse) {
    return new LocalMachine(pulse);
  }
}
