package org.rankline.trace.index;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rankline.core.Progress;

/**
 * Keeps the retimed indexes of one trace: beside its own, or else as temporary ones.
 *
 * @param cache null if the trace's own index is not kept
 * @param name that of the trace's own index
 */
record Variants(CacheFolder cache, String name, Path temporary) {
  /** For a trace that is in no cache. */
  static final Variants UNKEPT =
      new Variants(null, "", Path.of(System.getProperty("java.io.tmpdir")));

  Trace open(Query query, String variant, Retiming.Source source, Progress progress)
      throws IOException {
    String own = IndexName.ofVariant(name, variant);
    Trace known = cache == null ? null : cache.find(own);
    if (known != null) {
      return known;
    }
    Retiming retiming = source.get();
    String refusal = "";
    if (cache != null) {
      try {
        return cache.publish(build(cache.begin(own), query, retiming, progress), own);
      } catch (IOException e) {
        refusal = cache.root + " (" + Traces.storageFailure(e) + ") nor in ";
      }
    }
    try {
      Path folder = Files.createTempDirectory(temporary, "rankline-index-");
      return new Trace(build(folder, query, retiming, progress), true);
    } catch (IOException e) {
      throw new IOException(
          ("a second index cannot be stored in %s%s (%s); set RANKLINE_CACHE to a writable folder"
                  + " with free space")
              .formatted(refusal, temporary, Traces.storageFailure(e)),
          e);
    }
  }

  private static Path build(Path folder, Query query, Retiming retiming, Progress progress)
      throws IOException {
    String format = query.overview().format();
    return IndexBuilder.build(
        folder, format, new Replay(query, retiming), Long.MAX_VALUE, progress);
  }

  /** Deletes those that are kept. */
  void discard() {
    if (cache != null) {
      cache.deleteVariants(name);
    }
  }
}
