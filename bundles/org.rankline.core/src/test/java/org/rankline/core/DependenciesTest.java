package org.rankline.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Holds the direction of dependencies between bundles, and what they export, by their manifests.
 */
class DependenciesTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));
  private static final String OURS = "org.rankline.";
  private static final Set<String> API = Set.of(OURS + "trace", OURS + "trace.read");
  private static final Pattern PLUGIN =
      Pattern.compile("<plugin\\s[^>]*?id=\"(org\\.rankline\\.[^\"]+)\"");
  private static final Map<String, Bundle> BUNDLES = new TreeMap<>();

  /** A bundle may use those of its own layer and of earlier ones. */
  private enum Layer {
    PLAIN,
    UI,
    PROGRAM,
    TESTS;

    static Layer of(String bundle) {
      return switch (bundle.substring(bundle.lastIndexOf('.') + 1)) {
        case "tests" -> TESTS;
        case "app", "cli" -> PROGRAM;
        case "ui" -> UI;
        default -> PLAIN;
      };
    }
  }

  @BeforeAll
  static void readManifests() throws IOException {
    for (Path manifest : filesIn("bundles", "META-INF/MANIFEST.MF")) {
      Bundle bundle = Bundle.read(manifest);
      BUNDLES.put(bundle.name(), bundle);
    }
    assertTrue(reach(OURS + "cli").contains(OURS + "bench.kernel"), "the manifests are understood");
  }

  @Test
  void dependenciesPointDownTheLayers() {
    forbid((user, used) -> Layer.of(used).compareTo(Layer.of(user)) > 0);
    forbid((user, used) -> Layer.of(user) == Layer.PROGRAM && Layer.of(used) == Layer.PROGRAM);
    forbid((user, used) -> user.equals(OURS + "cli") && Layer.of(used) != Layer.PLAIN);
  }

  @Test
  void thereIsNoCycle() {
    forbid(String::equals);
  }

  @Test
  void plainBundlesAndTheCommandLineKnowNoEclipse() {
    for (Bundle bundle : BUNDLES.values()) {
      if (Layer.of(bundle.name()) == Layer.PLAIN || bundle.name().equals(OURS + "cli")) {
        for (String need : bundle.needs()) {
          assertFalse(need.matches("org\\.(eclipse|osgi)\\..*|\\*"), bundle.name() + " -> " + need);
        }
      }
    }
  }

  @Test
  void theKernelNeedsNothing() {
    assertEquals(List.of(), BUNDLES.get(OURS + "bench.kernel").needs());
  }

  @Test
  void launchKnowsNoBenchmarkAndNoTrace() {
    forbid(
        (user, used) ->
            user.startsWith(OURS + "launch")
                && (used.startsWith(OURS + "bench") || used.startsWith(OURS + "trace")));
  }

  /** The service's own tests check that what they import of the analysis holds no index either. */
  @Test
  void frontEndsReachTheIndexOnlyThroughTheService() throws IOException {
    Pattern closed =
        Pattern.compile("org\\.rankline\\.trace\\.(index|render\\.painter|analysis\\.links)\\b");
    for (String frontEnd : List.of(OURS + "trace.ui", OURS + "cli")) {
      assertTrue(BUNDLES.get(frontEnd).needs().contains(OURS + "trace.service"), frontEnd);
      for (Bundle bundle : BUNDLES.values()) {
        for (String exported : bundle.exports().keySet()) {
          assertFalse(
              closed.matcher(exported).find() && bundle.friends(exported).contains(frontEnd),
              exported + " is open to " + frontEnd);
        }
      }
      try (Stream<Path> files = Files.walk(ROOT.resolve("bundles/" + frontEnd + "/src/main"))) {
        for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
          assertFalse(closed.matcher(Files.readString(source)).find(), source + " names the index");
        }
      }
    }
  }

  @Test
  void eachFeatureInstallsAlone() throws IOException {
    Set<String> shipped = new TreeSet<>();
    for (Path feature : filesIn("features", "feature.xml")) {
      List<String> held =
          PLUGIN.matcher(Files.readString(feature)).results().map(id -> id.group(1)).toList();
      shipped.addAll(held);
      for (String bundle : held) {
        assertTrue(BUNDLES.containsKey(bundle), feature + " holds the unknown " + bundle);
        for (String used : reach(bundle)) {
          assertTrue(held.contains(used), feature + " lacks " + used + ", needed by " + bundle);
        }
      }
    }
    for (String bundle : BUNDLES.keySet()) {
      boolean library = Layer.of(bundle).compareTo(Layer.UI) <= 0;
      assertTrue(!library || shipped.contains(bundle), bundle + " is in no feature");
    }
  }

  @Test
  void onlyTheApiIsExportedToAllAndItHasVersions() {
    Set<String> open = new TreeSet<>();
    for (Bundle bundle : BUNDLES.values()) {
      bundle
          .exports()
          .forEach(
              (name, clause) -> {
                if (bundle.friends(name).isEmpty()) {
                  open.add(name);
                  assertTrue(
                      clause.contains(";version="), name + " has neither friends nor a version");
                }
              });
    }
    assertEquals(API, open);
  }

  @Test
  void everyFriendExists() {
    for (Bundle bundle : BUNDLES.values()) {
      for (String exported : bundle.exports().keySet()) {
        for (String friend : bundle.friends(exported)) {
          assertTrue(BUNDLES.containsKey(friend), exported + " has the unknown friend " + friend);
        }
      }
    }
  }

  /** Fails if a bundle uses another in this way, directly or not. */
  private static void forbid(BiPredicate<String, String> use) {
    for (String user : BUNDLES.keySet()) {
      for (String used : reach(user)) {
        assertFalse(use.test(user, used), user + " -> " + used);
      }
    }
  }

  /** Our bundles that this one uses, directly or not. */
  private static Set<String> reach(String bundle) {
    Set<String> reached = new TreeSet<>();
    Deque<String> needs = new ArrayDeque<>(BUNDLES.get(bundle).needs());
    while (!needs.isEmpty()) {
      String need = needs.pop();
      for (Bundle other : BUNDLES.values()) {
        boolean offers = other.name().equals(need) || other.exports().containsKey(need);
        if (offers && reached.add(other.name())) {
          needs.addAll(other.needs());
        }
      }
    }
    return reached;
  }

  private static List<Path> filesIn(String parent, String file) throws IOException {
    try (Stream<Path> folders = Files.list(ROOT.resolve(parent))) {
      return folders.map(folder -> folder.resolve(file)).filter(Files::exists).toList();
    }
  }
}
