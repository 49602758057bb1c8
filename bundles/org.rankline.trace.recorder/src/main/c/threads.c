/* Gives each thread that calls MPI a stream and a status of its own. */
#include "sampling.h"

#include <pthread.h>

#define FIRST_TAIL (4 << 10)
/* Beyond so many, or beyond the limit, a thread goes on where one that has ended left off. */
#define MOST_STREAMS 256

__thread struct local self __attribute__((tls_model("initial-exec")));
bool concurrent, locked;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t ending;
static struct thread *idle;
static int threads;
static bool failed;

static void retire(void *ended) {
  if (!recording) return;
  struct thread *thread = ended;
  task_leave();
  self.thread = NULL;
  usage_end(thread);
  sites_forget(&thread->sites);
  if (thread->call) return; /* it was cancelled in a call, which stays unfinished */
  if (thread->status->begin) polls_close(thread);
  pthread_mutex_lock(&mutex);
  thread->next_idle = idle;
  idle = thread;
  pthread_mutex_unlock(&mutex);
}

static struct thread *create(void) {
  struct thread *thread = allocate(sizeof *thread);
  if (!thread) return NULL;
  thread->number = task_attach(-1);
  struct log_block *status = file_map(LOG_STATUS, thread->number, sizeof(struct log_status), true);
  if (!status || !totals_start(thread)) {
    free(thread);
    return NULL;
  }
  status->used = status->length;
  thread->status = (struct log_status *)(status + 1);
  stream_open(&thread->stream, thread->number, FIRST_TAIL);
  if (threads++) {
    concurrent = true; /* whatever level the program asked for, it may mark regions on any thread */
  } else if (pthread_key_create(&ending, retire) != 0) {
    ending = (pthread_key_t)-1;
  }
  return thread;
}

/* NULL if the disk has no room even for its totals. */
struct thread *thread_attach(void) {
  int program_errno = errno;
  pthread_mutex_lock(&mutex);
  struct thread *thread = NULL;
  if (idle && (threads >= MOST_STREAMS || !timeline)) {
    thread = idle;
    idle = thread->next_idle;
    task_attach(thread->number);
  } else if (!failed) {
    thread = create();
    failed = !thread;
    if (failed) header->flags |= LOG_UNCOUNTED;
  }
  pthread_mutex_unlock(&mutex);
  if (thread) {
    pthread_setspecific(ending, thread);
    usage_start(thread);
  }
  errno = program_errno;
  return self.thread = thread;
}

/* Writes what began earlier than the record that the caller has: polls, and the call that the
 * thread is in. Returns the stream, or NULL if the timeline has stopped. */
struct stream *thread_catch_up(struct thread *thread) {
  if (thread->status->begin) {
    if (!thread->call) thread->edge = usage_end_gap(thread, now(&thread->anchor));
    polls_close(thread);
  }
  if (!timeline) return NULL;
  struct call *call = thread->call;
  if (call && !call->written && !call->paused) {
    if (thread->off_core.any) put_off_core(&thread->stream, &thread->off_core);
    put_enter(&thread->stream, call);
    call->written = stream_commit(&thread->stream);
  }
  return timeline ? &thread->stream : NULL;
}
