package org.rankline.trace.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a trace can be written as. */
public enum ExportFormat {
  CHROME_JSON(".json", "Chrome trace JSON", "Perfetto"),
  OTF2(".otf2", "OTF2", "Vampir, Scalasca and pipit"),
  CLOG2(".clog2", "CLOG2", "MPE and Jumpshot"),
  FOLDED(".folded", "folded stacks", "flame graph tools");

  private final String extension;
  private final String title;
  private final String audience;

  ExportFormat(String extension, String title, String audience) {
    this.extension = extension;
    this.title = title;
    this.audience = audience;
  }

  /** The format that a file's name asks for. */
  public static Optional<ExportFormat> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(format -> name.endsWith(format.extension)).findFirst();
  }

  /** With its dot. */
  public String extension() {
    return extension;
  }

  public String title() {
    return title;
  }

  /** The tools that read it. */
  public String audience() {
    return audience;
  }
}
