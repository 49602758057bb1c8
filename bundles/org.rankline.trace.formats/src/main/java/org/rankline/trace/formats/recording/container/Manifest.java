package org.rankline.trace.formats.recording.container;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.rankline.core.Failures;

/**
 * The first file of a saved recording: what only the program that saved it knew of the run.
 *
 * @param command as the user gave it, with its launcher; empty if not known
 * @param ended whether the run was over, so that a rank that had not finished never did
 */
public record Manifest(String command, boolean ended) {
  static final String NAME = "rankline.properties";

  private static final String VERSION = "1";
  private static final int MOST_BYTES = 1 << 22;

  /** Whether a file that begins so is a saved recording. */
  public static boolean begins(ByteBuffer head) {
    return ZipDirectory.beginsWith(head, NAME);
  }

  /** The one among these files, if there is one. */
  public static Optional<Manifest> among(List<RecordingFile> files, Consumer<String> warn) {
    for (RecordingFile file : files) {
      if (file.name().equals(NAME)) {
        try (FileBytes bytes = file.open()) {
          return Optional.of(parse(StandardCharsets.UTF_8.decode(bytes.read(0, MOST_BYTES))));
        } catch (IOException | IllegalArgumentException e) {
          warn.accept(NAME + " is left out: " + Failures.describe(e));
        }
      }
    }
    return Optional.empty();
  }

  byte[] bytes() throws IOException {
    Properties properties = new Properties();
    properties.setProperty("version", VERSION);
    properties.setProperty("command", command);
    properties.setProperty("ended", Boolean.toString(ended));
    StringWriter text = new StringWriter();
    properties.store(text, null);
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static Manifest parse(CharSequence text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text.toString()));
    if (!VERSION.equals(properties.getProperty("version"))) {
      throw new IOException("it is damaged, or of a later release");
    }
    return new Manifest(
        properties.getProperty("command", ""),
        Boolean.parseBoolean(properties.getProperty("ended")));
  }
}
