/* Takes the calls that sleep or wait, and passes each on as it is.
 *
 * Between a thread's polls, sleeps and yields are timed: no clock of the kernel's tells a short sleep
 * from a little work, or a long one from reading a pipe. Elsewhere a sleep is the thread's own doing,
 * and gets a sample. None of these calls goes on after a handler, so the timer is held back. */
#include "sampling.h"

#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <unistd.h>

enum waiting { YIELDS, SLEEPS, WAITS };

HOT struct thread *between_polls(void) {
  struct thread *thread = self.thread;
  return thread && recording && !thread->call && thread->status->begin ? thread : NULL;
}

/* The function is looked up early, since it may first be called by a signal's handler. */
#define SLEEP(type, name, parameters, arguments, how)                                       \
  static type(*real_##name) parameters;                                                     \
  __attribute__((constructor)) static void find_##name(void) {                              \
    real_##name = find_next(#name);                                                         \
  }                                                                                         \
  type wrap_##name parameters __asm__(#name);                                               \
  type wrap_##name parameters {                                                             \
    if (RARELY(!real_##name)) find_##name();                                                \
    if (!recording || self.inside) return real_##name arguments;                            \
    enum waiting waiting = how;                                                             \
    struct thread *thread = waiting != WAITS ? between_polls() : NULL;                      \
    bool sampled = waiting == SLEEPS && !thread && sampling && !paused && !is_in_mpi(&self); \
    bool held = waiting != YIELDS && timer_hold();                                          \
    if (!thread && !sampled && !held) return real_##name arguments;                         \
    int64_t begun = system_time();                                                          \
    type result = real_##name arguments;                                                    \
    if (thread) thread->gaps.slept += system_time() - begun;                                \
    if (sampled) sample_sleep(real_##name, begun);                                          \
    if (held) timer_release();                                                              \
    return result;                                                                          \
  }

SLEEP(int, sched_yield, (void), (), YIELDS)
SLEEP(unsigned, sleep, (unsigned seconds), (seconds), SLEEPS)
SLEEP(int, usleep, (useconds_t micros), (micros), SLEEPS)
SLEEP(int, nanosleep, (const struct timespec *time, struct timespec *rest), (time, rest), SLEEPS)
SLEEP(int, clock_nanosleep,
      (clockid_t clock, int flags, const struct timespec *time, struct timespec *rest),
      (clock, flags, time, rest), SLEEPS)
SLEEP(int, poll, (struct pollfd * files, nfds_t count, int millis), (files, count, millis),
      count ? WAITS : SLEEPS)
SLEEP(int, select, (int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *time),
      (count, in, out, odd, time), count ? WAITS : SLEEPS)
SLEEP(int, ppoll,
      (struct pollfd * files, nfds_t count, const struct timespec *time, const sigset_t *mask),
      (files, count, time, mask), WAITS)
SLEEP(int, pselect,
      (int count, fd_set *in, fd_set *out, fd_set *odd, const struct timespec *time,
       const sigset_t *mask),
      (count, in, out, odd, time, mask), WAITS)
SLEEP(int, epoll_wait, (int file, struct epoll_event *events, int most, int millis),
      (file, events, most, millis), WAITS)
SLEEP(int, epoll_pwait,
      (int file, struct epoll_event *events, int most, int millis, const sigset_t *mask),
      (file, events, most, millis, mask), WAITS)
SLEEP(int, pause, (void), (), WAITS)
SLEEP(int, sigsuspend, (const sigset_t *mask), (mask), WAITS)
SLEEP(int, sigwaitinfo, (const sigset_t *set, siginfo_t *info), (set, info), WAITS)
SLEEP(int, sigtimedwait, (const sigset_t *set, siginfo_t *info, const struct timespec *time),
      (set, info, time), WAITS)
SLEEP(int, sem_timedwait, (sem_t * semaphore, const struct timespec *time), (semaphore, time), WAITS)
