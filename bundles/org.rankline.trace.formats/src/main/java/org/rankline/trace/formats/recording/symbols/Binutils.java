package org.rankline.trace.formats.recording.symbols;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Resolves addresses where the binaries are, all in one script. */
final class Binutils {
  private static final String NEXT = "(?m)^#binary ";

  private Binutils() {}

  static Map<Binary, Resolved> resolve(Map<Binary, Set<Long>> addresses, Machine machine)
      throws IOException {
    List<Binary> binaries = List.copyOf(addresses.keySet());
    StringBuilder script = new StringBuilder(functions());
    int number = 0;
    for (Map.Entry<Binary, Set<Long>> entry : addresses.entrySet()) {
      call(number++, entry.getKey(), entry.getValue(), script);
    }
    Map<String, String> printed = new HashMap<>();
    for (String part : machine.run(script.toString()).split(NEXT)) {
      printed.put(part.substring(0, Math.max(0, part.indexOf('\n'))), part);
    }
    Map<Binary, Resolved> resolved = new HashMap<>();
    for (int i = 0; i < binaries.size(); i++) {
      Binary binary = binaries.get(i);
      Listing listing = new Listing(binary, printed.getOrDefault(Integer.toString(i), ""));
      resolved.put(binary, listing.resolve(addresses.getOrDefault(binary, Set.of())));
    }
    return resolved;
  }

  private static String functions() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(Binutils.class.getResourceAsStream("resolve.sh"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static void call(int number, Binary binary, Set<Long> addresses, StringBuilder script) {
    script.append(
        "binary %s %s %s '%s %s' '"
            .formatted(
                number,
                quote(binary.path()),
                quote(binary.buildId()),
                binary.size(),
                binary.modified()));
    List<String> digits = addresses.stream().sorted().map(HexFormat.of()::toHexDigits).toList();
    script.append(String.join("\n", digits)).append("' ");
    script.append(Role.of(binary) == Role.PROGRAM).append('\n');
  }

  private static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }
}
