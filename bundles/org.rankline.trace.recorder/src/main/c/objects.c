/* The calls that make, use and free communicators, windows and files. */
#include "wrappers.h"

static struct message whole(const struct comm *comm, int64_t bytes) {
  return (struct message){comm->number, LOG_ANY, 0, bytes};
}

static struct message to_target(const struct comm *comm, int rank, int64_t bytes) {
  return (struct message){comm->number, rank == EVERY_TARGET ? LOG_ANY : comm_peer(comm, rank), 0,
                          bytes};
}

static struct comm *hold(enum log_object kind, uint64_t handle) {
  return kind == LOG_COMMUNICATOR && handle == KEY(MPI_COMM_WORLD) ? &world
                                                                   : object_hold(kind, handle);
}

bool state_enter(struct call *call) { return call_begin(call) && call_enter(call); }

int state_leave(struct call *call, int result) {
  call_return(call);
  call_on_comm(call);
  if (result == MPI_SUCCESS && call->request) transfer_begin(call, 0, 0, 0, 0, NULL);
  return call_leave(call, result);
}

/* The call waits for a `kind` of operation on the object, or for none if that is 0. */
bool object_enter(struct call *call, enum log_object object, uint64_t handle, enum log_kind kind,
                  int target) {
  if (!call_begin(call)) return false;
  call->comm = hold(object, handle);
  if (call->comm && kind && target != MPI_PROC_NULL &&
      (call->mode != POLLING || poll_is_new(call->thread, handle))) {
    call_awaits(call, kind, to_target(call->comm, target, 0), 0);
  }
  return call_enter(call);
}

bool sync_enter(struct call *call, MPI_Win win, int target, enum log_lock lock_type) {
  if (!call_begin(call)) return false;
  call->comm = hold(LOG_WINDOW, KEY(win));
  if (call->comm && target != MPI_PROC_NULL) {
    struct message message = to_target(call->comm, target, 0);
    message.tag = lock_type;
    call_awaits(call, LOG_ACCESSING, message, 0);
  }
  return call_enter(call);
}

/* Lists the group's members as those that the call needs, and returns them, or NULL. */
static struct peers *need_group(const struct call *call, MPI_Group group) {
  int size = 0;
  if (!KEY(group) || group == MPI_GROUP_NULL) return NULL;
  PMPI_Group_size(group, &size);
  struct peers *peers = allocate(sizeof *peers + size * sizeof *peers->list);
  if (!peers) return NULL;
  peers->count = size;
  if (size) group_translate(group, size, call->comm ? call->comm->link : NULL, peers->list);
  for (int i = 0; i < size; i++) call_needs(call, peers->list[i]);
  return peers;
}

bool epoch_enter(struct call *call, MPI_Win win, MPI_Group group, struct peers **peers) {
  if (!call_begin(call)) return false;
  *peers = NULL;
  if ((call->comm = hold(LOG_WINDOW, KEY(win)))) {
    call_awaits(call, LOG_ACCESSING, whole(call->comm, 0), 0);
    *peers = need_group(call, group);
  }
  return call_enter(call);
}

/* Without a group, all of the parent take part. */
bool join_enter(struct call *call, MPI_Comm parent, MPI_Group group) {
  if (!call_begin(call)) return false;
  struct comm *comm = call->comm = hold(LOG_COMMUNICATOR, KEY(parent));
  free(need_group(call, group));
  for (int i = 0; comm && group == MPI_GROUP_NULL && i < comm_peers(comm); i++) {
    call_needs(call, comm_peer(comm, i));
  }
  return call_enter(call);
}

static void note_collective(const struct call *call, int64_t bytes) {
  if (call->comm) begin_message(call, LOG_COLLECTING, whole(call->comm, bytes));
}

int together_leave(struct call *call, int result, MPI_Count count, MPI_Datatype type) {
  call_return(call);
  if (result == MPI_SUCCESS) note_collective(call, bytes_of(call->thread, count, type, true));
  return call_leave(call, result);
}

/* Ends the timing of a call that makes something from `parent`, and says whether it has. */
bool made_from(struct call *call, int result, MPI_Comm parent) {
  call_return(call);
  if (!call_knows_comm(call, result, parent)) return false;
  note_collective(call, 0);
  return true;
}

void derive(const struct call *call, MPI_Comm made, enum log_object kind) {
  /* The two sides of a link have different parents. */
  uint64_t origin = kind == LOG_COMMUNICATOR ? call->comm->key : 0;
  comm_release(comm_made(made, kind, call->comm, origin));
}

void inherit(const struct call *call, enum log_object kind, uint64_t made, const char *name) {
  struct comm *comm = object_made(kind, made, call->comm);
  if (name) object_name(comm, name);
  comm_release(comm);
}

/* Only the new communicator's members take part, so the call is a collective on that. */
int join_leave(struct call *call, int result, const MPI_Comm *made, uint64_t origin) {
  call_return(call);
  if (result == MPI_SUCCESS) {
    struct comm *parent = call->comm;
    call->comm = comm_made(*made, LOG_COMMUNICATOR, parent, origin);
    comm_release(parent);
    note_collective(call, 0);
  }
  return call_leave(call, result);
}

int object_leave(struct call *call, int result) { return call_leave(call, result); }

int free_leave(struct call *call, int result, enum log_object kind, uint64_t handle,
               bool together) {
  call_return(call);
  if (result == MPI_SUCCESS && call->comm) {
    if (together) {
      note_collective(call, 0);
    } else {
      call_on_comm(call);
    }
    object_forget(kind, handle, call->comm);
  }
  return call_leave(call, result);
}

int name_given(int result, enum log_object kind, uint64_t handle, const char *name) {
  if (result != MPI_SUCCESS || !recording || self.inside) return result;
  struct comm *comm = hold(kind, handle);
  object_name(comm, name);
  comm_release(comm);
  return result;
}

int access_leave(struct call *call, int result, int target, MPI_Count count, MPI_Datatype type) {
  call_return(call);
  if (result == MPI_SUCCESS && call->comm) {
    bool null = target == MPI_PROC_NULL;
    int64_t bytes = null ? 0 : bytes_of(call->thread, count, type, true);
    begin_message(call, null ? 0 : LOG_ACCESSING, to_target(call->comm, target, bytes));
  }
  return call_leave(call, result);
}

static bool put_sync(const struct call *call, int result, int target, enum log_lock lock_type) {
  if (result != MPI_SUCCESS || !call->comm || !call->stream || target == MPI_PROC_NULL) return false;
  struct message message = to_target(call->comm, target, 0);
  PUT_RECORD(call->stream, LOG_SYNC, RECORD_BYTES,
             at = put(put_signed(put(at, message.comm), message.peer), lock_type));
  return true;
}

int sync_leave(struct call *call, int result, int target, enum log_lock lock_type) {
  call_return(call);
  put_sync(call, result, target, lock_type);
  return call_leave(call, result);
}

int epoch_leave(struct call *call, int result, struct peers *peers) {
  call_return(call);
  if (put_sync(call, result, EVERY_TARGET, LOG_NO_LOCK) && peers) {
    PUT_RECORD(call->stream, LOG_PEERS, 1 + PEERS_BYTES(peers->count),
               at = put_peers(at, peers->list, peers->count));
  }
  free(peers);
  return call_leave(call, result);
}

int test_window_leave(struct call *call, int result, const int *flag) {
  if (result != MPI_SUCCESS || *flag) return sync_leave(call, result, EVERY_TARGET, LOG_NO_LOCK);
  call_stop(call);
  return poll_missed(call, result, false);
}
