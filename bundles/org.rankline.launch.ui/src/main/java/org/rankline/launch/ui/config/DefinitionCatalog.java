package org.rankline.launch.ui.config;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.rankline.core.Failures;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.ui.Preferences;

/**
 * The definitions that a launch configuration may name: Rankline's, the imported ones, and those of
 * plug-ins. An id is never taken as a path, so a shared configuration cannot bring its own file.
 */
public final class DefinitionCatalog {
  private static final String POINT = "org.rankline.launch.ui.definitions";

  private final Map<String, Definition> definitions = new LinkedHashMap<>();
  private final Map<String, String> broken = new LinkedHashMap<>();

  private final Set<String> imported = new HashSet<>();

  private DefinitionCatalog() {}

  /** Reads them all; not for the UI thread. A broken one fails only launches that name it. */
  public static DefinitionCatalog load() throws IOException {
    DefinitionCatalog catalog = new DefinitionCatalog();
    Definitions own = new Definitions(Preferences.environment());
    for (String id : own.ids()) {
      if (own.isImported(id)) {
        catalog.imported.add(id);
      }
      try {
        catalog.definitions.put(id, own.get(id));
      } catch (IOException e) {
        catalog.broken.put(id, Failures.describe(e));
      }
    }
    for (IConfigurationElement element :
        Platform.getExtensionRegistry().getConfigurationElementsFor(POINT)) {
      String id = Objects.toString(element.getAttribute("id"), element.getContributor().getName());
      try {
        catalog.definitions.putIfAbsent(id, contributed(element));
      } catch (IOException e) {
        catalog.broken.put(id, Failures.describe(e));
      }
    }
    return catalog;
  }

  /** Imports the bytes that were shown, whatever the file holds by now, and gives their id. */
  public static String keep(Path file, Definition definition) throws IOException {
    Path shown = Files.createTempDirectory("rankline").resolve(file.getFileName());
    try {
      return new Definitions(Preferences.environment())
          .importFile(Files.write(shown, definition.xml()));
    } finally {
      Files.deleteIfExists(shown);
      Files.delete(shown.getParent());
    }
  }

  /** Deletes the copy that an import made. */
  public static void remove(String id) throws IOException {
    new Definitions(Preferences.environment()).remove(id);
  }

  public boolean isImported(String id) {
    return imported.contains(id);
  }

  private static Definition contributed(IConfigurationElement element) throws IOException {
    String plugin = element.getContributor().getName();
    String file = element.getAttribute("file");
    URL entry = file == null ? null : Platform.getBundle(plugin).getResource(file);
    if (entry == null) {
      throw new IOException("The plug-in " + plugin + " lacks its definition file " + file + ".");
    }
    try (InputStream in = entry.openStream()) {
      return Definition.parse(in.readAllBytes(), plugin + "/" + file);
    }
  }

  /** The usable ones, then the broken ones. */
  public List<String> ids() {
    return Stream.concat(definitions.keySet().stream(), broken.keySet().stream())
        .distinct()
        .toList();
  }

  /** The definition, or an {@link IllegalArgumentException} that says what to do. */
  public Definition get(String id) {
    if (definitions.containsKey(id)) {
      return definitions.get(id);
    }
    throw new IllegalArgumentException(
        broken.getOrDefault(
            id,
            "The resource manager \""
                + id
                + "\" is not installed. Import its file on the Target tab, or choose another."));
  }

  /** The name that users see; with the id where two definitions share it. */
  public String label(String id) {
    if (!definitions.containsKey(id)) {
      return id + (broken.containsKey(id) ? " (cannot be read)" : " (not installed)");
    }
    String name = definitions.get(id).name();
    long namesakes = definitions.values().stream().filter(it -> it.name().equals(name)).count();
    return namesakes > 1 ? name + " (" + id + ")" : name;
  }
}
