package org.rankline.trace.formats.recording.symbols;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes of a compiler's name for a function the one that its programmer knows. */
final class FunctionNames {
  /**
   * Ends the name of the stub through which a function of another library is called; or is all of
   * it, if that function is not known.
   */
  static final String STUB = "@plt";

  /** The body of an OpenMP construct, where its symbol does not say of which function. */
  static final String OUTLINED = "OpenMP region";

  /** Fortran's main program. */
  static final String MAIN = "MAIN__";

  private static final int MOST_CHARACTERS = 1000;
  private static final Pattern FORTRAN_FILE = Pattern.compile("(?i).*\\.(f|for|ftn|fpp|f\\d\\d)");
  private static final Pattern CLONE = Pattern.compile("([\\w$]+)\\.[\\w.$]*");
  private static final Pattern INTEL_REGION = Pattern.compile("L_(\\w+?)_\\d+__par_\\w+");
  private static final Pattern IN_MODULE = Pattern.compile("__(\\w+?)_MOD_(\\w+)");
  private static final Pattern IN_INTEL_MODULE = Pattern.compile("(\\w+?)_(?:mp|IP)_(\\w+)_");
  private static final Pattern IN_FLANG_MODULE =
      Pattern.compile("_Q(?:M([a-z\\d_]+))?(?:[SF][a-z\\d_]*)*P([a-z\\d_]+)");
  private static final Pattern EXTERNAL = Pattern.compile("([a-z][a-z\\d_]*)_");

  private FunctionNames() {}

  static String unknown(Binary binary, long start) {
    return binary.name() + "+0x" + Long.toHexString(start);
  }

  /**
   * @param symbol demangled if it is of C++
   * @param file its source, or empty
   */
  static String readable(String symbol, String file) {
    if (symbol.startsWith("*ABS*")) {
      return STUB;
    } else if (symbol.endsWith(STUB)) {
      return readable(symbol.substring(0, symbol.length() - STUB.length()), file) + STUB;
    } else if (symbol.startsWith(".omp") || symbol.startsWith("__omp_outlined")) {
      return OUTLINED;
    }
    String name =
        symbol.replaceFirst("@.*| \\[clone .*| \\(\\.\\w.*", "").replaceFirst("^__GI_", "");
    name = group(INTEL_REGION, group(CLONE, name));
    name = name.matches("[\\w$]+") ? fortran(name, file) : String.join("::", CppNames.scopes(name));
    name = name.isEmpty() ? symbol : name;
    return name.length() > MOST_CHARACTERS ? name.substring(0, MOST_CHARACTERS) + "…" : name;
  }

  private static String group(Pattern pattern, String name) {
    Matcher matcher = pattern.matcher(name);
    return matcher.matches() ? matcher.group(1) : name;
  }

  private static String fortran(String name, String file) {
    if (!file.isEmpty() && !FORTRAN_FILE.matcher(file).matches() && !name.contains("_MOD_")) {
      return name;
    } else if (name.equals("MAIN_") || name.equals("_QQmain")) {
      return MAIN;
    }
    for (Pattern pattern : List.of(IN_MODULE, IN_INTEL_MODULE, IN_FLANG_MODULE)) {
      Matcher matcher = pattern.matcher(name);
      if (matcher.matches()) {
        return (matcher.group(1) == null ? "" : matcher.group(1) + "::") + matcher.group(2);
      }
    }
    return group(EXTERNAL, name);
  }

  /**
   * A readable name with only its class, or else its innermost namespace. A lambda also keeps the
   * function that it is in, and the standard library keeps its {@code std}.
   */
  static String shortened(String name) {
    if (!name.contains("::")) {
      return name;
    }
    List<String> scopes = CppNames.split(name);
    int last = scopes.size() - 1;
    while (last > 0 && scopes.get(last).startsWith(CppNames.LAMBDA)) {
      last--;
    }
    if (last < 2) {
      return name;
    }
    return (scopes.get(0).equals("std") ? "std::" : "")
        + String.join("::", scopes.subList(last - 1, scopes.size()));
  }
}
