package org.rankline.launch.connection;

import java.util.Optional;

/** Asks the user what ssh wants to know: a password, a one-time code, whether to trust a key. */
@FunctionalInterface
public interface Prompter {
  /** Declines every question. */
  Prompter NONE = (prompt, secret) -> Optional.empty();

  /** The answer, or empty to give up the login. A secret answer must not be shown or kept. */
  Optional<String> ask(String prompt, boolean secret);
}
