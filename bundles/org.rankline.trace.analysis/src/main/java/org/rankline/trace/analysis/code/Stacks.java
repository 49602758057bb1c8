package org.rankline.trace.analysis.code;

import java.util.BitSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.model.Contexts;

/** Tells of each context whose work it is, if any. Immutable, and needs no open trace. */
public final class Stacks {
  /** The system's functions in which a thread waits for another thread. */
  private static final Pattern JOINS =
      Pattern.compile(
          "_*(GI_+)?(pthread_(cond_\\w*wait|\\w*join|barrier_wait)|(new_)?sem_\\w*wait|futex_"
              + "|std::thread::join|std::condition_variable::wait).*");

  /** Those in which it sleeps, or waits for input. */
  private static final Pattern SLEEPS =
      Pattern.compile(
          "_*(GI_+)?(libc_)?((clock_)?nanosleep|u?sleep|p?poll|epoll_p?wait|p?select|accept|pause"
              + "|sig\\w*wait|wait(pid|id|4)|read|recv(from|msg)?|syscall|sched_yield)(64|@.*)?");

  private final Contexts contexts;
  private final BitSet idle = new BitSet();
  private final BitSet asleep = new BitSet();
  private final BitSet spinning = new BitSet();
  private final BitSet shared = new BitSet();

  /** Sorts the contexts of a trace. */
  public Stacks(Contexts contexts) {
    this.contexts = contexts;
    BitSet joins = new BitSet();
    BitSet sleeps = new BitSet();
    for (int i = 0; i < contexts.functions().size(); i++) {
      var function = contexts.functions().get(i);
      if (function.kind() != Frame.Kind.PROGRAM) {
        joins.set(i, JOINS.matcher(function.name()).matches());
        sleeps.set(i, SLEEPS.matcher(function.name()).matches());
      }
    }
    for (int context = 1; context < contexts.size(); context++) {
      int parent = contexts.parent(context);
      int function = contexts.function(context);
      Frame.Kind kind = contexts.frame(context).kind();
      if (kind != Frame.Kind.PROGRAM) {
        spinning.set(context, kind == Frame.Kind.IDLE || spinning.get(parent));
        idle.set(context, spinning.get(context) || joins.get(function) || idle.get(parent));
        asleep.set(context, sleeps.get(function) || asleep.get(parent));
      }
    }
    findShared();
  }

  public Contexts contexts() {
    return contexts;
  }

  public boolean isEmpty() {
    return contexts.isEmpty();
  }

  /** The place to show; null for context 0. */
  public @Nullable CodePlace place(int context) {
    return contexts.place(context).orElse(null);
  }

  /** Whether the thread spins or sleeps until another thread lets it go on. */
  public boolean isIdle(int context) {
    return idle.get(context);
  }

  /** The innermost frame of the program's own for which the thread works; 0 if it does not. */
  public int worker(int context) {
    return idle.get(context) ? 0 : contexts.inProgram(context);
  }

  /** The next frame of the program's own above this one; 0 if there is none. */
  public int caller(int context) {
    return contexts.inProgram(contexts.parent(context));
  }

  /** Whether the thread sleeps, or waits for input. */
  public boolean isAsleep(int context) {
    return asleep.get(context);
  }

  /** Whether the thread idles in a threading runtime, and so is one of a team. */
  public boolean isInTeam(int context) {
    return spinning.get(context);
  }

  /** The innermost frame of this function in the stack; 0 if it has none. */
  public int frameOf(int function, int context) {
    int at = contexts.inProgram(context);
    while (at != 0 && contexts.function(at) != function) {
      at = caller(at);
    }
    return at;
  }

  /** The program's own functions in the stack, each once, from the innermost. */
  public int[] functions(int context) {
    return IntStream.iterate(contexts.inProgram(context), at -> at != 0, this::caller)
        .map(contexts::function)
        .distinct()
        .toArray();
  }

  /** Whether the function is called from more than one line. */
  public boolean isShared(int function) {
    return shared.get(function);
  }

  private void findShared() {
    int[] callers = new int[contexts.functions().size()];
    for (int context = 1; context < contexts.size(); context++) {
      if (contexts.inProgram(context) == context && caller(context) != 0) {
        int function = contexts.function(context);
        int line = contexts.frameNumber(caller(context)) + 1;
        if (callers[function] != 0 && callers[function] != line) {
          shared.set(function);
        }
        callers[function] = line;
      }
    }
  }
}
