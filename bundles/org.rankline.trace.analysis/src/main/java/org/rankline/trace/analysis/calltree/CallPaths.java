package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.Frame;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** The call paths that a profile has met. Each step is a procedure at one of its lines. */
final class CallPaths {
  /** As the path of a category: it has several. */
  private static final int SEVERAL = -1;

  private final Contexts contexts;
  private final PathTable table = new PathTable();
  private final List<Procedure> procedures = new ArrayList<>();
  private final Map<Procedure, Integer> numbers = new HashMap<>();
  private final Map<String, Integer> callsByName = new HashMap<>();
  private final List<Category> categories;
  private final BitSet polling = new BitSet();
  private final int[] ofCategory;
  private final int[] ofFunction;
  private final int[] ofContext;

  /** By category, the one path that ends in it. */
  private final int[] onlyPaths;

  CallPaths(Query query) {
    contexts = query.contexts();
    ofContext = new int[contexts.size()];
    ofFunction = new int[contexts.functions().size()];
    categories = query.overview().categories();
    ofCategory = new int[categories.size()];
    onlyPaths = new int[categories.size()];
    number(Procedure.ALL);
    Roles roles = new Roles(query.overview());
    for (int i = 0; i < ofCategory.length; i++) {
      Category category = categories.get(i);
      Procedure.Kind kind =
          switch (roles.of(i)) {
            case USER -> category.isIdle() ? Procedure.Kind.IDLE : Procedure.Kind.REGION;
            case TRACER -> Procedure.Kind.TRACER;
            default -> Procedure.Kind.MPI;
          };
      // Tracers give their wrappers' files for MPI's calls.
      String file = kind == Procedure.Kind.REGION ? category.source().file() : "";
      ofCategory[i] = number(new Procedure(category.name(), "", file, kind));
      if (kind == Procedure.Kind.MPI) {
        callsByName.put(category.name(), ofCategory[i]);
        polling.set(
            i,
            MpiCalls.spelled(category.name())
                .filter(call -> call.mode() == MpiCall.Mode.POLLING)
                .isPresent());
      }
    }
  }

  private int number(Procedure procedure) {
    return numbers.computeIfAbsent(
        procedure,
        added -> {
          procedures.add(added);
          return procedures.size() - 1;
        });
  }

  int size() {
    return table.size();
  }

  int parent(int path) {
    return table.parent(path);
  }

  int procedureNumber(int path) {
    return table.first(path);
  }

  Procedure procedure(int path) {
    return procedures.get(table.first(path));
  }

  int line(int path) {
    return table.second(path);
  }

  boolean isMpi(int path) {
    return procedure(path).kind() == Procedure.Kind.MPI;
  }

  Procedure.Kind kindOf(int category) {
    return procedures.get(ofCategory[category]).kind();
  }

  boolean polls(int category) {
    return polling.get(category);
  }

  /** The path of a stack. One that leads into an MPI call ends with that. */
  int context(int context) {
    return PathTable.translate(context, ofContext, contexts::parent, this::frame);
  }

  /** What is inlined within the system's code is of no use to the reader, and is left out. */
  private int frame(int parent, int context) {
    Frame frame = contexts.frame(context);
    boolean inner =
        frame.inlined()
            && frame.kind() == Frame.Kind.SYSTEM
            && procedure(parent).kind() == Procedure.Kind.SYSTEM;
    return inner || isMpi(parent)
        ? parent
        : table.child(parent, function(context), frame.source().line());
  }

  private int function(int context) {
    int function = contexts.function(context);
    if (ofFunction[function] == 0) {
      Frame frame = contexts.frame(context);
      Procedure.Kind kind =
          switch (frame.kind()) {
            case PROGRAM -> Procedure.Kind.PROGRAM;
            case SYSTEM -> Procedure.Kind.SYSTEM;
            case IDLE -> Procedure.Kind.IDLE;
          };
      Integer call = callsByName.get(frame.function());
      ofFunction[function] =
          call != null
              ? call
              : number(
                  new Procedure(frame.function(), frame.module(), frame.source().file(), kind));
    }
    return ofFunction[function];
  }

  /** The path of a call below the whole stack of its site, which may be 0. */
  int call(int site, int category) {
    int caller = context(site);
    return state(isMpi(caller) ? parent(caller) : caller, category, 0);
  }

  /** The path of a state within others. Of its site, only the program's own line is kept. */
  int state(int parent, int category, int site) {
    int above = parent;
    int own = site == 0 ? 0 : contexts.inProgram(site);
    if (own != 0) {
      String function = contexts.frame(own).function();
      boolean named =
          function.equals(procedure(parent).name())
              || function.equals(categories.get(category).name());
      above = named ? parent : frame(parent, own);
    }
    boolean region = kindOf(category) == Procedure.Kind.REGION;
    int line = region ? categories.get(category).source().line() : 0;
    int path = table.child(above, ofCategory[category], line);
    int known = onlyPaths[category];
    onlyPaths[category] = known == PathTable.ROOT || known == path ? path : SEVERAL;
    return path;
  }

  /** Where to put something of a state whose callers are not known. */
  int somewhere(int category, int site) {
    int only = onlyPaths[category];
    return only > 0 ? only : state(rest("Caller not known"), category, site);
  }

  /** The path of a call that has no state of its own, as one that never returned. */
  int namedCall(int site, String name) {
    return table.child(context(site), number(new Procedure(name, "", "", Procedure.Kind.MPI)), 0);
  }

  /** A path below the root, for time that has no other. */
  int rest(String name) {
    return table.child(PathTable.ROOT, number(new Procedure(name, "", "", Procedure.Kind.REST)), 0);
  }
}
