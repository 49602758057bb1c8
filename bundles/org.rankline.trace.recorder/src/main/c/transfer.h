/* A transfer is what a call begins: a send, a receive, a collective, or an access to a window or a
 * file. One with a request is kept until a wait or test ends it. */
#ifndef RANKLINE_TRANSFER_H
#define RANKLINE_TRANSFER_H

#include "call.h"

#pragma GCC visibility push(hidden)

struct peers {
  int count;
  int32_t list[];
};

struct transfer {
  enum log_kind kind;     /* 0 if it moves nothing, as with MPI_PROC_NULL */
  struct message message; /* a collective's peer is its root */
  uint64_t request;       /* 0 while a persistent one is not started */
  struct comm *comm;
  struct peers *sources; /* of a collective; NULL if its kind implies them */
  unsigned made_by, nth; /* of a persistent collective, as in LOG_MADE_BY */
  bool persistent;
  bool hidden;    /* it began in a pause, and no record has its request */
  bool unreported; /* a receive whose status may be empty; its message has the size that it expects */
  const struct thread *owner;
  struct transfer *twin;            /* the receive of MPI_Isendrecv */
  struct transfer *next;            /* with the same handle */
  struct transfer *earlier, *later; /* among the hidden receives */
};

/* requests.c */
struct transfer *transfer_new(const struct call *call, enum log_kind kind, struct message message);
void transfer_free(struct thread *thread, struct transfer *transfer);
void transfer_start(const struct call *call, struct transfer *transfer);
void transfer_keep(const struct call *call, struct transfer *transfer);
void transfer_begin(const struct call *call, enum log_kind kind, int32_t peer, int32_t tag,
                    int64_t bytes, struct peers *sources);
void transfer_received(const struct call *call, struct transfer *receive, const MPI_Status *status);
void requests_await(const struct call *call, int count, const MPI_Request *handles, bool needs_all);
void request_name_channel(const struct call *call, MPI_Request handle);
bool request_is_active(const struct thread *thread, MPI_Request handle);
void request_start(const struct call *call, MPI_Request before, MPI_Request after);
void request_end(const struct call *call, MPI_Request handle, const MPI_Status *status);

/* pause.c. These stand in for the records of a call that began in a pause. */
void pause_set(bool on);
void pause_begin(const struct call *call, struct transfer *transfer);
void pause_end(const struct call *call, struct transfer *transfer, enum log_type type,
               struct message got);

/* Whether a receive with this result has taken a message. One that was too long is gone as well. */
HOT bool took_message(int result) {
  int class = result;
  if (RARELY(result != MPI_SUCCESS)) PMPI_Error_class(result, &class);
  return class == MPI_SUCCESS || class == MPI_ERR_TRUNCATE;
}

HOT void put_post(struct stream *stream, const struct message *asked, uint64_t request) {
  put_message(stream, LOG_POST, &(struct message){asked->comm, asked->peer, asked->tag, 0}, request);
}

/* As transfer_begin, on the call's communicator. */
HOT void begin_message(const struct call *call, enum log_kind kind, struct message message) {
  transfer_begin(call, kind, message.peer, message.tag, message.bytes, NULL);
}

HOT struct message message_of(const struct comm *comm, int rank, int tag, int64_t bytes) {
  return (struct message){comm->number, comm_peer(comm, rank), tag == MPI_ANY_TAG ? LOG_ANY : tag,
                          bytes};
}

HOT struct message message_found(const struct comm *comm, const MPI_Status *status) {
  int count = 0;
  PMPI_Get_count(status, MPI_BYTE, &count);
  MPI_Count bytes = count;
  if (RARELY(count == MPI_UNDEFINED)) PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
  return message_of(comm, status->MPI_SOURCE, status->MPI_TAG, bytes);
}

#pragma GCC visibility pop

#endif
