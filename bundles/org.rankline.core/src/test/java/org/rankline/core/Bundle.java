package org.rankline.core;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a bundle's manifest says.
 *
 * @param needs the bundles that it requires and the packages that it imports
 * @param exports the clause of each exported package
 */
record Bundle(String name, List<String> needs, Map<String, String> exports) {
  private static final Pattern CLAUSE = Pattern.compile("(?:[^,\"]++|\"[^\"]*+\")++");
  private static final Pattern FRIENDS = Pattern.compile("x-friends:=\\s*\"([^\"]*)\"");

  static Bundle read(Path manifest) throws IOException {
    try (InputStream in = Files.newInputStream(manifest)) {
      Attributes headers = new Manifest(in).getMainAttributes();
      List<String> needs = new ArrayList<>();
      for (String header :
          List.of("Require-Bundle", "Import-Package", "DynamicImport-Package", "Fragment-Host")) {
        needs.addAll(clauses(headers, header).keySet());
      }
      String name = clauses(headers, "Bundle-SymbolicName").keySet().iterator().next();
      return new Bundle(name, needs, clauses(headers, "Export-Package"));
    }
  }

  private static Map<String, String> clauses(Attributes headers, String header) {
    Map<String, String> byName = new TreeMap<>();
    Matcher clause = CLAUSE.matcher(Objects.requireNonNullElse(headers.getValue(header), ""));
    while (clause.find()) {
      byName.put(clause.group().split(";")[0].strip(), clause.group());
    }
    return byName;
  }

  /** None if the package is exported to all. */
  List<String> friends(String exported) {
    Matcher friends = FRIENDS.matcher(exports.get(exported));
    return friends.find() ? List.of(friends.group(1).strip().split("\\s*,\\s*")) : List.of();
  }
}
