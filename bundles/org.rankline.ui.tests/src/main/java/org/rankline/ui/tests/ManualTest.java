package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.program.Program;
import org.eclipse.ui.IMemento;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.XMLMemento;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.rankline.app.ManualFiles;

/** The manual that the build makes of docs/, as Help finds it. */
class ManualTest {
  private static Path contents;

  @BeforeAll
  static void unpack() throws IOException {
    contents = ManualFiles.unpack();
  }

  @Test
  void contributedContentsFollowTheReadme() throws Exception {
    String file =
        Stream.of(
                Platform.getExtensionRegistry().getConfigurationElementsFor("org.eclipse.help.toc"))
            .filter(toc -> toc.getContributor().getName().equals("org.rankline.ui"))
            .findFirst()
            .orElseThrow()
            .getAttribute("file");
    Path bundle = contents.getParent().getParent();
    IMemento toc;
    try (var reader = Files.newBufferedReader(bundle.resolve(file))) {
      toc = XMLMemento.createReadRoot(reader);
    }
    Path readme = Path.of(System.getProperty("rankline.root"), "README.md");
    List<String> rows = all("(?m)^\\| \\[[^]]+]\\(docs/([\\w-]+)\\.md\\)", readme);
    assertFalse(rows.isEmpty());
    assertEquals(
        rows.stream().map(name -> "manual/" + name + ".html").toList(),
        Stream.of(toc.getChildren())
            .skip(1)
            .limit(rows.size())
            .map(topic -> topic.getString("href"))
            .toList());
    for (String href : all("href=\"([^\"]+)\"", bundle.resolve(file))) {
      assertLeadsSomewhere(bundle, href);
    }
  }

  @Test
  void linksAndPicturesLeadSomewhere() throws IOException {
    for (String page : all("<a href=\"([^\"]+)\"", contents)) {
      for (String href : all("(?:href|src)=\"([^\":]+)\"", contents.resolveSibling(page))) {
        assertLeadsSomewhere(contents.getParent(), href);
      }
    }
    assertFalse(all("<img src=\"([^\"]+)\"", contents.resolveSibling("README.html")).isEmpty());
  }

  @Test
  void withoutABrowserHelpSaysWhereThePagesAre() {
    assumeTrue(Program.findProgram("html") == null, "this machine's browser would open");
    String text =
        Ui.inDialog(
            PlatformUI.getWorkbench().getHelpSystem()::displayHelp,
            "Rankline Manual",
            LaunchDialog::text);
    assertTrue(text.contains(contents.toString()), text);
  }

  private static void assertLeadsSomewhere(Path folder, String href) throws IOException {
    String[] parts = href.split("#");
    Path file = folder.resolve(parts[0]);
    assertTrue(Files.isRegularFile(file), href);
    assertTrue(parts.length == 1 || all(" id=\"([^\"]+)\"", file).contains(parts[1]), href);
  }

  private static List<String> all(String regex, Path file) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(file))
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
