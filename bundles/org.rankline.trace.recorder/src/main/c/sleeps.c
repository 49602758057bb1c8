/* Takes the calls that sleep or wait, and passes each on as it is.
 *
 * Between a thread's polls, sleeps and yields are timed: no clock of the kernel's tells a short sleep
 * from a little work, or a long one from reading a pipe. Elsewhere a sleep is the thread's own doing,
 * and gets a sample. None of these calls goes on after a handler, so the timer is held back. */
#include "sampling.h"
#include "unwind.h"

#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <unistd.h>

#define SECOND INT64_C(1000000000)
#define ENDLESS (INT64_MAX / 2)

enum waiting { YIELDS, SLEEPS, WAITS };

HOT struct thread *between_polls(void) {
  struct thread *thread = self.thread;
  return thread && recording && !thread->call && thread->status->begin ? thread : NULL;
}

/* Of a timespec or a timeval. A bad pointer is for the kernel to refuse. */
static int64_t nanos_in(const void *time, int64_t unit) {
  const long *parts = time;
  uintptr_t checked = (uintptr_t)&parts & -(uintptr_t)LEAST_PAGE;
  int program_errno = errno;
  bool known = is_readable((uintptr_t)time, &checked) && is_readable((uintptr_t)time + 15, &checked);
  errno = program_errno;
  if (!known || parts[0] >= ENDLESS / SECOND) return ENDLESS;
  return clamp(parts[0], ENDLESS) * SECOND + clamp(parts[1], SECOND) * unit;
}

static int64_t nanos_until(clockid_t clock, int flags, const struct timespec *time) {
  if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) return ENDLESS;
  return clamp(nanos_in(time, 1) - (flags & TIMER_ABSTIME ? clock_nanos(clock) : 0), ENDLESS);
}

/* The function is looked up early, since it may first be called by a signal's handler. */
#define SLEEP(type, name, parameters, arguments, how, length)                                \
  static type(*real_##name) parameters;                                                      \
  __attribute__((constructor)) static void find_##name(void) {                               \
    real_##name = find_next(#name);                                                          \
  }                                                                                          \
  type wrap_##name parameters __asm__(#name);                                                \
  type wrap_##name parameters {                                                              \
    if (RARELY(!real_##name)) find_##name();                                                 \
    if (!recording || self.inside) return real_##name arguments;                             \
    enum waiting waiting = how;                                                              \
    struct thread *thread = waiting != WAITS ? between_polls() : NULL;                       \
    bool sampled = waiting == SLEEPS && !thread && sampling && !paused && !is_in_mpi(&self); \
    bool held = waiting != YIELDS && timer_hold();                                           \
    if (!thread && !sampled && !held) return real_##name arguments;                          \
    int64_t asked = sampled ? length : 0, begun = system_time();                             \
    type result = real_##name arguments;                                                     \
    if (thread) thread->gaps.slept += system_time() - begun;                                 \
    if (sampled) sample_sleep(real_##name, begun, asked);                                    \
    if (held) timer_release();                                                               \
    return result;                                                                           \
  }
#define WAIT(type, name, parameters, arguments) SLEEP(type, name, parameters, arguments, WAITS, 0)

SLEEP(int, sched_yield, (void), (), YIELDS, 0)
SLEEP(unsigned, sleep, (unsigned seconds), (seconds), SLEEPS, seconds * SECOND)
SLEEP(int, usleep, (useconds_t micros), (micros), SLEEPS, micros * INT64_C(1000))
SLEEP(int, nanosleep, (const struct timespec *time, struct timespec *rest), (time, rest), SLEEPS,
      nanos_in(time, 1))
SLEEP(int, clock_nanosleep,
      (clockid_t clock, int flags, const struct timespec *time, struct timespec *rest),
      (clock, flags, time, rest), SLEEPS, nanos_until(clock, flags, time))
SLEEP(int, poll, (struct pollfd * files, nfds_t count, int millis), (files, count, millis),
      count ? WAITS : SLEEPS, (millis < 0 ? ENDLESS : millis * INT64_C(1000000)))
SLEEP(int, select, (int count, fd_set *in, fd_set *out, fd_set *odd, struct timeval *time),
      (count, in, out, odd, time), count ? WAITS : SLEEPS, nanos_in(time, 1000))
WAIT(int, ppoll,
     (struct pollfd * files, nfds_t count, const struct timespec *time, const sigset_t *mask),
     (files, count, time, mask))
WAIT(int, pselect,
     (int count, fd_set *in, fd_set *out, fd_set *odd, const struct timespec *time,
      const sigset_t *mask),
     (count, in, out, odd, time, mask))
WAIT(int, epoll_wait, (int file, struct epoll_event *events, int most, int millis),
     (file, events, most, millis))
WAIT(int, epoll_pwait,
     (int file, struct epoll_event *events, int most, int millis, const sigset_t *mask),
     (file, events, most, millis, mask))
WAIT(int, pause, (void), ())
WAIT(int, sigsuspend, (const sigset_t *mask), (mask))
WAIT(int, sigwaitinfo, (const sigset_t *set, siginfo_t *info), (set, info))
WAIT(int, sigtimedwait, (const sigset_t *set, siginfo_t *info, const struct timespec *time),
     (set, info, time))
WAIT(int, sem_timedwait, (sem_t * semaphore, const struct timespec *time), (semaphore, time))
