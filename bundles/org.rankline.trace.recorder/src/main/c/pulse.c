/* A thread that shows in the file that the rank is alive, since nothing else can tell how long a
 * hang had lasted when SIGKILL ended it. It takes no signal, calls no MPI, and ends with MPI. */
#include "base.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#define BEATS_IN_A_HANDLER 20 /* then the program has left it by longjmp */

static bool beating;

static void *beat(void *unused) {
  int handling = 0;
  do {
    while (header->state != LOG_FINISHED && header->state != LOG_EXITED) {
      if (header->state == LOG_RUNNING) {
        header->seen = system_time();
        handling = header->signal ? handling + 1 : 0;
        if (handling > BEATS_IN_A_HANDLER) signals_survived();
        if (copying) file_copy();
      }
      nanosleep(&(struct timespec){0, LOG_BEAT_NANOS}, NULL);
    }
    __atomic_store_n(&beating, false, __ATOMIC_SEQ_CST);
    /* A new session may have begun just now, and have counted on this thread. */
  } while (header->state == LOG_RUNNING && !__atomic_exchange_n(&beating, true, __ATOMIC_SEQ_CST));
  return unused;
}

void pulse_start(void) {
  if (__atomic_exchange_n(&beating, true, __ATOMIC_SEQ_CST)) return;
  sigset_t all, before;
  pthread_t thread;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  if (pthread_create(&thread, NULL, beat, NULL) == 0) {
    pthread_setname_np(thread, "rankline");
    pthread_detach(thread);
    header->flags |= LOG_BEATS;
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}
