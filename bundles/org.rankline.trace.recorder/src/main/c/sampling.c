/* Takes a thread's samples, by a timer on its own CPU clock.
 *
 * The timer's signal is the one that glibc keeps for itself, to tell threads of a setuid. A program
 * can neither block, catch, wait for nor see it, so all of its own signals and timers stay its own.
 * The handler runs on a stack of its own, takes no lock, and allocates nothing. */
#include "sampling.h"

#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#define PERIOD_NANOS 3000000 /* the kernel rounds it up to its next tick */
#define LONGEST_PERIOD_NANOS (16 * PERIOD_NANOS)
#define LONG_RUN_NANOS INT64_C(300000000000) /* from here on, the period doubles with the run */
#define HELD_NANOS 100000000 /* after which a timer goes on whose thread left a sleep by longjmp */
#define LEAST_SLEEP_NANOS 1000000 /* shorter sleeps add up */
#define WAKING_NANOS 200000
#define MOST_INHERITED_NANOS 50000000

#if defined __GLIBC__ && (defined __x86_64__ || defined __aarch64__ || defined __powerpc64__)
#define CAN_SAMPLE true
#else
#define CAN_SAMPLE false
#endif

struct kernel_action {
  void (*handler)(int, siginfo_t *, void *);
  unsigned long flags;
  void (*restorer)(void);
  uint64_t mask;
};

bool sampling, met_unknown_code;

static struct kernel_action of_libc;
static bool interrupts; /* the timer may fire within a system call that is about to block */
/* CPU time that ended threads had used since their last samples. A new thread goes on from it, so
 * that threads which live for less than a period get their share. */
static int64_t inherited;

static bool has_room(const struct task *task) {
  uint64_t used = task->written - __atomic_load_n(&task->read, __ATOMIC_ACQUIRE);
  return used + sizeof(struct sample) / 8 <= RING_WORDS;
}

static void add_python(struct task *task, struct sample *sample) {
  task->python = python_thread();
  sample->frames =
      python_replace(task->python, PYTHON_INTERRUPTED, sample->places, sample->frames, MOST_FRAMES);
}

static void push(struct task *task) {
  struct sample *sample = &task->scratch;
  add_python(task, sample);
  size_t words = sample_words(sample);
  for (size_t i = 0; i < words; i++) {
    __builtin_memcpy(&task->ring[(task->written + i) % RING_WORDS], (const char *)sample + 8 * i, 8);
  }
  __atomic_store_n(&task->written, task->written + words, __ATOMIC_RELEASE);
  if (sample->places[0] >> PLACE_BITS) return;
  met_unknown_code = true;
  pulse_hurry(); /* a module may be new, and stacks are cut until it is listed */
}

static void set_timer(const struct task *task, int64_t first) {
  struct itimerspec times = {{0, task->period}, {0, first}};
  syscall(SYS_timer_settime, task->timer, 0, &times, NULL);
}

/* A long run is sampled less often, to leave the disk to its calls. That is not done among the
 * samples of sleeps, over which a long weight would reach back. */
static void adapt_period(struct task *task, int64_t time) {
  int64_t period = PERIOD_NANOS, age = task->has_slept ? 0 : time - header->started;
  for (; age >= LONG_RUN_NANOS && period < LONGEST_PERIOD_NANOS; age /= 2) period *= 2;
  task->has_slept = false;
  if (period != task->period) set_timer(task, task->period = period);
}

static void take_sample(struct task *task, const ucontext_t *context) {
  bool wanted = !task->busy && !paused && !is_in_mpi(&self);
  if (wanted && !has_room(task)) return; /* the next one stands for it */
  int64_t cpu = clock_nanos(CLOCK_THREAD_CPUTIME_ID), weight = cpu - task->cpu;
  task->cpu = cpu;
  if (!wanted) return;
  struct sample *sample = &task->scratch;
  sample->time = system_time();
  sample->weight = weight;
  sample->blocked = false;
  sample->frames = stack_interrupted(context, sample->places, MOST_FRAMES);
  const struct module *innermost = module_by_index(sample->places[0] >> PLACE_BITS);
  if (sample->frames && !(innermost && innermost->own)) push(task);
  adapt_period(task, sample->time);
}

static void on_timer(int number, siginfo_t *info, void *context) {
  if (info->si_code != SI_TIMER) {
    of_libc.handler(number, info, context);
  } else if (own_task && sampling) {
    int program_errno = errno;
    take_sample(own_task, context);
    errno = program_errno;
  }
}

/* The calling thread has slept in that function of the C library's. If it comes back long after the
 * time that it `asked` for, it has been waiting for a core since, and that is not the sleep's doing. */
void sample_sleep(const void *function, int64_t begun, int64_t asked) {
  struct task *task = own_task;
  if (!task || task->busy || paused) return;
  int program_errno = errno;
  task->busy = true;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  struct sample *sample = &task->scratch;
  int64_t length = clamp(system_time() - begun, asked + WAKING_NANOS);
  if (begun + length > sample->time) sample->time = begun + length;
  task->slept += length;
  task->unsampled += length;
  if (task->unsampled >= LEAST_SLEEP_NANOS && has_room(task)) {
    sample->weight = task->unsampled;
    sample->blocked = true;
    sample->places[0] = place_in(module_at((uintptr_t)function), (uintptr_t)function);
    sample->frames = 1 + stack_here(sample->places + 1, MOST_FRAMES - 1);
    task->unsampled = 0;
    task->has_slept = true;
    push(task);
  }
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  task->busy = false;
  errno = program_errno;
}

/* Keeps the stack at a signal that may end the rank. One that a handler raises `again` keeps the
 * first one's. */
void sample_signal(int number, const ucontext_t *context, bool again) {
  struct task *task = own_task;
  __atomic_store_n(&struck_thread, 0, __ATOMIC_SEQ_CST);
  if (!task || task->cramped) return;
  struct sample *sample = &task->struck;
  if (!again || task->signal != number) {
    __atomic_store_n(&task->signal, 0, __ATOMIC_SEQ_CST);
    sample->time = system_time();
    sample->frames = stack_interrupted(context, sample->places, MOST_FRAMES);
    add_python(task, sample);
    __atomic_store_n(&task->signal, number, __ATOMIC_SEQ_CST);
  }
  __atomic_store_n(&struck_thread, task->id, __ATOMIC_SEQ_CST);
}

void sample_exit(void) {
  struct task *task = own_task;
  if (!task || header->signal) return; /* where the signal came tells more than its handler */
  struct sample *sample = &task->struck;
  sample->time = system_time();
  sample->frames = stack_here(sample->places, MOST_FRAMES);
  add_python(task, sample);
  __atomic_store_n(&task->signal, EXITING, __ATOMIC_SEQ_CST);
}

/* This and timer_stop run under the lock of tasks.c. */
void timer_start(struct task *task, bool is_new) {
  if (task->timer >= 0 || task->ended || task->cramped) return;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLING_SIGNAL};
  event._sigev_un._tid = task->id;
  if (syscall(SYS_timer_create, cpu_clock(task), &event, &task->timer) != 0) {
    task->timer = -1;
    return;
  }
  int64_t head_start = is_new ? clamp(inherited, MOST_INHERITED_NANOS) : 0;
  inherited -= head_start;
  task->period = PERIOD_NANOS;
  task->cpu = clock_nanos(cpu_clock(task)) - head_start;
  set_timer(task, 1 + clamp(PERIOD_NANOS - head_start, PERIOD_NANOS));
}

void timer_stop(struct task *task) {
  if (task->timer < 0) return;
  syscall(SYS_timer_delete, task->timer);
  task->timer = -1;
  if (!paused) inherited += clamp(clock_nanos(cpu_clock(task)) - task->cpu, MOST_INHERITED_NANOS);
  inherited = clamp(inherited, MOST_INHERITED_NANOS);
}

/* Keeps the timer from firing in a call that no handler may interrupt, on a kernel where it could.
 * MPI's own calls are used to that. */
bool timer_hold(void) {
  if (!interrupts || self.inside || !own_task || own_task->timer < 0) return false;
  set_timer(own_task, HELD_NANOS);
  return true;
}

void timer_release(void) {
  int program_errno = errno;
  if (own_task->timer >= 0) set_timer(own_task, 1);
  errno = program_errno;
}

/* Later kernels fire a CPU timer only on the way back to the program. */
static bool may_interrupt(void) {
  struct utsname system;
  int major, minor;
  if (uname(&system) != 0 || sscanf(system.release, "%d.%d", &major, &minor) != 2) return true;
#if defined __x86_64__
  return major * 100 + minor < 510;
#elif defined __aarch64__
  return major * 100 + minor < 600;
#else
  return true;
#endif
}

/* glibc has set its own handler by the time that a second thread runs. */
static bool take_signal(void) {
  struct kernel_action action;
  if (!CAN_SAMPLE || syscall(SYS_rt_sigaction, SAMPLING_SIGNAL, NULL, &action, 8) != 0) return false;
  if (action.handler == on_timer) return true;
  if (!(action.flags & SA_SIGINFO)) return false;
  of_libc = action;
  action.handler = on_timer;
  action.flags |= SA_ONSTACK | SA_RESTART;
  action.mask = ~UINT64_C(0);
  return syscall(SYS_rt_sigaction, SAMPLING_SIGNAL, &action, NULL, 8) == 0;
}

static void start_task(struct task *task) { timer_start(task, false); }

void sampling_start(void) {
  if (own_task) own_task->python = python_thread();
  if (sampling || !sampling_wanted() || !take_signal()) return;
  interrupts = may_interrupt();
  counters_start();
  sampling = true;
  tasks_each(start_task);
  if (own_task && own_task->timer >= 0) header->flags |= LOG_SAMPLED;
}

void sampling_stop(void) {
  sampling = false;
  tasks_each(timer_stop);
}
