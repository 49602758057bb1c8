package org.rankline.trace.formats.recording.symbols;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;

/** The code at each address of a recording, worked out once for all ranks. Any thread may ask. */
public final class CodeMap {
  private static final Pattern START_UP =
      Pattern.compile("_*(clone\\d?|start_thread|thread_start)|.*\\+0x\\w+");
  private static final Pattern WAIT =
      Pattern.compile(
          "syscall|sched_yield|futex|sleep|pthread_(cond|mutex|barrier|getspecific)|sem_\\w*wait"
              + "|lll_|clock_gettime|gettimeofday|getrusage|^_*times$|tls_get_addr");
  private static final Pattern QUERY = Pattern.compile("omp_(?!set_(nest_)?lock)\\w+");

  private record Definition(Binary binary, String function, String file) {}

  private final Map<Binary, Resolved> binaries;
  private final Map<Binary, LongFunction<Code>> codes = new ConcurrentHashMap<>();

  /** The short names that several functions of one file would share. */
  private final Set<String> ambiguous = new HashSet<>();

  /** By name, for the stubs that lead to them. */
  private final Map<String, Set<Definition>> definitions = new HashMap<>();

  public CodeMap(Symbols symbols) {
    binaries = symbols.binaries();
    Set<Definition> seen = new HashSet<>();
    Set<Definition> shortened = new HashSet<>();
    binaries.forEach(
        (binary, resolved) -> {
          for (List<Symbol> frames : resolved.symbols().values()) {
            for (Symbol symbol : frames) {
              Definition own = new Definition(binary, symbol.function(), symbol.source().file());
              if (seen.add(own)) {
                definitions.computeIfAbsent(own.function(), f -> new HashSet<>()).add(own);
                String name = FunctionNames.shortened(own.function());
                if (!shortened.add(new Definition(binary, name, own.file()))) {
                  ambiguous.add(name);
                }
              }
            }
          }
        });
  }

  /** The code in a binary, by address. */
  public LongFunction<Code> of(Binary binary) {
    return codes.computeIfAbsent(binary, this::lookUp);
  }

  private LongFunction<Code> lookUp(Binary binary) {
    Role role = Role.of(binary);
    Resolved resolved = binaries.getOrDefault(binary, Resolved.not(Resolved.Outcome.MISSING));
    String unnamed = binary.path().startsWith("/") ? "(in " + binary.name() + ")" : binary.name();
    Code unknown = code(binary, role, List.of(new Symbol(unnamed, SourceLine.NONE)));
    Map<Long, Code> known = new HashMap<>();
    resolved.symbols().forEach((address, at) -> known.put(address, code(binary, role, at)));
    return address -> known.getOrDefault(address, unknown);
  }

  private Code code(Binary binary, Role role, List<Symbol> symbols) {
    String module = binary.name();
    Code.Part part = part(role, symbols.get(0).function());
    if (part == Code.Part.RUNTIME) {
      return new Code(
          part, List.of(Code.idle(role == Role.OPENMP ? "OpenMP" : "OpenBLAS", module)));
    }
    List<Frame> frames = new ArrayList<>(symbols.size());
    for (Symbol symbol : symbols) {
      frames.add(
          symbol.function().endsWith(FunctionNames.STUB)
              ? stub(symbol.function(), module)
              : frame(symbol, module, role, !frames.isEmpty()));
    }
    return new Code(part, frames);
  }

  private static Code.Part part(Role role, String function) {
    if (function.equals(FunctionNames.STUB)) {
      return Code.Part.HIDDEN;
    }
    return switch (role) {
      case RECORDER -> Code.Part.HIDDEN;
      case MPI -> Code.Part.MPI;
      case OPENMP -> QUERY.matcher(function).matches() ? Code.Part.QUERY : Code.Part.RUNTIME;
      case OPENBLAS -> function.equals("blas_thread_server") ? Code.Part.RUNTIME : Code.Part.SERVER;
      case LIBC -> {
        if (function.startsWith("__libc_start_")) {
          yield Code.Part.START_MAIN;
        } else if (function.startsWith("(in ") || function.startsWith("[")) {
          yield Code.Part.UNNAMED_LIBC;
        } else if (START_UP.matcher(function).matches()) {
          yield Code.Part.START_UP;
        }
        yield WAIT.matcher(function).find() ? Code.Part.WAIT : Code.Part.PLAIN;
      }
      default -> function.equals("_start") ? Code.Part.START_UP : Code.Part.PLAIN;
    };
  }

  private Frame frame(Symbol symbol, String module, Role role, boolean inlined) {
    boolean own =
        (role == Role.PROGRAM || role == Role.OPENBLAS) && !Role.isFromSystemHeader(symbol);
    if (own && inlined && symbol.function().equals("operator()")) {
      // Only a local class leaves its operator without a full name, and that is as a rule a lambda.
      return new Frame("lambda", module, symbol.source(), Frame.Kind.PROGRAM, true);
    }
    String name = FunctionNames.shortened(symbol.function());
    return new Frame(
        ambiguous.contains(name) ? symbol.function() : name,
        module,
        symbol.source(),
        own ? Frame.Kind.PROGRAM : Frame.Kind.SYSTEM,
        inlined);
  }

  /** A stub counts as the function that it leads to. If that is unknown, it is not the user's. */
  private Frame stub(String name, String module) {
    String function = name.substring(0, name.length() - FunctionNames.STUB.length());
    Set<Definition> targets = definitions.getOrDefault(function, Set.of());
    if (targets.size() != 1) {
      return frame(new Symbol(function, SourceLine.NONE), module, Role.SYSTEM, false);
    }
    Definition target = targets.iterator().next();
    Symbol symbol = new Symbol(function, new SourceLine(target.file(), 0));
    return frame(symbol, target.binary().name(), Role.of(target.binary()), false);
  }
}
