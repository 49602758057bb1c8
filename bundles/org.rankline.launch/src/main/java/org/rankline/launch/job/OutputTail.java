package org.rankline.launch.job;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.rankline.launch.connection.Shell;

/** Follows a job's output files by offset, so that a lost answer loses and doubles nothing. */
final class OutputTail {
  private static final int CHUNK = 1 << 20;

  private final Map<String, Position> files = new LinkedHashMap<>();
  private final Consumer<String> lines;
  private boolean found;
  private boolean behind;

  private static final class Position {
    private long offset;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  }

  OutputTail(Consumer<String> lines) {
    this.lines = lines;
  }

  void add(String file) {
    files.computeIfAbsent(file, name -> new Position());
  }

  /** Prints a line for each file that exists: its number, and its new bytes in Base64. */
  String script() {
    StringBuilder script = new StringBuilder();
    List<String> earlier = new ArrayList<>();
    files.forEach(
        (name, position) -> {
          String file = Shell.quote(name);
          script.append("if [ -f " + file + " ]");
          // One file may be known by two names.
          earlier.forEach(other -> script.append(" && ! [ " + file + " -ef " + other + " ]"));
          script.append(
              "; then printf 'data %s '; tail -c +%s <%s | head -c %s | base64 | tr -d '\\r\\n'; echo; fi\n"
                  .formatted(earlier.size(), position.offset + 1, file, CHUNK));
          earlier.add(file);
        });
    return script.toString();
  }

  /** Passes on the whole lines in that script's output, and says whether anything was new. */
  boolean accept(String out) {
    List<Position> positions = List.copyOf(files.values());
    boolean grew = false;
    behind = false;
    for (String answer : out.lines().filter(line -> line.startsWith("data ")).toList()) {
      String[] parts = answer.split(" ", 3);
      Position position = positions.get(Integer.parseInt(parts[1]));
      byte[] bytes = Base64.getDecoder().decode(parts[2]);
      position.offset += bytes.length;
      found = true;
      grew |= bytes.length > 0;
      behind |= bytes.length == CHUNK;
      for (byte b : bytes) {
        if (b != '\n') {
          position.line.write(b);
        }
        if (b == '\n' || position.line.size() == CHUNK) {
          emit(position);
        }
      }
    }
    return grew;
  }

  /** Whether any of the files has been seen. */
  boolean found() {
    return found;
  }

  /** Whether there was more than one answer could hold. */
  boolean isBehind() {
    return behind;
  }

  /** Passes on last lines that have no line end. */
  void flush() {
    files.values().stream().filter(position -> position.line.size() > 0).forEach(this::emit);
  }

  private void emit(Position position) {
    String line = position.line.toString(StandardCharsets.UTF_8);
    position.line.reset();
    lines.accept(line.endsWith("\r") ? line.substring(0, line.length() - 1) : line);
  }
}
