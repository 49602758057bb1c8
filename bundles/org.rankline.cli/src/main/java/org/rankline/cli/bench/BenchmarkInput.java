package org.rankline.cli.bench;

import java.io.IOException;
import java.nio.file.Path;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.file.SeriesFiles;

/** A file of benchmark figures that the user has named, or {@code -} for standard input. */
record BenchmarkInput(Path argument) {
  boolean isStandardInput() {
    return argument.toString().equals("-");
  }

  /** What it is called in messages. */
  Path name() {
    return isStandardInput() ? Path.of("standard input") : argument;
  }

  SeriesFile load() throws IOException {
    return isStandardInput() ? SeriesFiles.load(name(), System.in) : SeriesFiles.load(argument);
  }
}
