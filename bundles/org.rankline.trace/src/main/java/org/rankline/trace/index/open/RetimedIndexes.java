package org.rankline.trace.index.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.index.build.IndexBuilder;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.index.cache.IndexName;
import org.rankline.trace.index.query.Query;

/**
 * Keeps the retimed indexes of one trace: beside its own, or else as temporary ones.
 *
 * @param cache null if the trace's own index is not kept
 * @param name that of the trace's own index
 */
record RetimedIndexes(@Nullable CacheFolder cache, String name, Path temporary) {
  /** For a trace that is in no cache. */
  static final RetimedIndexes UNKEPT =
      new RetimedIndexes(null, "", Path.of(System.getProperty("java.io.tmpdir")));

  Trace open(Query query, String variant, Retiming.Source source, Progress progress)
      throws IOException {
    String own = IndexName.ofVariant(name, variant);
    Trace known = cache == null ? null : CachedTraces.find(cache, own);
    if (known != null) {
      return known;
    }
    Retiming retiming = source.get();
    String refusal = "";
    if (cache != null) {
      try {
        return CachedTraces.publish(cache, build(cache.begin(own), query, retiming, progress), own);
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
        folder, format, new RetimedReader(query, retiming), Long.MAX_VALUE, progress);
  }

  /** Deletes those that are kept. */
  void discard() {
    if (cache != null) {
      cache.deleteVariants(name);
    }
  }
}
