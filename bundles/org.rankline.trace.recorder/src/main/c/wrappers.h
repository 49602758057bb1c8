/* The macros from which Wrappers.java builds a wrapper for each row of calls.tsv.
 *
 * A wrapper takes both names of its call, MPI_X and PMPI_X, because the Fortran layers of Open MPI
 * and MPICH call PMPI_X directly. It reaches MPI's own PMPI_X through the dynamic linker.
 *
 * A row's macro gets the call of MPI's function as `run`, and then the row's own arguments. It uses
 * the wrapper's parameters by their names. */
#ifndef RANKLINE_WRAPPERS_H
#define RANKLINE_WRAPPERS_H

#include "transfer.h"

#include <limits.h>

#define HAVE_MPI_3_0 1
/* Open MPI 5 has the calls of MPI 4.0, but for those with large counts. */
#if MPI_VERSION >= 4 || (defined OMPI_MAJOR_VERSION && OMPI_MAJOR_VERSION >= 5)
#define HAVE_MPI_4_0 1
#else
#define HAVE_MPI_4_0 0
#endif
#define HAVE_MPI_4_1 (MPI_VERSION * 100 + MPI_SUBVERSION >= 401)
#define HAVE_LARGE_COUNTS (MPI_VERSION >= 4)

/* For releng/lint. Two calls gained a `const` after MPICH 4.0. */
#ifdef CHECK_PROTOTYPES
#define CHECK(name)                                                                     \
  _Static_assert(__builtin_types_compatible_p(__typeof__(name), __typeof__(wrap_##name)) || \
                     !__builtin_strncmp(#name, "MPI_Pready_list", 15) ||                \
                     !__builtin_strncmp(#name, "MPI_Psend_init", 14),                   \
                 #name " differs from mpi.h");
#else
#define CHECK(name)
#endif

/* The C name is our own, since libraries differ over a `const` here and there. */
#define WRAPPER(name, parameters, number, how, begun, ...)                          \
  int wrap_##name parameters __asm__("P" #name);                                    \
  int also_##name parameters __asm__(#name) __attribute__((alias("P" #name)));      \
  CHECK(name)                                                                       \
  int wrap_##name parameters {                                                      \
    static int(*real) parameters;                                                   \
    if (RARELY(!real)) real = find_real("P" #name);                                 \
    struct call call __attribute__((unused));                                       \
    call.code = number;                                                             \
    call.mode = how;                                                                \
    call.frame = __builtin_frame_address(0);                                        \
    call.caller = (uintptr_t)__builtin_return_address(0);                           \
    call.request = begun;                                                           \
    __VA_ARGS__;                                                                    \
  }

#define BEGIN(run, enter) \
  if (!(enter)) return run
#define OWN_STATUS \
  MPI_Status own;  \
  if (status == MPI_STATUS_IGNORE) status = &own
/* For a call that runs the program's attribute callbacks, whose own calls are to be recorded. */
#define CALLING_BACK(run) (self.inside = false, run)

#pragma GCC visibility push(hidden)

/* lifetime.c */
void *find_real(const char *name);
MPI_Group world_group(void);
bool init_enter(struct call *call);
int init_leave(struct call *call, int result, uint64_t session);
bool finalize_enter(struct call *call);
int finalize_leave(struct call *call, int result, uint64_t session);

#define INIT(run, session)       \
  BEGIN(run, init_enter(&call)); \
  int result = run;              \
  return init_leave(&call, result, result == MPI_SUCCESS ? session : 0)
#define FINALIZE(run, session)       \
  uint64_t ending = session;         \
  BEGIN(run, finalize_enter(&call)); \
  return finalize_leave(&call, CALLING_BACK(run), ending)
#define SESSION (session ? KEY(*session) : 0)
#define WORLD 0
/* An error handler may abort from inside another call. */
#define ABORT(run)                            \
  bool entered = state_enter(&call);          \
  if (recording) file_end(LOG_ABORTED, code); \
  int result = run;                           \
  if (recording) file_end(LOG_RUNNING, 0);    \
  return entered ? state_leave(&call, result) : result

/* types.c */
#define COMMIT_TYPE(run) return type_committed(run, type)
#define FREE_TYPE(run) \
  type_freeing(type);  \
  return run

/* messages.c */
struct outgoing {
  MPI_Count count;
  MPI_Datatype type;
  int rank, tag;
};

bool send_enter(struct call *call, MPI_Comm comm, const struct outgoing *out);
int send_leave(struct call *call, int result, MPI_Comm comm, const struct outgoing *out);
bool receive_enter(struct call *call, MPI_Comm comm, int source, int tag);
int receive_leave(struct call *call, int result, MPI_Comm comm, int source, int tag,
                  const MPI_Status *status);
bool exchange_enter(struct call *call, MPI_Comm comm, const struct outgoing *out, int source,
                    int tag);
int exchange_leave(struct call *call, int result, MPI_Comm comm, const struct outgoing *out,
                   int source, int tag, const MPI_Status *status);
bool probe_enter(struct call *call, MPI_Comm comm, int source, int tag);
int probe_leave(struct call *call, int result, MPI_Comm comm, int source, int tag, const int *flag,
                const MPI_Message *handle, const MPI_Status *status);
bool matched_enter(struct call *call, const MPI_Message *handle, struct transfer **transfer);
int matched_leave(struct call *call, int result, const MPI_Message *handle,
                  struct transfer *transfer, const MPI_Status *status);
int partitioned_leave(struct call *call, int result, MPI_Comm comm, enum log_kind kind,
                      const struct outgoing *data);

#define SEND(run)                                     \
  struct outgoing out = {count, datatype, dest, tag}; \
  BEGIN(run, send_enter(&call, comm, &out));          \
  return send_leave(&call, run, comm, &out)
#define RECEIVE_INTO(run, status)                      \
  BEGIN(run, receive_enter(&call, comm, source, tag)); \
  return receive_leave(&call, run, comm, source, tag, status)
#define RECEIVE(run) OWN_STATUS; RECEIVE_INTO(run, status)
#define POST(run) RECEIVE_INTO(run, NULL)
#define EXCHANGE_INTO(run, count, type, status)                   \
  struct outgoing out = {count, type, dest, sendtag};             \
  BEGIN(run, exchange_enter(&call, comm, &out, source, recvtag)); \
  return exchange_leave(&call, run, comm, &out, source, recvtag, status)
#define EXCHANGE(run, count, type) OWN_STATUS; EXCHANGE_INTO(run, count, type, status)
#define BEGIN_EXCHANGE(run, count, type) EXCHANGE_INTO(run, count, type, NULL)
#define PROBE_WITH(run, flag, handle)                \
  OWN_STATUS;                                        \
  BEGIN(run, probe_enter(&call, comm, source, tag)); \
  return probe_leave(&call, run, comm, source, tag, flag, handle, status)
#define PROBE(run, handle) PROBE_WITH(run, NULL, handle)
#define POLL_PROBE(run, handle) PROBE_WITH(run, flag, handle)
#define MATCHED_INTO(run, status)                       \
  struct transfer *transfer;                            \
  BEGIN(run, matched_enter(&call, message, &transfer)); \
  return matched_leave(&call, run, message, transfer, status)
#define RECEIVE_MATCHED(run) OWN_STATUS; MATCHED_INTO(run, status)
#define POST_MATCHED(run) MATCHED_INTO(run, NULL)
#define PARTITIONED(run, kind, rank)                               \
  struct outgoing data = {partitions * each, datatype, rank, tag}; \
  BEGIN(run, object_enter(&call, LOG_COMMUNICATOR, KEY(comm), 0, 0)); \
  return partitioned_leave(&call, run, comm, LOG_##kind, &data)

/* requests.c */
void request_cancelling(void);
int request_free_leave(struct call *call, int result, MPI_Request handle);
int ready_leave(struct call *call, int result, MPI_Request handle);

#define READY(run)                \
  BEGIN(run, state_enter(&call)); \
  return ready_leave(&call, run, handle)
#define CANCEL(run)     \
  request_cancelling(); \
  STATE(run)
#define FREE_REQUEST(run)                                     \
  MPI_Request handle = request ? *request : MPI_REQUEST_NULL; \
  BEGIN(run, state_enter(&call));                             \
  return request_free_leave(&call, run, handle)

/* waits.c */
#define FEW 32

/* The handles as they were before MPI changed them, and statuses even if the caller wants none. */
struct batch {
  int count;
  const MPI_Request *now;
  MPI_Request *before;
  MPI_Status *statuses;
  void *heap;
  MPI_Request few_handles[FEW];
  MPI_Status few_statuses[FEW];
};

bool wait_enter(struct call *call, struct batch *batch, int count, const MPI_Request *handles,
                MPI_Status **statuses, const MPI_Status *ignored, bool needs_all);
int wait_leave(struct call *call, struct batch *batch, int result, const int *flag, int most,
               const int *done, const int *indices);
bool start_enter(struct call *call, struct batch *batch, int count, const MPI_Request *handles);
int start_leave(struct call *call, struct batch *batch, int result);
bool peek_enter(struct call *call, int count, const MPI_Request *handles);
int peek_leave(struct call *call, int result, const MPI_Request *found, uint64_t detail);

#define ONE_OF(run, n, requests, flag, index)                                            \
  struct batch batch;                                                                    \
  BEGIN(run, wait_enter(&call, &batch, n, requests, &status, MPI_STATUS_IGNORE, false)); \
  return wait_leave(&call, &batch, run, flag, 1, NULL, index)
#define SEVERAL(run, all, flag, done, indices)                                             \
  struct batch batch;                                                                      \
  BEGIN(run, wait_enter(&call, &batch, n, requests, &statuses, MPI_STATUSES_IGNORE, all)); \
  return wait_leave(&call, &batch, run, flag, n, done, indices)
#define WAIT_ONE(run) ONE_OF(run, 1, request, NULL, NULL)
#define TEST_ONE(run) ONE_OF(run, 1, request, flag, NULL)
#define WAIT_ANY(run) ONE_OF(run, n, requests, NULL, index)
#define TEST_ANY(run) ONE_OF(run, n, requests, flag, index)
#define WAIT_ALL(run) SEVERAL(run, true, NULL, NULL, NULL)
#define TEST_ALL(run) SEVERAL(run, true, flag, NULL, NULL)
#define WAIT_SOME(run) SEVERAL(run, false, NULL, outcount, indices)
#define TEST_SOME(run) WAIT_SOME(run)
#define START(run, n, requests)                        \
  struct batch batch;                                  \
  BEGIN(run, start_enter(&call, &batch, n, requests)); \
  return start_leave(&call, &batch, run)
#define PEEK(run, n, handles, found, detail)                    \
  BEGIN(run, peek_enter(&call, n, handles));                    \
  int result = run;                                             \
  bool has = result == MPI_SUCCESS && (found) != 0;             \
  return peek_leave(&call, result, !has ? NULL : n > 0 ? handles : &(MPI_Request){MPI_REQUEST_NULL}, \
                    has ? detail : 0)

/* collectives.c. Shapes with a root are together, and those on neighbourhoods come last. */
enum shape {
  BARRIER,
  BCAST, REDUCE, GATHER, GATHERV, SCATTER, SCATTERV,
  ALLREDUCE, REDUCE_SCATTER, REDUCE_SCATTER_BLOCK,
  ALLGATHER, ALLGATHERV, ALLTOALL, ALLTOALLV, ALLTOALLW,
  NEIGHBOR_ALLGATHER, NEIGHBOR_ALLGATHERV, NEIGHBOR_ALLTOALL, NEIGHBOR_ALLTOALLV, NEIGHBOR_ALLTOALLW
};

/* Has a field for each parameter that parameters.tsv marks. */
struct collective {
  enum shape shape;
  bool large; /* its arrays of counts hold MPI_Count */
  int root;
  MPI_Comm comm;
  const void *sendbuf, *recvbuf, *sendcounts, *recvcounts;
  MPI_Count count, sendcount, recvcount;
  MPI_Datatype datatype, sendtype, recvtype;
  const MPI_Datatype *sendtypes, *recvtypes;
};

bool collective_enter(struct call *call, const struct collective *c);
int collective_leave(struct call *call, int result, const struct collective *c);

#define COLLECTIVE(run, form, ...)                                  \
  struct collective c = {.shape = form, .large = call.code % 2, __VA_ARGS__}; \
  BEGIN(run, collective_enter(&call, &c));                          \
  return collective_leave(&call, run, &c)

/* comms.c */
void comms_start(void);
void group_translate(MPI_Group group, int size, const struct comm *link, int32_t *peers);
struct comm *comm_made(MPI_Comm handle, enum log_object kind, const struct comm *parent,
                       uint64_t origin);
struct comm *object_made(enum log_object kind, uint64_t handle, struct comm *parent);
void object_name(const struct comm *comm, const char *name);
void object_forget(enum log_object kind, uint64_t handle, struct comm *comm);
int32_t channel_define(const struct comm *parent, uint64_t key);

/* objects.c */
#define EVERY_TARGET INT_MIN
#define LOCK_OF(type) (type == MPI_LOCK_EXCLUSIVE ? LOG_EXCLUSIVE : LOG_SHARED)

bool state_enter(struct call *call);
int state_leave(struct call *call, int result);
bool object_enter(struct call *call, enum log_object object, uint64_t handle, enum log_kind kind,
                  int target);
bool sync_enter(struct call *call, MPI_Win win, int target, enum log_lock lock_type);
bool epoch_enter(struct call *call, MPI_Win win, MPI_Group group, struct peers **peers);
bool join_enter(struct call *call, MPI_Comm parent, MPI_Group group);
int object_leave(struct call *call, int result);
int together_leave(struct call *call, int result, MPI_Count count, MPI_Datatype type);
bool made_from(struct call *call, int result, MPI_Comm parent);
void derive(const struct call *call, MPI_Comm made, enum log_object kind);
void inherit(const struct call *call, enum log_object kind, uint64_t made, const char *name);
int join_leave(struct call *call, int result, const MPI_Comm *made, uint64_t origin);
int free_leave(struct call *call, int result, enum log_object kind, uint64_t handle, bool together);
int name_given(int result, enum log_object kind, uint64_t handle, const char *name);
int access_leave(struct call *call, int result, int target, MPI_Count count, MPI_Datatype type);
int sync_leave(struct call *call, int result, int target, enum log_lock lock_type);
int epoch_leave(struct call *call, int result, struct peers *peers);
int test_window_leave(struct call *call, int result, const int *flag);

#define STATE(run)                \
  BEGIN(run, state_enter(&call)); \
  return state_leave(&call, run)
#define ENTER_ON(run, object, handle, kind, target) \
  BEGIN(run, object_enter(&call, object, KEY(handle), kind, target))
#define ON(run, object, handle)        \
  ENTER_ON(run, object, handle, 0, 0); \
  return state_leave(&call, run)
#define TOGETHER_WITH(run, object, handle, count, type)        \
  ENTER_ON(run, object, handle, LOG_COLLECTING, EVERY_TARGET); \
  return together_leave(&call, run, count, type)
#define TOGETHER(run, object, handle) TOGETHER_WITH(run, object, handle, 0, MPI_DATATYPE_NULL)
#define MAKE(run, how, parent, take_in)                                  \
  ENTER_ON(run, LOG_COMMUNICATOR, parent, LOG_COLLECTING, EVERY_TARGET); \
  int result = how(run);                                                 \
  if (made_from(&call, result, parent)) take_in;                         \
  return object_leave(&call, result)
#define DUPLICATE(run) \
  MAKE(run, CALLING_BACK, comm, inherit(&call, LOG_COMMUNICATOR, KEY(*newcomm), NULL))
#define DERIVE(run) MAKE(run, , comm, derive(&call, *newcomm, LOG_COMMUNICATOR))
#define LINK(run, kind, parent) MAKE(run, , parent, derive(&call, *newcomm, kind))
#define OPEN(run, kind, name) MAKE(run, , comm, inherit(&call, kind, KEY(*made), name))
#define JOIN_GROUP(run, parent, group, origin)  \
  BEGIN(run, join_enter(&call, parent, group)); \
  int result = run;                             \
  return join_leave(&call, result, newcomm, result == MPI_SUCCESS ? origin : 0)
#define FREE(run, kind, together)                                            \
  uint64_t handle = freed ? KEY(*freed) : 0;                                 \
  ENTER_ON(run, kind, handle, together ? LOG_COLLECTING : 0, EVERY_TARGET);  \
  if (kind == LOG_COMMUNICATOR) self.inside = false;                         \
  return free_leave(&call, run, kind, handle, together)
#define NAME(run, kind, handle) return name_given(run, kind, KEY(handle), name)
#define ACCESS(run, count, type)                         \
  ENTER_ON(run, LOG_WINDOW, win, LOG_ACCESSING, target); \
  return access_leave(&call, run, target, count, type)
#define FILE_ACCESS(run)                 \
  ENTER_ON(run, LOG_FILE, file, 0, 0);   \
  return access_leave(&call, run, EVERY_TARGET, count, datatype)
#define SYNC(run, target, lock_type)                     \
  BEGIN(run, sync_enter(&call, win, target, lock_type)); \
  return sync_leave(&call, run, target, lock_type)
#define EPOCH(run)                                    \
  struct peers *peers;                                \
  BEGIN(run, epoch_enter(&call, win, group, &peers)); \
  return epoch_leave(&call, run, peers)
#define TEST_WINDOW(run)                                       \
  ENTER_ON(run, LOG_WINDOW, win, LOG_ACCESSING, EVERY_TARGET); \
  return test_window_leave(&call, run, flag)

#pragma GCC visibility pop

#endif
