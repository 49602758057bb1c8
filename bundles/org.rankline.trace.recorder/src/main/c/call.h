/* A call on its way through the recorder.
 *
 * Before MPI's function runs, the call is only noted in the thread's status. Its records are written
 * when that has returned, since only then are its arguments known to be valid: asking MPI about a
 * bad handle would raise an error of our own. So a wrapper goes through call_begin, call_enter,
 * MPI's function, call_return, its own records, and call_leave. */
#ifndef RANKLINE_CALL_H
#define RANKLINE_CALL_H

#include "stream.h"

#include <mpi.h>

#pragma GCC visibility push(hidden)

enum mode { BLOCKING, NONBLOCKING, PERSISTENT, POLLING };

struct call {
  unsigned code;
  enum mode mode;
  MPI_Request *request; /* what a non-blocking or persistent call gives back */
  struct thread *thread;
  struct call *outer;    /* the call whose callback made this one */
  struct stream *stream; /* from call_return on; NULL if the call is not on the timeline */
  struct comm *comm;     /* held until call_leave; NULL while it is not known */
  int64_t entered, left, nested;
  int64_t bytes;
  bool paused;
  bool written; /* its LOG_ENTER had to be written before it returned */
};

#define CACHED_TYPES 8

struct thread {
  struct stream stream;
  struct anchor anchor;
  struct log_status *status;
  struct call *call; /* the innermost */
  int number;
  struct thread *next_idle;

  /* polls.c */
  unsigned breaks, asked;
  uint64_t questions[LOG_MOST_WAITS]; /* what the polls since the last other call have asked */
  struct table answers;               /* and what they have found */

  /* requests.c */
  struct transfer *spare;
  int spares;

  /* totals.c */
  struct log_block *totals;
  struct table total_by_call;

  /* types.c */
  struct cached_type {
    MPI_Datatype type;
    uint64_t epoch;
    int64_t size;
  } types[CACHED_TYPES];
};

/* While a thread is inside a wrapper, its further calls, MPI's and ours, pass straight through. */
extern __thread struct local {
  struct thread *thread;
  bool inside;
} self __attribute__((tls_model("initial-exec")));

extern bool paused;

/* threads.c */
struct thread *thread_attach(void);
struct stream *thread_catch_up(struct thread *thread);

/* totals.c */
bool totals_start(struct thread *thread);
void totals_add(struct thread *thread, const struct log_total *more);
void totals_add_call(const struct call *call);

/* polls.c */
void polls_close(struct thread *thread);
int poll_missed(struct call *call, int result, bool repeat);
bool poll_is_news(struct thread *thread, uint64_t answer);
int poll_told(struct call *call, int result, uint64_t answer);

/* comms.c */
struct comm {
  int32_t number, rank, size, remote_size;
  const int32_t *members; /* as peers, and then the remote group's; NULL for the world's order */
  uint64_t key, groups;   /* the second is a hash of the members */
  int references;
  struct comm *owner;     /* of `members`, if that is another */
  struct comm *link;      /* as in LOG_COMM; may be itself */
  MPI_Group remote_group; /* of a link */
  int out_degree;
  struct peers *neighbours; /* ranks from which it receives, once a collective has needed them */
};

extern struct comm world;
struct comm *object_hold(enum log_object kind, uint64_t handle);
struct comm *comm_adopt(MPI_Comm handle);
void comm_destroy(struct comm *comm);

HOT struct comm *comm_hold(MPI_Comm handle) {
  return handle == MPI_COMM_WORLD ? &world : object_hold(LOG_COMMUNICATOR, KEY(handle));
}

HOT int count_references(struct comm *comm, int change) {
  return concurrent ? __atomic_add_fetch(&comm->references, change, __ATOMIC_ACQ_REL)
                    : (comm->references += change);
}

HOT struct comm *comm_share(struct comm *comm) {
  if (comm && comm != &world) count_references(comm, 1);
  return comm;
}

/* Not under the lock. */
HOT void comm_release(struct comm *comm) {
  if (comm && comm != &world && !count_references(comm, -1)) comm_destroy(comm);
}

/* How many ranks a message can go to. */
HOT int comm_peers(const struct comm *comm) {
  return comm->remote_size ? comm->remote_size : comm->size;
}

HOT int32_t comm_peer(const struct comm *comm, int rank) {
  if ((unsigned)rank >= (unsigned)comm_peers(comm)) {
    return rank == MPI_ANY_SOURCE ? LOG_ANY : LOG_UNKNOWN;
  }
  return comm->members ? comm->members[(comm->remote_size ? comm->size : 0) + rank] : rank;
}

/* Whether a call has succeeded and its communicator is known, as it can be from then on. */
HOT bool call_knows_comm(struct call *call, int result, MPI_Comm handle) {
  if (RARELY(result != MPI_SUCCESS)) return false;
  if (RARELY(!call->comm)) call->comm = comm_adopt(handle);
  return call->comm != NULL;
}

/* types.c. Only a type that MPI has accepted may be `trusted`; another's size may be -1. */
extern uint64_t type_epoch;
void types_start(void);
int64_t type_look_up(struct cached_type *cached, MPI_Datatype type, bool trusted);
int type_committed(int result, const MPI_Datatype *type);
void type_freeing(const MPI_Datatype *type);

HOT int64_t bytes_of(struct thread *thread, MPI_Count count, MPI_Datatype type, bool trusted) {
  if (count <= 0) return 0;
  struct cached_type *cached = &thread->types[(KEY(type) ^ KEY(type) >> 9) % CACHED_TYPES];
  int64_t size = cached->type == type && cached->epoch == type_epoch
                     ? cached->size
                     : type_look_up(cached, type, trusted);
  return size < 0 ? -1 : (int64_t)((uint64_t)count * size);
}

/* False if the call is not to be recorded. */
HOT bool call_begin(struct call *call) {
  if (self.inside || !recording) return false;
  struct thread *thread = self.thread;
  if (RARELY(!thread) && !(thread = thread_attach())) return false;
  if (RARELY(thread->call)) thread_catch_up(thread);
  call->thread = thread;
  call->outer = thread->call;
  call->comm = NULL;
  call->nested = 0;
  call->paused = paused;
  call->written = false;
  thread->call = call;
  if (call->mode != POLLING || !thread->asked) thread->status->waiting = 0;
  self.inside = true;
  return true;
}

/* Adds to what the call waits for. */
HOT void call_awaits(const struct call *call, enum log_kind kind, struct message message,
                     uint64_t request) {
  struct log_status *status = call->thread->status;
  if (status->waiting < LOG_MOST_WAITS) {
    status->waits[status->waiting] =
        (struct log_wait){kind, message.comm, message.peer, message.tag, message.bytes, request};
  }
  status->waiting++;
}

HOT void show_call(struct log_status *status, unsigned code, int64_t entered) {
  status->entered = entered;
  __atomic_store_n(&status->call, code, __ATOMIC_RELEASE);
  if (RARELY(copying)) file_copy_if_cheap();
}

HOT bool call_enter(struct call *call) {
  call->entered = now(&call->thread->anchor);
  show_call(call->thread->status, call->code, call->entered);
  return true;
}

HOT void put_enter(struct stream *stream, const struct call *call) {
  if (call->code < LOG_SHORT_ENTER) {
    put_timed(stream, LOG_SHORT_ENTER + call->code, call->entered);
  } else {
    PUT_RECORD(stream, LOG_ENTER, RECORD_BYTES,
               at = put_time(stream, put(at, call->code), call->entered));
  }
}

/* Begins the records of a call that has left. */
HOT void call_write(struct call *call) {
  struct thread *thread = call->thread;
  if (RARELY(thread->status->begin)) polls_close(thread);
  call->stream = timeline && !call->paused ? &thread->stream : NULL;
  if (call->stream && !call->written) put_enter(call->stream, call);
}

HOT void call_return(struct call *call) {
  call->left = now(&call->thread->anchor);
  self.inside = true;
  call_write(call);
}

/* The records that follow happened at the call's end. */
HOT void call_advance(const struct call *call) {
  if (call->stream->time != call->left) put_timed(call->stream, LOG_ADVANCE, call->left);
}

HOT int call_end(struct call *call, int result) {
  struct thread *thread = call->thread;
  struct call *outer = thread->call = call->outer;
  if (RARELY(outer)) {
    outer->nested += call->left - call->entered;
    thread->status->waiting = thread->asked = 0;
    show_call(thread->status, outer->code, outer->entered);
  } else {
    __atomic_store_n(&thread->status->call, 0, __ATOMIC_RELEASE);
  }
  comm_release(call->comm);
  self.inside = false;
  return result;
}

HOT int call_leave(struct call *call, int result) {
  struct thread *thread = call->thread;
  if (call->stream) put_timed(call->stream, LOG_LEAVE, call->left);
  if (RARELY(!call->stream || !stream_commit(call->stream)) && !call->paused) totals_add_call(call);
  thread->breaks = thread->asked = 0;
  if (RARELY(thread->answers.count)) table_clear(&thread->answers);
  call_end(call, result);
  if (RARELY(copying)) file_copy_if_cheap();
  return result;
}

/* Says which communicator, window or file a call without other records was on. */
HOT void call_on_comm(const struct call *call) {
  if (call->stream && call->comm && call->comm != &world) {
    PUT_RECORD(call->stream, LOG_ON, RECORD_BYTES, at = put(at, call->comm->number));
  }
}

/* Whether a poll is the first since another call to ask this, and so has to list its waits. */
HOT bool poll_is_new(struct thread *thread, uint64_t question) {
  if (thread->asked > LOG_MOST_WAITS) return false;
  for (unsigned i = 0; i < thread->asked; i++) {
    if (thread->questions[i] == question) return false;
  }
  if (thread->asked < LOG_MOST_WAITS) thread->questions[thread->asked] = question;
  thread->asked++;
  return true;
}

#pragma GCC visibility pop

#endif
