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
  const void *frame;    /* the wrapper's */
  uintptr_t caller;     /* where that returns to */
  uint32_t site;        /* the context of the program's call */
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
#define RECENT_SITES 256
#define READING_NANOS 500000 /* between two readings of a thread's usage */
#define LONG_NANOS 50000     /* for a call or a gap */
#define SPIN_NANOS 200       /* between two polls, too short for anything but the loop itself */

/* The kernel's counts for a thread, as last read. */
struct meter {
  int64_t due, time, cpu, delay;
  long blocks, preemptions, transfers;
  int file; /* its schedstat, or -1 */
  uint64_t inode, device;
};

/* How a thread's time passed between two readings. */
struct usage {
  int64_t span, away, off_core; /* all of it; on no core; and of that, ready to run */
  bool blocked, transferred;    /* it gave up its core to wait; it read or wrote a disk */
};

/* The operands of a LOG_OFF_CORE that is still to be written. */
struct off_core {
  bool any;
  int64_t before, inside, working, earlier;
};

/* What is known of the gaps between a thread's polls. */
struct gaps {
  int64_t slept; /* in the present one */
  int64_t slept_since_reading, worked_since_reading;
  int64_t last_long; /* when one ended in which the thread was busy */
  bool was_read;     /* its usage, at the end of the last one */
};

/* A stretch of a run of polls. */
struct stretch {
  int64_t length, work, untold;
};

/* The stacks from which a thread has called MPI. */
struct sites {
  unsigned unloaded; /* modules_unloaded when it began */
  const struct site *recent[RECENT_SITES];
  struct table known, interpreted;
  struct site *newest;
  size_t bytes;
};

struct thread {
  struct stream stream;
  struct anchor anchor;
  struct log_status *status;
  struct call *call; /* the innermost */
  int number;
  struct thread *next_idle;

  /* sites.c */
  uint32_t site; /* as the stream has it */
  struct sites sites;

  /* usage.c */
  int64_t edge; /* when its last call returned */
  int64_t heed; /* a call that begins before this has nothing to measure */
  struct meter meter;
  struct off_core off_core; /* of the present call */

  /* gaps.c */
  struct gaps gaps;

  /* awaited.c */
  struct log_block *more_waits;

  /* polls.c */
  struct off_core run_off_core;
  struct stretch judged; /* the run, up to the last reading */
  unsigned breaks, shifts, moves, asked;
  unsigned elsewhere;                 /* polls in a row from other sites than the run's */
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

/* sites.c */
uint32_t site_of(const struct call *call);
void sites_forget(struct sites *sites);

/* totals.c */
bool totals_start(struct thread *thread);
void totals_add(struct thread *thread, const struct log_total *more);
void totals_add_call(const struct call *call);

/* usage.c */
void usage_start(struct thread *thread);
void usage_end(struct thread *thread);
struct usage usage_read(struct thread *thread);
int64_t usage_end_gap(struct thread *thread, int64_t time);
void usage_end_call(struct call *call);
void put_off_core(struct stream *stream, struct off_core *off);

/* gaps.c */
bool gap_is_unusual(const struct thread *thread, int64_t time);
void gap_judge(struct thread *thread, int64_t back, int64_t end, const struct usage *usage);

/* awaited.c */
void awaited_add(struct thread *thread, struct log_wait wait);
void awaited_cut_short(struct thread *thread);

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
  unsigned persistent_collectives; /* made on it so far */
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
  struct log_wait wait = {kind, message.comm, message.peer, message.tag, message.bytes, request};
  if (RARELY(status->waiting >= LOG_MOST_WAITS)) {
    awaited_add(call->thread, wait);
  } else {
    status->waits[status->waiting] = wait;
    status->waiting++;
  }
}

HOT void call_needs(const struct call *call, int32_t peer) {
  call_awaits(call, LOG_NEEDING, (struct message){call->comm ? call->comm->number : 0, peer, 0, 0}, 0);
}

HOT void show_call(struct log_status *status, const struct call *call) {
  status->entered = call->entered;
  status->site = call->site;
  __atomic_store_n(&status->call, call->code, __ATOMIC_RELEASE);
  if (RARELY(copying)) file_copy_if_cheap();
}

HOT bool call_enter(struct call *call) {
  struct thread *thread = call->thread;
  int64_t time = now(&thread->anchor);
  call->entered = RARELY(time >= thread->heed) ? usage_end_gap(thread, time) : time;
  call->site = site_of(call); /* after the clock, or it would pass for work between polls */
  show_call(thread->status, call);
  return true;
}

/* Takes the time at which MPI's function has returned. */
HOT void call_stop(struct call *call) {
  struct thread *thread = call->thread;
  call->left = now(&thread->anchor);
  if (RARELY(call->left - call->entered > LONG_NANOS) && call->left >= thread->meter.due) {
    usage_end_call(call);
  }
  thread->edge = call->left;
}

HOT void put_site(struct thread *thread, uint32_t site) {
  if (site == thread->site) return;
  PUT_RECORD(&thread->stream, LOG_SITE, RECORD_BYTES, uint8_t *length = at;
             at = put(at + 1, thread->site = site); *length = at - length - 1);
}

HOT void put_enter(struct stream *stream, const struct call *call) {
  put_site(call->thread, call->site);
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
  if (RARELY(thread->off_core.any)) put_off_core(call->stream, &thread->off_core);
  if (call->stream && !call->written) put_enter(call->stream, call);
}

HOT void call_return(struct call *call) {
  call_stop(call);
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
    show_call(thread->status, outer);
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
  thread->breaks = thread->shifts = thread->moves = thread->asked = 0;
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
  if (thread->asked++ == LOG_MOST_WAITS) {
    awaited_cut_short(thread);
    return false;
  }
  thread->questions[thread->asked - 1] = question;
  return true;
}

#pragma GCC visibility pop

#endif
