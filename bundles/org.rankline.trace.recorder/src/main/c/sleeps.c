/* Times the sleeps and yields between a thread's polls, and passes each on as it is. No clock of
 * the kernel's tells a short sleep from a little work, or a long one from reading a pipe. */
#include "call.h"

#include <poll.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

HOT struct thread *between_polls(void) {
  struct thread *thread = self.thread;
  return thread && recording && !thread->call && thread->status->begin ? thread : NULL;
}

/* The function is looked up early, since it may first be called by a signal's handler. */
#define SLEEP(type, name, parameters, arguments, only_sleeps)     \
  static type(*real_##name) parameters;                           \
  __attribute__((constructor)) static void find_##name(void) {    \
    real_##name = find_next(#name);                               \
  }                                                               \
  type wrap_##name parameters __asm__(#name);                     \
  type wrap_##name parameters {                                   \
    if (RARELY(!real_##name)) find_##name();                      \
    struct thread *thread = only_sleeps ? between_polls() : NULL; \
    if (!thread) return real_##name arguments;                    \
    int64_t begun = system_time();                                \
    type result = real_##name arguments;                          \
    thread->gaps.slept += system_time() - begun;                  \
    return result;                                                \
  }

SLEEP(int, sched_yield, (void), (), true)
SLEEP(unsigned, sleep, (unsigned seconds), (seconds), true)
SLEEP(int, usleep, (useconds_t micros), (micros), true)
SLEEP(int, nanosleep, (const struct timespec *time, struct timespec *rest), (time, rest), true)
SLEEP(int, clock_nanosleep,
      (clockid_t clock, int flags, const struct timespec *time, struct timespec *rest),
      (clock, flags, time, rest), true)
SLEEP(int, poll, (struct pollfd * files, nfds_t count, int millis), (files, count, millis), !count)
SLEEP(int, select, (int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *time),
      (count, in, out, odd, time), !count)
