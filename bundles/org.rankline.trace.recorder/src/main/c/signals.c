/* Notes the signal that ends a rank, and changes nothing about it.
 *
 * Our handler stands in front of what the program wants for a signal, and then does that: it calls
 * the program's handler, or dies of the signal. The program sets and sees only its own, since we
 * take the calls that set a handler or its stack. A signal that it ignores is really ignored. */
#include "sampling.h"

#include <signal.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#define BIT(signal) (1u << (signal))
#define FAULTS (BIT(SIGSEGV) | BIT(SIGBUS) | BIT(SIGFPE) | BIT(SIGILL) | BIT(SIGTRAP) | BIT(SIGSYS))
#define WATCHED                                                                                   \
  (FAULTS | BIT(SIGABRT) | BIT(SIGHUP) | BIT(SIGINT) | BIT(SIGQUIT) | BIT(SIGTERM) | BIT(SIGPIPE) | \
   BIT(SIGALRM) | BIT(SIGUSR1) | BIT(SIGUSR2) | BIT(SIGXCPU) | BIT(SIGXFSZ))
/* After its handler, or within it, the process is likely to end in a way that we cannot see. */
#define ENDINGS (BIT(SIGABRT) | BIT(SIGHUP) | BIT(SIGINT) | BIT(SIGQUIT) | BIT(SIGTERM) | BIT(SIGXCPU))
#define FLUSHED_FAULTS 4 /* a program that outlives more, as a JVM does, causes them on purpose */
#define SIGNALS 32
#define OWN_HANDLER_BYTES 3072 /* of stack, beside what the kernel puts there */
#define KERNEL_FRAME_ENTRY 51  /* AT_MINSIGSTKSZ, which tells how much that is */
#define USUAL_KERNEL_FRAME_BYTES 3584
#define SPARE_STACK_BYTES (8 << 20) /* the program's handlers may run on it too */
#define BELOW_STACK_BYTES 65536 /* how far beyond its pointer a function touches the stack */
#define LARGEST_STACK_BYTES (UINT64_C(1) << 36)

typedef void (*handler)(int, siginfo_t *, void *);

static int (*real_sigaction)(int, const struct sigaction *, struct sigaction *);
static sighandler_t (*real_signal)(int, sighandler_t), (*real_sysv_signal)(int, sighandler_t);
static int (*real_sigaltstack)(const stack_t *, stack_t *);

static pid_t owner; /* a child, which after vfork even shares our memory, is left alone */
static struct sigaction wanted[SIGNALS];
static struct cause {
  enum log_sender sender;
  bool overflowed;
} handled[SIGNALS]; /* of the last one that the program handled */
/* MPI's or Fortran's handler, which prints a backtrace and raises the signal again. */
static handler reporter;
static __thread struct {
  uintptr_t top; /* of the thread's own stack, or 0 */
  stack_t spare; /* its stack for handlers, while the program gives it none */
} stacks __attribute__((tls_model("initial-exec")));

__attribute__((constructor)) static void find_functions(void) {
  real_signal = find_next("signal");
  real_sysv_signal = find_next("__sysv_signal");
  real_sigaltstack = find_next("sigaltstack");
  real_sigaction = find_next("sigaction");
}

static void on_signal(int number, siginfo_t *info, void *context);

static bool is_watched(int number) { return number > 0 && number < SIGNALS && WATCHED & BIT(number); }

/* Steps in front of what is now set for the signal. */
static void watch(int number) {
  struct sigaction action;
  if (!is_watched(number) || !owner || getpid() != owner) return;
  if (real_sigaction(number, NULL, &action) != 0) return;
  if (action.sa_handler == SIG_IGN || action.sa_sigaction == on_signal) return;
  wanted[number] = action;
  if (action.sa_handler == SIG_DFL) {
    /* If the program's own stack for handlers is too small for ours, that ends in SIGSEGV. */
    action.sa_flags = number == SIGSEGV ? SA_ONSTACK : 0;
    sigfillset(&action.sa_mask);
  } else if (number == SIGSEGV && action.sa_sigaction == reporter) {
    action.sa_flags |= SA_ONSTACK;
  }
  action.sa_flags |= SA_SIGINFO;
  action.sa_sigaction = on_signal;
  real_sigaction(number, &action, NULL);
}

static enum log_sender sender_of(int number, const siginfo_t *info) {
  if (info->si_code > 0) return FAULTS & BIT(number) ? LOG_FAULT : LOG_KERNEL;
  if (info->si_code == SI_TIMER || number == SIGXFSZ) return LOG_KERNEL;
  return info->si_pid == owner ? LOG_ITSELF : LOG_OUTSIDE;
}

/* A fault between the stack's pointer and its top can only mean that it has no more room. */
static bool has_overflowed(int number, const siginfo_t *info, const ucontext_t *context) {
  if (number != SIGSEGV || info->si_code <= 0) return false;
#if defined __x86_64__
  uintptr_t pointer = context->uc_mcontext.gregs[REG_RSP];
#elif defined __aarch64__
  uintptr_t pointer = context->uc_mcontext.sp;
#else
  uintptr_t pointer = 0;
  (void)context;
#endif
  uintptr_t address = (uintptr_t)info->si_addr;
  return pointer && stacks.top - pointer < LARGEST_STACK_BYTES && address < stacks.top &&
         address + BELOW_STACK_BYTES >= pointer;
}

/* The signal comes again as it was, once our handler has returned. So a core dump shows the
 * program's own frame and the address that it faulted on. */
static void die(int number, siginfo_t *info, ucontext_t *context) {
  sigdelset(&context->uc_sigmask, number); /* sigsuspend or ppoll would block it again */
  real_sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  if (syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), number, info) != 0) raise(number);
}

static bool is_running(void) { return header && getpid() == owner && header->state == LOG_RUNNING; }

static bool may_end(int number, enum log_sender sender) {
  static int faults;
  if (sender != LOG_FAULT) return ENDINGS & BIT(number);
  return faults < FLUSHED_FAULTS && ++faults;
}

/* Returns the handler to call, or NULL if the signal is the end. */
static __attribute__((noinline)) handler take(int number, siginfo_t *info, void *context) {
  int program_errno = errno, flags = wanted[number].sa_flags;
  handler next = wanted[number].sa_handler == SIG_DFL ? NULL : wanted[number].sa_sigaction;
  bool overflowed = has_overflowed(number, info, context);
  /* Without our spare stack, the kernel could not have run it. */
  bool on_spare =
      (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stacks.spare.ss_sp < stacks.spare.ss_size;
  if (overflowed && (on_spare || (next == reporter && !(flags & SA_ONSTACK)))) next = NULL;
  if (is_running()) {
    struct cause cause = {sender_of(number, info), overflowed};
    bool raised_again = !next && cause.sender == LOG_ITSELF && handled[number].sender;
    if (!raised_again) handled[number] = cause;
    sample_signal(number, context, raised_again);
    header->struck = 0;
    header->sender = handled[number].sender;
    header->signal = number;
    if (handled[number].overflowed) header->flags |= LOG_OVERFLOWED;
    if (!next) {
      file_end(LOG_SIGNALLED, number);
    } else if (may_end(number, cause.sender)) {
      pulse_flush();
    }
  } else if (!next && getpid() == owner) {
    pulse_flush(); /* another thread may be waiting for that, and must not be cut short */
  }
  if (!next) {
    die(number, info, context);
  } else if (flags & SA_RESETHAND) {
    watch(number);
  }
  errno = program_errno;
  return next;
}

/* The program has outlived the signal that was noted. */
void signals_survived(void) {
  header->signal = header->sender = header->struck = 0;
  if (header->flags & LOG_OVERFLOWED) header->flags &= ~LOG_OVERFLOWED;
}

static void come_back(int number) {
  int program_errno = errno;
  /* After a handler, abort goes on to kill the process in a way that we cannot see. */
  if (is_running() && (number != SIGABRT || header->sender != LOG_ITSELF)) signals_survived();
  /* UCX puts the default back behind our back. A handler that was set so may be calling ours. */
  struct sigaction action;
  if (real_sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL) watch(number);
  errno = program_errno;
}

static void on_signal(int number, siginfo_t *info, void *context) {
  handler next = take(number, info, context);
  if (!next) return;
  if (next == reporter) {
    next(number, info, context); /* a tail call, which keeps us out of its backtrace */
    return;
  }
  next(number, info, context);
  come_back(number);
}

int wrap_sigaction(int, const struct sigaction *, struct sigaction *) __asm__("sigaction");
int wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  if (RARELY(!real_sigaction)) find_functions();
  int result = real_sigaction(number, action, old);
  if (result != 0 || !is_watched(number)) return result;
  if (old && old->sa_sigaction == on_signal) *old = wanted[number];
  if (action) watch(number);
  return result;
}

static sighandler_t replaced(int number, sighandler_t old) {
  struct sigaction ours = {.sa_sigaction = on_signal};
  if (old == ours.sa_handler && is_watched(number)) old = wanted[number].sa_handler;
  if (old != SIG_ERR) watch(number);
  return old;
}

sighandler_t wrap_signal(int, sighandler_t) __asm__("signal");
sighandler_t wrap_signal(int number, sighandler_t action) {
  if (RARELY(!real_sigaction)) find_functions();
  return replaced(number, real_signal(number, action));
}

/* What `signal` stands for in strict ISO C. */
sighandler_t wrap_sysv_signal(int, sighandler_t) __asm__("__sysv_signal");
sighandler_t wrap_sysv_signal(int number, sighandler_t action) {
  if (RARELY(!real_sigaction)) find_functions();
  return replaced(number, real_sysv_signal(number, action));
}

/* Whether a sample fits on top of a handler of the program's that takes as much as ours. */
static bool has_room(const stack_t *stack) {
  int program_errno = errno;
  size_t frame = getauxval(KERNEL_FRAME_ENTRY);
  errno = program_errno;
  return stack->ss_size >= 2 * ((frame ? frame : USUAL_KERNEL_FRAME_BYTES) + OWN_HANDLER_BYTES);
}

int wrap_sigaltstack(const stack_t *, stack_t *) __asm__("sigaltstack");
int wrap_sigaltstack(const stack_t *stack, stack_t *old) {
  if (RARELY(!real_sigaction)) find_functions();
  bool disables = stack && stack->ss_flags & SS_DISABLE;
  bool cramps = stack && !disables && !has_room(stack);
  bool was_cramped = own_task && own_task->cramped;
  if (cramps) task_set_cramped(true);
  int result = real_sigaltstack(stack, old);
  if (stack) task_set_cramped(result == 0 ? cramps : was_cramped);
  if (result != 0) return result;
  if (stacks.spare.ss_sp) {
    if (old && old->ss_sp == stacks.spare.ss_sp) *old = (stack_t){.ss_flags = SS_DISABLE};
    if (disables) real_sigaltstack(&stacks.spare, NULL);
  }
  return result;
}

static void find_reporter(void) {
  struct sigaction action;
  Dl_info place;
  if (real_sigaction(SIGSEGV, NULL, &action) == 0 && dladdr(action.sa_sigaction, &place) &&
      (strstr(place.dli_fname, "/libopen-pal.") || strstr(place.dli_fname, "/libgfortran."))) {
    reporter = action.sa_sigaction;
  }
}

/* A handler needs a stack of its own to see that the thread's has overflowed, and so as not to make
 * it overflow. */
void signals_add_stack(size_t bytes) {
  if (!real_sigaction) find_functions();
  if (!stacks.top) stacks.top = (uintptr_t)__builtin_frame_address(0);
  stack_t stack;
  if (real_sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE)) return;
  char *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED) return;
  mprotect(memory, BELOW_STACK_BYTES, PROT_NONE);
  stacks.spare = (stack_t){.ss_sp = memory, .ss_size = bytes};
  real_sigaltstack(&stacks.spare, NULL);
}

/* A thread that ends from within a handler keeps it. */
void signals_drop_stack(void) {
  stack_t stack, spare = stacks.spare;
  if (!spare.ss_sp || real_sigaltstack(NULL, &stack) != 0) return;
  if (stack.ss_sp == spare.ss_sp && real_sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL)) return;
  stacks.spare = (stack_t){0};
  munmap(spare.ss_sp, spare.ss_size);
}

void signals_start(void) {
  if (getpid() == 1) return; /* a container's first process is spared the signals that it leaves be */
  if (!real_sigaction) find_functions();
  owner = getpid();
  find_reporter();
  signals_add_stack(SPARE_STACK_BYTES);
  for (int number = 1; number < SIGNALS; number++) watch(number);
}
