package org.rankline.trace.recorder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** Writes the C of the library's wrappers from the table of calls, with wrappers.h's macros. */
final class Wrappers {
  /**
   * A parameter of a call.
   *
   * @param largeType its type in the call's {@code _c} form
   * @param kept whether a collective needs it
   */
  private record Parameter(String name, String type, String largeType, boolean kept) {
    static Parameter ofRow(String row) {
      String[] cells = row.split("\t");
      return new Parameter(
          cells[0], cells[1], cells[2].equals("-") ? cells[1] : cells[2], cells[3].equals("yes"));
    }

    static Parameter ofDeclaration(String declaration) {
      String type = declaration.replaceFirst("\\w+$", "");
      if (type.isEmpty()) {
        throw new IllegalArgumentException("parameters.tsv lacks " + declaration);
      }
      return new Parameter(declaration.substring(type.length()), type, type, false);
    }

    String declaration(boolean large) {
      return (large ? largeType : type).strip() + " " + name;
    }
  }

  private final Map<String, Parameter> named;
  private final StringBuilder text = new StringBuilder("#include \"wrappers.h\"\n");

  private Wrappers(String parameterTable) {
    named =
        parameterTable
            .lines()
            .filter(row -> !row.startsWith("#"))
            .map(Parameter::ofRow)
            .collect(Collectors.toMap(Parameter::name, parameter -> parameter));
  }

  /** The text of {@code wrappers.c}, given that of {@code parameters.tsv}. */
  static String generate(String parameterTable) {
    Wrappers wrappers = new Wrappers(parameterTable);
    for (MpiCall call : MpiCalls.all()) {
      call.wrapper().ifPresent(wrapper -> wrappers.add(call, wrapper));
    }
    return wrappers.text.toString();
  }

  private void add(MpiCall call, MpiCall.Wrapper wrapper) {
    List<Parameter> parameters =
        wrapper.parameters().stream()
            .map(word -> named.containsKey(word) ? named.get(word) : Parameter.ofDeclaration(word))
            .toList();
    text.append("\n#if HAVE_MPI_").append(wrapper.since().replace('.', '_')).append('\n');
    addForm(call, wrapper, parameters, false);
    if (parameters.stream().anyMatch(p -> !p.type().equals(p.largeType()))) {
      text.append("#if HAVE_LARGE_COUNTS\n");
      addForm(call, wrapper, parameters, true);
      text.append("#endif\n");
    }
    text.append("#endif\n");
  }

  private void addForm(
      MpiCall call, MpiCall.Wrapper wrapper, List<Parameter> parameters, boolean large) {
    String[] macro = wrapper.macro().replaceFirst("\\)$", "").split("\\(", 2);
    List<String> arguments = new ArrayList<>();
    arguments.add(
        parameters.stream().map(Parameter::name).collect(Collectors.joining(", ", "real(", ")")));
    arguments.addAll(List.of(macro).subList(1, macro.length));
    if (call.family() == MpiCall.Family.COLLECTIVE) {
      parameters.stream()
          .filter(Parameter::kept)
          .forEach(p -> arguments.add("." + p.name() + " = " + p.name()));
    }
    String declarations =
        parameters.stream().map(p -> p.declaration(large)).collect(Collectors.joining(", "));
    boolean begins =
        call.mode() == MpiCall.Mode.NONBLOCKING || call.mode() == MpiCall.Mode.PERSISTENT;
    text.append(
        String.join(
            ", ",
            "WRAPPER(" + call.name() + (large ? "_c" : ""),
            "(" + (parameters.isEmpty() ? "void" : declarations) + ")",
            Integer.toString(2 * wrapper.id() + (large ? 1 : 0)),
            call.mode().name(),
            begins ? "request" : "NULL",
            macro[0] + "(" + String.join(", ", arguments) + "))\n"));
  }
}
