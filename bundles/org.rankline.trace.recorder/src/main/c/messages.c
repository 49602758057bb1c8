/* Sends, receives and probes. */
#include "wrappers.h"

static struct table matched;  /* the transfers that matched probes have begun, by MPI_Message */
static struct table channels; /* how many partitioned transfers each envelope has had */

HOT void await_message(const struct call *call, enum log_kind kind, int rank, int tag,
                       int64_t bytes) {
  if (call->comm && rank != MPI_PROC_NULL && call->mode != PERSISTENT) {
    call_awaits(call, kind, message_of(call->comm, rank, tag, bytes), 0);
  }
}

HOT void await_send(struct call *call, const struct outgoing *out) {
  call->bytes = bytes_of(call->thread, out->count, out->type, false);
  await_message(call, LOG_SENDING, out->rank, out->tag, call->bytes);
}

HOT struct message sent(const struct call *call, const struct outgoing *out) {
  int64_t bytes = call->bytes;
  if (RARELY(bytes < 0)) bytes = bytes_of(call->thread, out->count, out->type, true);
  return message_of(call->comm, out->rank, out->tag, bytes);
}

HOT enum log_kind unless_null(int rank, enum log_kind kind) {
  return rank == MPI_PROC_NULL ? 0 : kind;
}

/* Records a blocking receive. */
HOT void received(const struct call *call, int source, int tag, const MPI_Status *status) {
  if (source == MPI_PROC_NULL) return;
  struct transfer own;
  own.kind = LOG_RECEIVING;
  own.message = message_of(call->comm, source, tag, 0);
  own.request = 0;
  own.comm = call->comm;
  own.hidden = own.unreported = false;
  if (call->stream) put_post(call->stream, &own.message, 0);
  transfer_received(call, &own, status);
}

HOT bool took_message_on(struct call *call, int result, MPI_Comm comm) {
  return took_message(result) && call_knows_comm(call, MPI_SUCCESS, comm);
}

bool send_enter(struct call *call, MPI_Comm comm, const struct outgoing *out) {
  if (!call_begin(call)) return false;
  call->comm = comm_hold(comm);
  await_send(call, out);
  return call_enter(call);
}

int send_leave(struct call *call, int result, MPI_Comm comm, const struct outgoing *out) {
  call_return(call);
  if (call_knows_comm(call, result, comm)) {
    begin_message(call, unless_null(out->rank, LOG_SENDING), sent(call, out));
  }
  return call_leave(call, result);
}

bool receive_enter(struct call *call, MPI_Comm comm, int source, int tag) {
  if (!call_begin(call)) return false;
  call->comm = comm_hold(comm);
  await_message(call, LOG_RECEIVING, source, tag, 0);
  return call_enter(call);
}

/* The status is NULL if the call has only posted the receive. */
int receive_leave(struct call *call, int result, MPI_Comm comm, int source, int tag,
                  const MPI_Status *status) {
  call_return(call);
  if (!call->request) {
    if (took_message_on(call, result, comm)) received(call, source, tag, status);
  } else if (call_knows_comm(call, result, comm)) {
    begin_message(call, unless_null(source, LOG_RECEIVING), message_of(call->comm, source, tag, 0));
  }
  return call_leave(call, result);
}

bool exchange_enter(struct call *call, MPI_Comm comm, const struct outgoing *out, int source,
                    int tag) {
  if (!call_begin(call)) return false;
  call->comm = comm_hold(comm);
  await_send(call, out);
  await_message(call, LOG_RECEIVING, source, tag, 0);
  return call_enter(call);
}

/* MPICH leaves the status of MPI_Isendrecv as it was in the request's last life. */
static void begin_exchange(const struct call *call, const struct outgoing *out, int source, int tag) {
  struct transfer *send = transfer_new(call, unless_null(out->rank, LOG_SENDING), sent(call, out));
  if (!send) return;
  transfer_start(call, send);
  send->twin = transfer_new(call, unless_null(source, LOG_RECEIVING),
                            message_of(call->comm, source, tag, -1));
  if (send->twin) {
#ifdef MPICH_VERSION
    send->unreported = send->twin->unreported = true;
#endif
    transfer_start(call, send->twin);
  }
  transfer_keep(call, send);
}

int exchange_leave(struct call *call, int result, MPI_Comm comm, const struct outgoing *out,
                   int source, int tag, const MPI_Status *status) {
  call_return(call);
  if (call->request) {
    if (call_knows_comm(call, result, comm)) begin_exchange(call, out, source, tag);
  } else if (took_message_on(call, result, comm)) {
    begin_message(call, unless_null(out->rank, LOG_SENDING), sent(call, out));
    received(call, source, tag, status);
  }
  return call_leave(call, result);
}

bool probe_enter(struct call *call, MPI_Comm comm, int source, int tag) {
  if (!call_begin(call)) return false;
  call->comm = comm_hold(comm);
  if (call->mode != POLLING ||
      poll_is_new(call->thread, KEY(comm) ^ (uint64_t)source << 40 ^ (uint64_t)tag << 12)) {
    await_message(call, LOG_PEEKING, source, tag, 0);
  }
  return call_enter(call);
}

static void keep_matched(const struct call *call, MPI_Message handle, struct message found) {
  struct transfer *transfer = transfer_new(call, LOG_PEEKING, found);
  if (!transfer) return;
  transfer_start(call, transfer);
  transfer->kind = LOG_RECEIVING;
  transfer->next = NULL;
  lock();
  table_put(&matched, KEY(handle), transfer);
  unlock();
}

/* `flag` is NULL for a probe that blocks, and `handle` for one that does not match. */
int probe_leave(struct call *call, int result, MPI_Comm comm, int source, int tag, const int *flag,
                const MPI_Message *handle, const MPI_Status *status) {
  call_stop(call);
  bool null = source == MPI_PROC_NULL;
  if (result == MPI_SUCCESS && flag && (!*flag || null)) return poll_missed(call, result, null);
  if (null || !call_knows_comm(call, result, comm)) {
    call_write(call);
    return call_leave(call, result);
  }
  struct message asked = message_of(call->comm, source, tag, 0);
  struct message found = message_found(call->comm, status);
  uint64_t answer = mix(mix(mix(found.comm, found.peer), found.tag), found.bytes);
  if (flag && !handle && !poll_is_news(call->thread, answer)) return poll_missed(call, result, true);
  call_write(call);
  if (call->stream) {
    PUT_RECORD(call->stream, LOG_PROBING, RECORD_BYTES,
               at = put_signed(put_signed(put(at, asked.comm), asked.peer), asked.tag));
    call_advance(call);
    if (!handle) put_message(call->stream, LOG_FOUND, &found, 0);
  }
  if (!handle) return poll_told(call, result, answer);
  keep_matched(call, *handle, found);
  return call_leave(call, result);
}

/* The transfer is taken first: once the handle is used up, another thread may be given it. */
bool matched_enter(struct call *call, const MPI_Message *handle, struct transfer **transfer) {
  if (!call_begin(call)) return false;
  lock();
  struct slot *slot = handle ? table_find(&matched, KEY(*handle)) : NULL;
  *transfer = slot ? slot->first : NULL;
  if (slot) table_remove(&matched, slot);
  unlock();
  if (*transfer) call_awaits(call, LOG_RECEIVING, (*transfer)->message, (*transfer)->request);
  return call_enter(call);
}

int matched_leave(struct call *call, int result, const MPI_Message *handle,
                  struct transfer *transfer, const MPI_Status *status) {
  call_return(call);
  if (!transfer) {
    if (result == MPI_SUCCESS && call->request) transfer_begin(call, 0, 0, 0, 0, NULL);
  } else if (!took_message(result)) {
    lock();
    table_put(&matched, KEY(*handle), transfer);
    unlock();
  } else if (call->request) {
    if (call->stream && !transfer->hidden) transfer_start(call, transfer);
    transfer_keep(call, transfer);
  } else {
    transfer_received(call, transfer, status);
    transfer_free(call->thread, transfer);
  }
  return call_leave(call, result);
}

/* The n-th partitioned send with an envelope matches the n-th such receive, for all of its starts,
 * and never an ordinary receive. So the pair gets a communicator of its own. */
int partitioned_leave(struct call *call, int result, MPI_Comm comm, enum log_kind kind,
                      const struct outgoing *data) {
  call_return(call);
  if (!call_knows_comm(call, result, comm)) return call_leave(call, result);
  struct message message = message_of(call->comm, data->rank, data->tag,
                                      bytes_of(call->thread, data->count, data->type, true));
  int rank = call->comm->rank;
  uint64_t envelope = kind == LOG_SENDING ? mix(rank, data->rank) : mix(data->rank, rank);
  envelope = mix(mix(envelope, data->tag), call->comm->key);
  uint64_t nth = table_count(&channels, mix(mix(envelope, kind), message.comm));
  message.comm = channel_define(call->comm, mix(envelope, nth));
  struct transfer *transfer = transfer_new(call, unless_null(data->rank, kind), message);
  if (transfer) {
    transfer->unreported = true;
    transfer_keep(call, transfer);
  }
  call_on_comm(call);
  return call_leave(call, result);
}
