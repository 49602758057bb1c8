/* What the recorder's files share. None of it is visible to the recorded program.
 *
 * Each wrapper takes both names of its call, MPI_X and PMPI_X, because the Fortran layers of Open
 * MPI and MPICH call PMPI_X directly. It reaches MPI's own PMPI_X through the dynamic linker. While
 * a thread is inside a wrapper, its further calls, MPI's and ours, pass straight through.
 */
#ifndef RANKLINE_RECORDER_H
#define RANKLINE_RECORDER_H

#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

#include "log.h"

#pragma GCC visibility push(hidden)

/* One wrapped function. */
struct call {
  const char *name; /* with PMPI's leading P */
  enum log_family family;
  uint16_t number; /* 0 until the file names it */
  void *real;
};

/* A thread's current run of polls that found nothing. */
struct spin {
  struct log_idle *record; /* NULL if the thread has written anything since */
  uint64_t window;         /* the mapping that holds the record */
  uint64_t polls;          /* the untimed ones are counted ahead */
  int64_t seen;               /* when the clock was last read */
  unsigned stride, untimed;   /* polls between readings, and before the next */
  unsigned breaks;            /* runs in a row that a pause ended */
};

/* A thread's last reading of the system's clock, from which it counts on in processor ticks. */
struct anchor {
  uint64_t ticks;
  uint64_t reach; /* ticks for which it serves; 0 where they cannot be trusted */
  uint64_t scale; /* nanoseconds in 2^32 ticks */
  int64_t time, latest;
};

struct thread {
  bool inside;
  uint16_t number; /* one more than the file's; 0 until the first record */
  int64_t entered; /* the time of the latest LOG_ENTER */
  struct spin spin;
  struct anchor anchor;
};

struct comm {
  int32_t number, rank, size, remote_size;
  uint64_t key;
  int32_t members[]; /* none if the group is the whole world in order; size is then 0 */
};

extern __thread struct thread self __attribute__((tls_model("initial-exec")));
extern bool recording, paused, busy;
extern int world_rank, world_size;

static inline uint64_t ticks(void) {
#ifdef __x86_64__
  return __builtin_ia32_rdtsc();
#else
  return 0;
#endif
}

/* time.c */
void time_start(void);
int64_t time_anchor(void);

/* CLOCK_MONOTONIC in nanoseconds. It never runs backwards within a thread. */
static inline int64_t now(void) {
  struct anchor *anchor = &self.anchor;
  uint64_t since = ticks() - anchor->ticks;
  int64_t time =
      since < anchor->reach ? anchor->time + (int64_t)(since * anchor->scale >> 32) : time_anchor();
  if (time > anchor->latest) anchor->latest = time;
  return anchor->latest;
}

/* Guards the file and the tables. It is never held across a call of MPI. */
static inline void lock(void) {
  while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE)) sched_yield();
}

static inline void unlock(void) { __atomic_clear(&busy, __ATOMIC_RELEASE); }

/* file.c. Those marked "locked" need the lock. */
extern struct log_header *header;
extern uint64_t window;
extern struct room {
  char *next;
  size_t bytes;
} room; /* what is left of the window */
void file_open(const char *folder);
bool file_slide(size_t bytes); /* locked; makes that much room, unless the recording has stopped */
void file_stop(int error);     /* locked */
void file_close(void);

/* Locked. Returns zeroed bytes, or NULL once the recording has stopped. */
static inline void *file_reserve(size_t bytes) {
  if (__builtin_expect(bytes > room.bytes, 0) && !file_slide(bytes)) return NULL;
  void *record = room.next;
  room.next += bytes;
  room.bytes -= bytes;
  return record;
}

/* records.c */
void *find_real(struct call *call);
void log_enter(struct call *call, int comm, int64_t time);
void log_leave(const struct call *call, int64_t time);
void log_idle(const struct call *call, int64_t time);
void log_message(enum log_type type, const struct log_message *message, int64_t time);
void log_request(enum log_type type, uint32_t request, int64_t time);
void log_comm(const struct comm *comm, int64_t time);
void log_comm_free(int comm);
void log_text(enum log_type type, int a, int b, const void *text, size_t bytes);

/* table.c: a hash table, used under the lock. A change moves its slots. */
struct slot {
  uint64_t key;
  void *first, *last; /* a slot is free while first is NULL */
};
struct table {
  struct slot *slots;
  size_t capacity, count;
};
struct slot *table_find(const struct table *table, uint64_t key);
struct slot *table_add(struct table *table, uint64_t key, void *value);
void table_remove(struct table *table, struct slot *slot);
#define KEY(handle) ((uint64_t)(uintptr_t)(handle))

/* comms.c */
void comms_start(int64_t time);
const struct comm *comm_of(MPI_Comm handle);
void comm_created(MPI_Comm handle, MPI_Comm like, uint64_t origin, int64_t time);
int comm_world_rank(const struct comm *comm, int root);

/* requests.c */
uint32_t request_number(void);
void request_keep(MPI_Request handle, enum log_type type, const struct log_message *message,
                  bool persistent);
void request_done(MPI_Request handle, const MPI_Status *status, int64_t time);
void log_received(int comm, uint32_t request, const MPI_Status *status, int64_t time);

/* polls.c */
struct poll {
  bool folded;  /* it has no LOG_ENTER yet */
  int64_t time; /* of its start, or 0 if the clock was not read */
};
struct poll poll_begin(struct call *call, int comm);
void poll_missed(const struct call *call, struct poll poll);
int64_t poll_found(struct call *call, int comm, struct poll poll);
static inline uint64_t polls_so_far(void) { return self.spin.polls - self.spin.untimed; }

/* A callback inside the poll may have ended the spin with an event of its own. */
static inline void poll_skipped(void) {
  if (self.spin.untimed) self.spin.untimed--;
}

/* clocks.c */
void clocks_start(void);
void clocks_end(void);

#pragma GCC visibility pop

static inline int64_t bytes_of(MPI_Count count, MPI_Datatype type) {
  MPI_Count size = 0;
  if (count <= 0 || type == MPI_DATATYPE_NULL) return 0;
  PMPI_Type_size_x(type, &size);
  return count * size;
}

#define LIST(...) __VA_ARGS__

/* Defines MPI_name and PMPI_name. The body has `call`, and MPI's function as `real`. */
#define INTERPOSE(...) INTERPOSE_(__VA_ARGS__)
#define INTERPOSE_(name, family, parameters, ...)                    \
  int PMPI_##name parameters {                                       \
    static struct call call = {"PMPI_" #name, family, 0, NULL};      \
    int(*real) parameters = call.real ? call.real : find_real(&call); \
    __VA_ARGS__                                                      \
  }                                                                  \
  int MPI_##name parameters __attribute__((alias("PMPI_" #name)));

/* As INTERPOSE, for a body that runs only when the call is to be recorded, and sets `result`. */
#define WRAP(name, family, parameters, arguments, ...)    \
  INTERPOSE(name, family, parameters,                     \
            if (self.inside || !recording) return real arguments; \
            int result; self.inside = true;               \
            { __VA_ARGS__ }                               \
            self.inside = false; return result;)

/* A call that is recorded as a state and no more. */
#define STATE(name, family, parameters, arguments)                          \
  WRAP(name, family, parameters, arguments, log_enter(&call, LOG_WORLD, now()); \
       result = real arguments; log_leave(&call, now());)

#endif
