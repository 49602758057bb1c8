/* Transfers under way, by their MPI_Request, and the calls that start, cancel and free them.
 *
 * A handle may stand for several: both MPIs give one shared handle to all sends that finish at
 * once, and a thread may be given a handle whose completion another has yet to record. So each
 * handle has a queue, from which a thread takes its own if one is near the front, or else the oldest. */
#include "wrappers.h"

#define NEAR_THE_FRONT 8
#define MOST_SPARES 1024

static struct table transfers;
static uint64_t requests;
static bool ever_cancelled;

HOT void fill(struct transfer *transfer, const struct call *call, enum log_kind kind, int32_t peer,
              int32_t tag, int64_t bytes) {
  transfer->kind = kind;
  transfer->message = (struct message){call->comm ? call->comm->number : 0, peer, tag, bytes};
  transfer->request = 0;
  transfer->sources = NULL;
}

HOT struct transfer *create(const struct call *call, enum log_kind kind, int32_t peer, int32_t tag,
                            int64_t bytes) {
  struct transfer *transfer = call->thread->spare;
  if (transfer) {
    call->thread->spare = transfer->next;
    call->thread->spares--;
  } else if (!(transfer = allocate(sizeof *transfer))) {
    return NULL;
  }
  fill(transfer, call, kind, peer, tag, bytes);
  transfer->comm = comm_share(call->comm);
  transfer->persistent = call->mode == PERSISTENT;
  transfer->hidden = transfer->unreported = false;
  transfer->twin = NULL;
  return transfer;
}

/* NULL without memory. */
struct transfer *transfer_new(const struct call *call, enum log_kind kind, struct message message) {
  struct transfer *transfer = create(call, kind, message.peer, message.tag, message.bytes);
  if (transfer) transfer->message.comm = message.comm;
  return transfer;
}

void transfer_free(struct thread *thread, struct transfer *transfer) {
  if (RARELY(transfer->twin)) transfer_free(thread, transfer->twin);
  if (RARELY(transfer->sources)) free(transfer->sources);
  comm_release(transfer->comm);
  if (RARELY(thread->spares == MOST_SPARES)) {
    free(transfer);
  } else {
    transfer->next = thread->spare;
    thread->spare = transfer;
    thread->spares++;
  }
}

static void put_operation(struct stream *stream, enum log_type type, const struct transfer *begun) {
  PUT_RECORD(stream, type, RECORD_BYTES, at = put(at, begun->message.comm);
             at = put_signed(put_signed(at, begun->message.peer), begun->message.bytes);
             at = put_request(stream, at, begun->request));
  const struct peers *sources = begun->sources;
  if (sources) {
    PUT_RECORD(stream, LOG_PEERS, 1 + PEERS_BYTES(sources->count),
               at = put_peers(at, sources->list, sources->count));
  }
}

HOT void put_begin(const struct call *call, struct transfer *transfer) {
  const struct message *message = &transfer->message;
  if (RARELY(!call->stream)) {
    if (call->paused) pause_begin(call, transfer);
  } else if (transfer->kind == LOG_SENDING) {
    put_message(call->stream, LOG_SEND, message, transfer->request);
  } else if (transfer->kind == LOG_RECEIVING) {
    put_post(call->stream, message, transfer->request);
  } else if (transfer->kind == LOG_PEEKING) {
    put_message(call->stream, LOG_FOUND, message, transfer->request);
  } else {
    put_operation(call->stream, transfer->kind == LOG_COLLECTING ? LOG_COLLECTIVE : LOG_ACCESS,
                  transfer);
  }
}

HOT void start(const struct call *call, struct transfer *transfer) {
  if (!transfer->kind) return;
  if (!transfer->request) {
    transfer->request = concurrent ? __atomic_add_fetch(&requests, 1, __ATOMIC_RELAXED) : ++requests;
  }
  put_begin(call, transfer);
}

/* Records that the transfer begins in this call, with a new request unless it has one. */
void transfer_start(const struct call *call, struct transfer *transfer) { start(call, transfer); }

HOT void keep(const struct thread *thread, MPI_Request handle, struct transfer *transfer) {
  transfer->owner = thread;
  transfer->next = NULL;
  lock();
  struct slot *slot = table_put(&transfers, KEY(handle), transfer);
  if (slot && slot->first != transfer) {
    ((struct transfer *)slot->last)->next = transfer;
    slot->last = transfer;
  }
  unlock();
}

/* Files the transfer under the request that the call has given back. */
void transfer_keep(const struct call *call, struct transfer *transfer) {
  keep(call->thread, *call->request, transfer);
}

/* Records what a call that succeeded has begun, in whichever mode, and takes over `sources`. */
void transfer_begin(const struct call *call, enum log_kind kind, int32_t peer, int32_t tag,
                    int64_t bytes, struct peers *sources) {
  if (!call->request) {
    struct transfer own;
    fill(&own, call, kind, peer, tag, bytes);
    own.sources = sources;
    if (kind) put_begin(call, &own);
    if (RARELY(sources)) free(sources);
    return;
  }
  struct transfer *transfer = create(call, kind, peer, tag, bytes);
  if (RARELY(!transfer)) {
    free(sources);
    return;
  }
  transfer->sources = sources;
  if (transfer->persistent) {
    transfer->made_by = call->code;
    transfer->nth = kind == LOG_COLLECTING ? ++call->comm->persistent_collectives : 0;
    call_on_comm(call);
  } else {
    start(call, transfer);
  }
  keep(call->thread, *call->request, transfer);
}

HOT void put_end(const struct call *call, struct transfer *transfer, enum log_type type,
                 const struct message *got) {
  if (RARELY(call->paused || transfer->hidden)) {
    pause_end(call, transfer, type, *got);
  } else if (call->stream) {
    call_advance(call);
    if (type == LOG_RECEIVE) {
      put_message(call->stream, type, got, transfer->request);
    } else {
      put_ending(call->stream, type, transfer->request);
    }
  }
}

/* Without a status, the program has not seen how the receive ended. */
void transfer_received(const struct call *call, struct transfer *receive, const MPI_Status *status) {
  const struct message *asked = &receive->message;
  if (RARELY(!status || receive->unreported)) {
    bool known = status && asked->peer != LOG_ANY && asked->tag != LOG_ANY;
    put_end(call, receive, known ? LOG_RECEIVE : LOG_FREED, asked);
  } else {
    struct message got = message_found(receive->comm, status);
    put_end(call, receive, LOG_RECEIVE, &got);
  }
}

HOT void end_transfer(const struct call *call, struct transfer *transfer, const MPI_Status *status) {
  if (!transfer->request) return;
  int cancelled = 0;
  if (RARELY(ever_cancelled) && status && transfer->kind <= LOG_RECEIVING && !transfer->unreported) {
    PMPI_Test_cancelled(status, &cancelled);
  }
  if (transfer->kind == LOG_RECEIVING && !cancelled) {
    transfer_received(call, transfer, status);
  } else {
    put_end(call, transfer, cancelled ? LOG_CANCELLED : status ? LOG_COMPLETE : LOG_FREED,
            &transfer->message);
  }
  transfer->request = 0;
}

/* Under the lock: the transfer in a handle's queue that this thread means. */
HOT struct transfer *choose(const struct slot *slot, const struct thread *thread,
                            struct transfer **before) {
  struct transfer *transfer = slot->first;
  *before = NULL;
  for (int i = 0; transfer && i < NEAR_THE_FRONT; i++) {
    if (transfer->owner == thread) return transfer;
    *before = transfer;
    transfer = transfer->next;
  }
  *before = NULL;
  return slot->first;
}

HOT struct transfer *find(const struct thread *thread, MPI_Request handle) {
  struct transfer *before;
  const struct slot *slot = table_find(&transfers, KEY(handle));
  return slot ? choose(slot, thread, &before) : NULL;
}

/* As find, and out of the table, unless it is persistent and only ends. */
HOT struct transfer *take(const struct thread *thread, MPI_Request handle, bool freed) {
  struct transfer *before, *transfer = NULL;
  lock();
  struct slot *slot = table_find(&transfers, KEY(handle));
  if (slot) transfer = choose(slot, thread, &before);
  if (transfer && (freed || !transfer->persistent)) {
    if (slot->last == transfer) slot->last = before;
    if (before) {
      before->next = transfer->next;
    } else if (transfer->next) {
      slot->first = transfer->next;
    } else {
      table_remove(&transfers, slot);
    }
  }
  unlock();
  return transfer;
}

/* Records the end of a request. Without a status it was freed, by the program or by an error. */
void request_end(const struct call *call, MPI_Request handle, const MPI_Status *status) {
  struct transfer *transfer = take(call->thread, handle, !status);
  if (!transfer) return;
  end_transfer(call, transfer, status);
  if (RARELY(transfer->twin)) end_transfer(call, transfer->twin, status);
  if (!status || !transfer->persistent) transfer_free(call->thread, transfer);
}

bool request_is_active(const struct thread *thread, MPI_Request handle) {
  lock();
  const struct transfer *transfer = find(thread, handle);
  bool active = transfer && transfer->request;
  unlock();
  return active;
}

/* A call that needs only some is made again and again, so listing all would cost too much. */
void requests_await(const struct call *call, int count, const MPI_Request *handles, bool needs_all) {
  lock();
  for (int i = 0; i < count; i++) {
    if (handles[i] == MPI_REQUEST_NULL) continue;
    if (RARELY(call->thread->status->waiting >= LOG_MOST_WAITS) && !needs_all) {
      awaited_cut_short(call->thread);
      break;
    }
    for (const struct transfer *one = find(call->thread, handles[i]); one; one = one->twin) {
      if (one->request) call_awaits(call, one->kind, one->message, one->request);
    }
  }
  unlock();
}

/* Records the start of a persistent request, whose handle may have changed by it. */
void request_start(const struct call *call, MPI_Request before, MPI_Request after) {
  struct transfer *transfer = take(call->thread, before, after != before);
  if (!transfer) return;
  if (RARELY(after != before)) keep(call->thread, after, transfer);
  if (RARELY(transfer->kind == LOG_COLLECTING) && transfer->persistent && call->stream) {
    put_numbers(call->stream, LOG_MADE_BY, (int64_t[]){transfer->made_by, transfer->nth}, 2);
  }
  transfer_start(call, transfer);
}

/* Says on which channel a partitioned request's messages go. Others have none. */
void request_name_channel(const struct call *call, MPI_Request handle) {
  if (!call->stream) return;
  lock();
  const struct transfer *transfer = find(call->thread, handle);
  int32_t channel = transfer && transfer->persistent && transfer->unreported ? transfer->message.comm : 0;
  unlock();
  if (channel) PUT_RECORD(call->stream, LOG_ON, RECORD_BYTES, at = put(at, channel));
}

int ready_leave(struct call *call, int result, MPI_Request handle) {
  call_return(call);
  if (result == MPI_SUCCESS) request_name_channel(call, handle);
  return call_leave(call, result);
}

void request_cancelling(void) { ever_cancelled = true; }

int request_free_leave(struct call *call, int result, MPI_Request handle) {
  call_return(call);
  if (result == MPI_SUCCESS) request_end(call, handle, NULL);
  return call_leave(call, result);
}
