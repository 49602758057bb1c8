package org.rankline.cli;

import java.io.IOException;

/** What a command does with something that is open only meanwhile. */
interface Work<S, T> {
  T on(S subject) throws IOException;
}
