package org.rankline.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Forbids circles between packages. It reads sources, since Maven builds this bundle first. */
class PackageCyclesTest {
  private static final Path BUNDLES = Path.of(System.getProperty("rankline.root"), "bundles");
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");
  private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*(\\*|/\\*|//).*");
  private static final Pattern TYPE =
      Pattern.compile("(?<![\"\\w.])(org\\.rankline(?:\\.[a-z]\\w*)+)\\.[A-Z]");

  /** For each package, those that it uses, each with a file that does. */
  private final Map<String, Map<String, String>> uses = new TreeMap<>();

  @Test
  void noPackageUsesItselfThroughOthers() throws IOException {
    try (Stream<Path> bundles = Files.list(BUNDLES)) {
      for (Path bundle : bundles.toList()) {
        readSources(bundle.resolve("src/main/java"));
      }
    }
    assertTrue(uses.get("org.rankline.cli").containsKey("org.rankline.core"), "sources were read");
    assertEquals(List.of(), circularUses());
  }

  @Test
  void findsACircleOfImportsAndFullNamesButNotOfComments() {
    read("A", "package org.rankline.a;\nimport org.rankline.b.B;");
    read("B", "package org.rankline.b;\nimport static org.rankline.c.C.x;");
    read("C", "package org.rankline.c;\n/** {@link org.rankline.a.A} */");
    read("D", "package org.rankline.d;\nimport org.rankline.a.A;");
    assertEquals(List.of(), circularUses());
    read("E", "package org.rankline.c;\nclass E extends org.rankline.a.A {}");
    assertEquals(
        List.of("A uses org.rankline.b", "B uses org.rankline.c", "E uses org.rankline.a"),
        circularUses());
  }

  private void readSources(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          read(folder.relativize(file).toString(), Files.readString(file));
        }
      }
    }
  }

  private void read(String file, String source) {
    String own = PACKAGE.matcher(source).results().findFirst().orElseThrow().group(1);
    Map<String, String> used = uses.computeIfAbsent(own, name -> new TreeMap<>());
    TYPE.matcher(COMMENT_LINE.matcher(source).replaceAll(""))
        .results()
        .forEach(type -> used.putIfAbsent(type.group(1), file));
    used.remove(own);
  }

  private List<String> circularUses() {
    List<String> circular = new ArrayList<>();
    uses.forEach(
        (user, all) ->
            all.forEach(
                (used, file) -> {
                  if (reaches(used, user, new HashSet<>())) {
                    circular.add(file + " uses " + used);
                  }
                }));
    return circular;
  }

  private boolean reaches(String from, String to, Set<String> seen) {
    return from.equals(to)
        || seen.add(from)
            && uses.getOrDefault(from, Map.of()).keySet().stream()
                .anyMatch(next -> reaches(next, to, seen));
  }
}
