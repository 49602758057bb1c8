/* A thread that shows in the file that the rank is alive, since nothing else can tell how long a
 * hang had lasted when SIGKILL ended it. At each beat it also writes what sampling has gathered. It
 * takes no signal, calls no MPI, and ends with MPI. */
#include "sampling.h"

#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BEATS_IN_A_HANDLER 20 /* then the program has left it by longjmp */
#define LONGEST_FLUSH_NANOS 1000000000

static bool beating, hurried;
static unsigned asked, answered; /* for beats out of turn */

/* False if a beat's time has passed. */
static bool wait_while(unsigned *word, unsigned value) {
  struct timespec beat = {0, LOG_BEAT_NANOS};
  return syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, &beat, NULL, 0) == 0 || errno != ETIMEDOUT;
}

static void wake(unsigned *word) {
  syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

static void *beat(void *unused) {
  int handling = 0;
  do {
    while (header->state != LOG_FINISHED && header->state != LOG_EXITED) {
      unsigned question = __atomic_load_n(&asked, __ATOMIC_SEQ_CST);
      bool out_of_turn = question != answered;
      met_unknown_code = false;
      modules_refresh();
      tasks_collect();
      if (sampling) counters_read(out_of_turn);
      if (header->state == LOG_RUNNING) {
        header->seen = system_time();
        handling = header->signal ? handling + !out_of_turn : 0;
        if (handling > BEATS_IN_A_HANDLER) signals_survived();
      }
      if (copying) file_copy();
      __atomic_store_n(&answered, question, __ATOMIC_SEQ_CST);
      if (out_of_turn) wake(&answered);
      if (!wait_while(&asked, question)) hurried = false;
    }
    __atomic_store_n(&beating, false, __ATOMIC_SEQ_CST);
    /* A new session may have begun just now, and have counted on this thread. */
  } while (header->state == LOG_RUNNING && !__atomic_exchange_n(&beating, true, __ATOMIC_SEQ_CST));
  return unused;
}

/* Brings the next beat forward, unless the last one was. A signal's handler may call this. */
void pulse_hurry(void) {
  if (!__atomic_exchange_n(&hurried, true, __ATOMIC_RELAXED)) wake(&asked);
}

/* Has all that sampling has gathered written. A signal's handler may call this. It may then hold a
 * lock that the beat needs, so the wait has a limit. */
void pulse_flush(void) {
  if (!recording || header->state == LOG_FINISHED || header->state == LOG_EXITED) return;
  int program_errno = errno;
  int64_t deadline = system_time() + LONGEST_FLUSH_NANOS;
  unsigned question = __atomic_add_fetch(&asked, 1, __ATOMIC_SEQ_CST);
  wake(&asked);
  while (__atomic_load_n(&beating, __ATOMIC_SEQ_CST) && system_time() < deadline) {
    unsigned answer = __atomic_load_n(&answered, __ATOMIC_SEQ_CST);
    if ((int)(answer - question) >= 0) break;
    wait_while(&answered, answer);
  }
  errno = program_errno;
}

void pulse_start(void) {
  modules_refresh();
  if (!__atomic_exchange_n(&beating, true, __ATOMIC_SEQ_CST)) {
    sigset_t all, before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, beat, NULL) == 0) {
      pthread_setname_np(thread, "rankline");
      pthread_detach(thread);
      header->flags |= LOG_BEATS;
    } else {
      __atomic_store_n(&beating, false, __ATOMIC_SEQ_CST);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
  }
  if (beating) sampling_start();
}
