package org.rankline.trace.formats.recording.symbols;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes a demangled name apart, and drops its return type, parameters and long arguments. */
final class CppNames {
  /** Followed by its number within its function. */
  static final String LAMBDA = "lambda#";

  private static final int LONGEST_ARGUMENTS = 16;
  private static final Pattern OPERATOR =
      Pattern.compile(
          "operator(\\(\\)|\\[]|<=>|<<=?|>>=?|->\\*?|\\+\\+|--|&&|\\|\\||[-+*/%^&|~!=<>]=?|,"
              + "|\"\" ?\\w+| (new|delete)(\\[])?| [^(]+)");
  private static final Pattern QUALIFIERS = Pattern.compile("( (const|volatile|restrict|&&?))+");
  private static final Pattern UNNAMED_LAMBDA =
      Pattern.compile("\\{lambda.*#(\\d+)}|'lambda(\\d*)'|\\$_(\\d+)");
  private static final Pattern SILENT =
      Pattern.compile("|__cxx11|__1|_GLOBAL__N_1|\\{(unnamed type|default arg)#\\d+}");

  private final String text;
  private final List<String> scopes = new ArrayList<>();
  private final StringBuilder scope = new StringBuilder();
  private int at;

  private CppNames(String text) {
    this.text = text;
  }

  /** The namespaces, classes and functions that it lies in, and last its own name. */
  static List<String> scopes(String demangled) {
    CppNames name = new CppNames(demangled);
    while (name.at < demangled.length()) {
      name.step();
    }
    name.endScope();
    return name.scopes;
  }

  /** The scopes of a name that was joined from them. */
  static List<String> split(String name) {
    List<String> scopes = new ArrayList<>();
    int from = 0;
    for (int to = name.indexOf("::"); to >= 0; to = name.indexOf("::", from)) {
      if (name.startsWith("operator ", from)) {
        break;
      }
      scopes.add(name.substring(from, to));
      from = to + 2;
    }
    scopes.add(name.substring(from));
    return scopes;
  }

  private void step() {
    char next = text.charAt(at);
    if (scope.isEmpty() && skip(OPERATOR)) {
      at += text.startsWith(" <", at) ? 1 : 0;
    } else if (text.startsWith("::", at)) {
      endScope();
      at += 2;
    } else if (next == '(' || next == '[') {
      bracketed();
      Matcher qualifiers = QUALIFIERS.matcher(text).region(at, text.length());
      at = qualifiers.lookingAt() ? qualifiers.end() : at;
    } else if (next == '<') {
      String arguments = bracketed().replace(", ", ",");
      if (arguments.length() <= LONGEST_ARGUMENTS + 2 && arguments.matches("<[\\w, *-]+>")) {
        scope.append(arguments);
      }
    } else if (next == '{') {
      scope.append(bracketed());
    } else if (next == ' ') {
      // All so far was the return type, or words such as "virtual thunk to".
      scopes.clear();
      scope.setLength(0);
      at++;
    } else {
      scope.append(next);
      at++;
    }
  }

  private boolean skip(Pattern operator) {
    Matcher matcher = operator.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return false;
    }
    scope.append(matcher.group().replaceFirst("^(operator [^<]+?)(<|\\[abi:).*", "$1"));
    at = matcher.end();
    return true;
  }

  /** Passes over a bracket and all in it. Within round brackets, {@code <} may be a comparison. */
  private String bracketed() {
    int from = at;
    int round = 0;
    int angled = 0;
    do {
      Matcher operator =
          text.startsWith("operator", at) ? OPERATOR.matcher(text).region(at, text.length()) : null;
      if (operator != null && operator.lookingAt() && !operator.group().contains(" ")) {
        at = operator.end();
        continue;
      }
      switch (text.charAt(at++)) {
        case '(', '[', '{' -> round++;
        case ')', ']', '}' -> round--;
        case '<' -> angled += round == 0 ? 1 : 0;
        case '>' -> angled -= round == 0 ? 1 : 0;
        default -> {}
      }
    } while (at < text.length() && (round > 0 || angled > 0));
    return text.substring(from, at);
  }

  private void endScope() {
    String name = scope.toString();
    scope.setLength(0);
    Matcher lambda = UNNAMED_LAMBDA.matcher(name);
    boolean inLambda = !scopes.isEmpty() && scopes.get(scopes.size() - 1).startsWith(LAMBDA);
    if (lambda.matches()) {
      scopes.add(LAMBDA + number(lambda));
    } else if (!SILENT.matcher(name).matches() && !(inLambda && name.startsWith("operator()"))) {
      scopes.add(name);
    }
  }

  /** GNU's demangler counts from 1. LLVM's leaves the first bare, and counts the next from 0. */
  private static String number(Matcher lambda) {
    if (lambda.group(2) == null) {
      return lambda.group(lambda.group(1) == null ? 3 : 1);
    }
    return lambda.group(2).matches("\\d{1,6}") ? "" + (Integer.parseInt(lambda.group(2)) + 2) : "1";
  }
}
