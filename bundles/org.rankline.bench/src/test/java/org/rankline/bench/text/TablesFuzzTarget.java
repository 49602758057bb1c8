package org.rankline.bench.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.compare.Comparison.Verdict;
import org.rankline.bench.compare.Judgement;
import org.rankline.bench.file.SeriesFiles;

/**
 * What {@code releng/fuzz TABLES} gives to Jazzer: any bytes are refused, or give tables that are
 * all paired with themselves and no slower than themselves. The script compiles this file alone.
 */
public final class TablesFuzzTarget {
  private TablesFuzzTarget() {}

  /**
   * Collects seeds: the beginning of each sample.
   *
   * @param args the format, the most bytes of a seed, the corpus folder, then folders of samples
   */
  public static void main(String[] args) throws IOException {
    for (String folder : List.of(args).subList(3, args.length)) {
      try (Stream<Path> files = Files.walk(Path.of(folder))) {
        for (Path sample : files.filter(Files::isRegularFile).toList()) {
          try (InputStream in = Files.newInputStream(sample)) {
            byte[] seed = in.readNBytes(Integer.parseInt(args[1]));
            Files.write(Path.of(args[2]).resolve(sample.getFileName()), seed);
          }
        }
      }
    }
  }

  /** Called by Jazzer with each input. */
  public static void fuzzerTestOneInput(byte[] input) {
    Path name = Path.of("input");
    SeriesFile content;
    try {
      content = SeriesFiles.load(name, new ByteArrayInputStream(input)).requireRows(name);
    } catch (IOException refused) {
      return;
    }
    content.series().forEach(Series::summary);
    Judgement judgement = Judgement.of(content, content, 0);
    if (!judgement.pairing().onlyBase().isEmpty()
        || judgement.comparisons().stream().anyMatch(c -> c.count(Verdict.SLOWER) > 0)) {
      throw new AssertionError("differs from itself: " + judgement.reasons());
    }
  }
}
