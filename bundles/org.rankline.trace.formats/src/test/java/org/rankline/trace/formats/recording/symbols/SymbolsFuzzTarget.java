package org.rankline.trace.formats.recording.symbols;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.container.RecordingFile;

/**
 * What {@code releng/fuzz} gives to Jazzer for a recording's stored symbols, whose checksum keeps
 * the fuzzing of whole recordings out of them. The script compiles this file alone.
 */
public final class SymbolsFuzzTarget {
  private SymbolsFuzzTarget() {}

  /**
   * Collects seeds: the symbols of each sample that has some.
   *
   * @param args the format, the most bytes of a seed, the corpus folder, then a folder of samples
   */
  public static void main(String[] args) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(args[3]))) {
      for (Path sample : files.filter(file -> file.toString().endsWith(".rankline")).toList()) {
        for (RecordingFile file : RecordingFile.inZip(sample, warning -> {})) {
          if (file.name().equals(RecordingFile.SYMBOLS)) {
            Path seed = Path.of(args[2]).resolve(sample.getFileName());
            try (FileBytes bytes = file.open();
                OutputStream out = Files.newOutputStream(seed)) {
              bytes.copyTo(out);
            }
          }
        }
      }
    }
  }

  /** Called by Jazzer with each input. What is read also serves as a compiler's names. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    Symbols symbols =
        Symbols.among(List.of(RecordingFile.of(RecordingFile.SYMBOLS, bytes)), refused -> {});
    symbols.warnings();
    CodeMap codes = new CodeMap(symbols);
    symbols
        .binaries()
        .forEach(
            (binary, resolved) -> {
              codes.of(binary);
              resolved.symbols().values().stream()
                  .flatMap(List::stream)
                  .forEach(at -> FunctionNames.readable(at.function(), at.source().file()));
            });
  }
}
