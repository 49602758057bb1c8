package org.rankline.bench.run;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.launch.job.Site;

/** Refuses a run whose ranks cannot fit on the one machine that would run them all. */
final class MemoryCheck {
  private static final long JVM_BYTES = 48L << 20;

  /** Below this, the question is not worth a round trip to the target. */
  private static final long ALWAYS_FITS = 256L << 20;

  private static final String MARK = "@memory ";

  private MemoryCheck() {}

  static void require(Settings settings, Site site, Progress progress) throws IOException {
    if (needed(settings) <= ALWAYS_FITS) {
      return;
    }
    String script = "echo \"" + MARK + "$(($(getconf _PHYS_PAGES) * $(getconf PAGE_SIZE)))\"\n";
    for (String line : site.run(script, progress).out().lines().toList()) {
      if (line.matches(MARK + "\\d{1,18}")) {
        require(settings, Long.parseLong(line.substring(MARK.length())));
      }
    }
  }

  static void require(Settings settings, long memory) throws IOException {
    if (needed(settings) > memory) {
      throw new IOException(
          settings.ranks()
              + " ranks with messages of "
              + Sizes.abbreviate(settings.sizes().largest())
              + " need "
              + (needed(settings) >> 20)
              + " MiB of memory, and the machine has "
              + (memory >> 20)
              + " MiB. Choose smaller sizes or fewer ranks, or name more hosts.");
    }
  }

  private static long needed(Settings settings) {
    return settings.ranks() * (settings.bytesPerRank() + JVM_BYTES);
  }
}
