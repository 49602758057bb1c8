package org.rankline.trace.index.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names a format that Rankline does not read, but that users take for one that it does. */
final class OtherFormats {
  private static final String OTF1 =
      "a trace in OTF 1, the format of VampirTrace, which Rankline does not read; it reads OTF2,"
          + " so record the run again with Score-P or with rankline record";

  /** OTF 1's master file lists the processes of each stream, in hexadecimal. */
  private static final Pattern OTF1_STREAM = Pattern.compile("\\s*\\p{XDigit}+:\\p{XDigit}");

  private static final Pattern OTF1_MEMBER =
      Pattern.compile("\\.\\p{XDigit}+\\.(def|events|snaps|stats|marker)(\\.z)?$");

  private OtherFormats() {}

  /** Why this file or folder, which no format has claimed, cannot be read; empty if not known. */
  static Optional<String> refusal(Path path) {
    try (Stream<Path> files = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
      return files
          .map(OtherFormats::otf1Master)
          .filter(OtherFormats::isOtf1)
          .findAny()
          .map(master -> OTF1);
    } catch (IOException | UncheckedIOException unreadable) {
      return Optional.empty();
    }
  }

  private static Path otf1Master(Path file) {
    return file.resolveSibling(OTF1_MEMBER.matcher("" + file.getFileName()).replaceFirst(".otf"));
  }

  private static boolean isOtf1(Path master) {
    if (!master.toString().endsWith(".otf") || !Files.isRegularFile(master)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(master)) {
      return OTF1_STREAM
          .matcher(new String(in.readNBytes(32), StandardCharsets.US_ASCII))
          .lookingAt();
    } catch (IOException unreadable) {
      return false;
    }
  }
}
