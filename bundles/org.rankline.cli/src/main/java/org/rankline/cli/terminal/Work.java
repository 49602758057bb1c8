package org.rankline.cli.terminal;

import java.io.IOException;

/** What a command does with something that is open only meanwhile. */
public interface Work<S, T> {
  T on(S subject) throws IOException;
}
