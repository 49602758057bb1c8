package org.rankline.launch.connection;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.rankline.core.Progress;

/** The servers of releng/testbed. */
public final class Servers {
  /** Text that a careless script would split, expand or run. */
  public static final String AWKWARD =
      "a b 'c' \"d\" $(echo run) `echo run` $HOME \\n !! * %s é\nnext; line";

  private Servers() {}

  /** A variable of the testbed. Without it a test is skipped, or fails in CI. */
  public static String need(String name) {
    String value = System.getenv().getOrDefault(name, "");
    String message = name + " is not set: run releng/test --cluster";
    assertFalse(value.isEmpty() && "true".equals(System.getenv("CI")), message);
    assumeFalse(value.isEmpty(), message);
    return value;
  }

  /** An ssh config of the test's own: these lines, then the testbed's. */
  public static String config(Path folder, String lines) throws IOException {
    String shared = Files.readString(Path.of(need("TESTBED_SSH_CONFIG")));
    return Files.writeString(folder.resolve("ssh_config"), lines + "\n" + shared).toString();
  }

  static Progress cancelledWhen(BooleanSupplier condition) {
    return new Progress() {
      @Override
      public boolean isCancelled() {
        return condition.getAsBoolean();
      }
    };
  }

  /** Kills the ssh master that this JVM started with that config. */
  public static void drop(String config) {
    List<ProcessHandle> masters =
        ProcessHandle.current()
            .children()
            .filter(
                child -> {
                  List<String> words = List.of(child.info().arguments().orElse(new String[0]));
                  return words.contains(config) && words.contains("-oControlMaster=yes");
                })
            .toList();
    assertEquals(1, masters.size());
    masters.get(0).destroyForcibly();
    masters.get(0).onExit().join();
  }
}
