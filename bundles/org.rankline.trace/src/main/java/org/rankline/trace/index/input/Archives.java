package org.rankline.trace.index.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.core.FileStamp;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;

/** Traces that consist of an anchor file and members beside it. */
public final class Archives {
  /** The members' bytes in all, and a text that changes when one of them does. */
  public record Members(long bytes, String stamp) {}

  private Archives() {}

  /** The anchor in this folder, or the one beside it whose members are in it. */
  public static Path anchor(Path folder, List<TraceFormat> formats) throws IOException {
    List<Path> found = list(folder).stream().filter(f -> isAnchor(f, formats)).toList();
    Path real = folder.toRealPath();
    if (found.isEmpty() && real.getParent() != null && Files.isReadable(real.getParent())) {
      for (Path file : list(real.getParent())) {
        if (file.toString().startsWith(real + ".") && isAnchor(file, formats)) {
          return file;
        }
      }
    }
    if (found.isEmpty()) {
      throw new TraceFormatException(
          folder, OtherFormats.refusal(folder).orElse("a folder, not a trace"));
    }
    if (found.size() > 1) {
      String names =
          found.stream().map(f -> f.getFileName().toString()).collect(Collectors.joining(", "));
      throw new TraceFormatException(folder, "holds several archives; open one of " + names);
    }
    return found.get(0);
  }

  /** The file's members; none unless it is an anchor. */
  public static List<Path> files(Path file, Optional<TraceFormat> format) throws IOException {
    return format.isPresent() && format.get().hasMembers() ? format.get().members(file) : List.of();
  }

  /** The file's members as they are now. */
  static Members members(Path file, Optional<TraceFormat> format) throws IOException {
    return members(files(file, format));
  }

  /** These files as they are now. */
  static Members members(List<Path> files) {
    long bytes = 0;
    StringBuilder stamp = new StringBuilder();
    for (Path member : files) {
      stamp.append(' ').append(member.getFileName());
      try {
        bytes += Files.size(member);
        stamp.append(' ').append(FileStamp.of(member));
        stamp.append(' ').append(Files.isReadable(member));
      } catch (IOException gone) {
        stamp.append(" gone");
      }
    }
    return new Members(bytes, stamp.toString());
  }

  private static boolean isAnchor(Path file, List<TraceFormat> formats) {
    return TraceFiles.find(file, formats).filter(TraceFormat::hasMembers).isPresent();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
