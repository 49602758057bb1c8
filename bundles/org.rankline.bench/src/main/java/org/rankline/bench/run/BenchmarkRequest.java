package org.rankline.bench.run;

import java.util.List;
import java.util.Locale;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.ToolOverrides;

/**
 * What to measure, where, and with which tools. An empty text leaves the choice to Rankline.
 *
 * @param transport {@link #BINDINGS}, {@link #NATIVE} or empty
 */
public record BenchmarkRequest(
    Settings settings, Target target, String transport, String java, String mpiJar, String mpicc) {
  /** Open MPI's Java bindings. */
  public static final String BINDINGS = "bindings";

  /** A shim over any MPI's C library, built on the target. */
  public static final String NATIVE = "native";

  /** Refuses an unknown transport with a message for the user. */
  public BenchmarkRequest {
    transport = transport.strip().toLowerCase(Locale.ROOT);
    if (!List.of("", BINDINGS, NATIVE).contains(transport)) {
      throw new IllegalArgumentException(
          "There is no transport \"" + transport + "\". Choose from: bindings, native.");
    }
  }

  /** The tools that are named. */
  public ToolOverrides overrides() {
    return new ToolOverrides(java, mpiJar, mpicc);
  }
}
