/* Sampling. A thread puts its own stacks into its ring, from a timer's handler or after a sleep, and
 * the thread of pulse.c writes them to the file. */
#ifndef RANKLINE_SAMPLING_H
#define RANKLINE_SAMPLING_H

#include "call.h"
#include "python.h"

#include <time.h>

#pragma GCC visibility push(hidden)

#define SAMPLING_SIGNAL 33 /* glibc's SIGSETXID */
#define EXITING (-1)
#define RING_WORDS 16384

struct sample {
  int64_t time, weight;
  uint32_t frames;
  uint32_t blocked;
  place places[MOST_FRAMES];
};

/* Of a sample, the ring holds only the words in use. */
#define SAMPLE_HEAD_WORDS (offsetof(struct sample, places) / 8)
HOT size_t sample_words(const struct sample *sample) { return SAMPLE_HEAD_WORDS + sample->frames; }

/* A thread of the program, whether or not it calls MPI. */
struct task {
  struct task *next, **link;
  void *routine, *argument; /* with which it starts */
  bool for_mpi;             /* it is not to be listed after all */
  pid_t id;
  const struct local *local; /* its `self` */
  const void *python;        /* its state in the interpreter, as last seen */
  int number;                /* in the file, or -1 */
  bool has_stream, ended;

  /* sampling.c */
  int timer;                 /* or -1 */
  int64_t period;
  int64_t cpu;               /* its CPU time when it was last sampled */
  int64_t slept, unsampled;  /* in all, and of that in no sample yet */
  volatile bool busy;        /* it is taking a sample */
  bool has_slept;            /* since the last tick */
  bool cramped;              /* its stack for handlers has no room for ours */
  uint64_t written, read;    /* words of the ring */
  int signal;                /* the one that came at `struck`, or EXITING */

  /* samples.c */
  int64_t latest; /* the time of the last sample in the file */

  /* blocked.c */
  int64_t looked, looked_cpu; /* when it was last looked at, and its CPU time then */
  int64_t accounted;          /* of its time off the core */
  uint32_t blocked_in;        /* the context where it was then, or 0 */
  bool in_io;

  struct sample scratch, struck;
  uint64_t ring[RING_WORDS];
};

/* tasks.c */
extern __thread struct task *own_task __attribute__((tls_model("initial-exec")));
bool sampling_wanted(void);
int task_attach(int reused);
void task_leave(void);
void tasks_each(void (*visit)(struct task *));
void tasks_collect(void);
void task_set_cramped(bool cramped);
int task_number(struct task *task, int64_t since);

/* sampling.c */
extern bool sampling;
extern bool met_unknown_code; /* a ring holds an address that is in no known module */
void sampling_start(void);
void sampling_stop(void);
void timer_start(struct task *task, bool is_new);
void timer_stop(struct task *task);
bool timer_hold(void);
void timer_release(void);
void sample_sleep(const void *function, int64_t begun, int64_t asked);
void sample_signal(int number, const ucontext_t *context, bool again);
void sample_exit(void);

/* samples.c */
extern pid_t struck_thread; /* the last to take a signal */
void samples_collect(struct task *task);
void samples_add(struct task *task, int64_t time, int64_t weight, uint32_t context);
void last_stack_set(const struct task *task, uint32_t context, int64_t time);

/* blocked.c */
void blocked_look(struct task *task);

/* counters.c */
void counters_start(void);
void counters_read(bool last);

HOT bool is_in_mpi(const struct local *local) {
  const struct thread *thread = local->thread;
  return local->inside || (thread && thread->call);
}

/* The kernel's number for the clock of a thread's CPU time. */
HOT clockid_t cpu_clock(const struct task *task) { return (clockid_t)(~(unsigned)task->id << 3 | 6); }

HOT int64_t clock_nanos(clockid_t clock) {
  struct timespec time = {0};
  clock_gettime(clock, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

/* A time as the records of samples and counters have it. */
HOT uint64_t micros_since_start(int64_t time) { return (time - header->started) / 1000; }

#pragma GCC visibility pop

#endif
