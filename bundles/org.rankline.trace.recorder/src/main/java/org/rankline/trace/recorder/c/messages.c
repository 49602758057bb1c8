/* Point-to-point calls. */
#include "recorder.h"

static struct table matched; /* the communicator's number + 1, by MPI_Message */

static inline struct log_message describe(MPI_Comm comm, int peer, int tag, int64_t bytes) {
  return (struct log_message){.comm = comm_of(comm)->number,
                              .peer = peer == MPI_ANY_SOURCE ? LOG_ANY : peer,
                              .tag = tag == MPI_ANY_TAG ? LOG_ANY : tag,
                              .bytes = bytes};
}

static void keep_matched(MPI_Message handle, int comm) {
  lock();
  struct slot *slot = table_find(&matched, KEY(handle));
  if (slot) table_remove(&matched, slot);
  table_add(&matched, KEY(handle), (void *)((uintptr_t)comm + 1));
  unlock();
}

static struct log_message take_matched(const MPI_Message *handle, int64_t bytes) {
  struct log_message message = {{0}, LOG_WORLD, LOG_ANY, LOG_ANY, 0, bytes};
  lock();
  struct slot *slot = handle ? table_find(&matched, KEY(*handle)) : NULL;
  if (slot) {
    message.comm = (uintptr_t)slot->first - 1;
    table_remove(&matched, slot);
  }
  unlock();
  return message;
}

#define IGNORABLE(status) MPI_Status own; if (status == MPI_STATUS_IGNORE) status = &own

/* Ends a call that has received into status. */
static inline void leave_received(const struct call *call, int result, int comm,
                                  const MPI_Status *status) {
  int64_t time = now();
  if (result == MPI_SUCCESS) log_received(comm, 0, status, time);
  log_leave(call, time);
}

/* Ends a call that has begun the transfer, if its request is not 0. */
static inline void leave_begun(const struct call *call, int result, const MPI_Request *request,
                               enum log_type type, const struct log_message *message) {
  if (message->request && result == MPI_SUCCESS) {
    request_keep(*request, type, message, false);
  } else if (message->request) {
    log_request(LOG_CANCELLED, message->request, self.entered);
  }
  log_leave(call, now());
}

#define PROBE(name, parameters, arguments, found)                                    \
  WRAP(name, LOG_POINT_TO_POINT, parameters, arguments,                              \
       struct log_message asked = describe(comm, peer, tag, 0);                      \
       log_enter(&call, asked.comm, now());                                          \
       if (peer != MPI_PROC_NULL) log_message(LOG_POST, &asked, self.entered);       \
       result = real arguments; if (result == MPI_SUCCESS) { found; }                \
       log_leave(&call, now());)

#define IPROBE(name, parameters, arguments, found)                                   \
  WRAP(name, LOG_POINT_TO_POINT, parameters, arguments,                              \
       int number = comm_of(comm)->number;                                           \
       struct poll poll = poll_begin(&call, number); result = real arguments;        \
       if (result == MPI_SUCCESS && *flag) {                                         \
         found; log_leave(&call, poll_found(&call, number, poll));                   \
       } else { poll_missed(&call, poll); })

PROBE(Probe, (int peer, int tag, MPI_Comm comm, MPI_Status *status), (peer, tag, comm, status), )
PROBE(Mprobe, (int peer, int tag, MPI_Comm comm, MPI_Message *handle, MPI_Status *status),
      (peer, tag, comm, handle, status), keep_matched(*handle, asked.comm))
IPROBE(Iprobe, (int peer, int tag, MPI_Comm comm, int *flag, MPI_Status *status),
       (peer, tag, comm, flag, status), )
IPROBE(Improbe,
       (int peer, int tag, MPI_Comm comm, int *flag, MPI_Message *handle, MPI_Status *status),
       (peer, tag, comm, flag, handle, status), keep_matched(*handle, number))

/* The calls below come with int counts and, from MPI 4 on, as name_c with MPI_Count. */
#if MPI_VERSION >= 4
#define SIZED(shape, name, ...) \
  shape(name, int, __VA_ARGS__) shape(name##_c, MPI_Count, __VA_ARGS__)
#else
#define SIZED(shape, name, ...) shape(name, int, __VA_ARGS__)
#endif

#define MESSAGE(Count, Buffer) \
  Buffer *data, Count count, MPI_Datatype type, int peer, int tag, MPI_Comm comm
#define PASSED data, count, type, peer, tag, comm
#define ENTER_WITH(kind, number)                                                 \
  struct log_message message = describe(comm, peer, tag, bytes_of(count, type)); \
  log_enter(&call, message.comm, now());                                         \
  if (peer != MPI_PROC_NULL) {                                                   \
    message.request = number;                                                    \
    log_message(kind, &message, self.entered);                                   \
  }

#define SEND(name, Count, ...)                                             \
  WRAP(name, LOG_POINT_TO_POINT, (MESSAGE(Count, const void)), (PASSED),   \
       ENTER_WITH(LOG_SEND, 0) result = real(PASSED); log_leave(&call, now());)

#define RECEIVE(name, Count, ...)                                                              \
  WRAP(name, LOG_POINT_TO_POINT, (MESSAGE(Count, void), MPI_Status *status), (PASSED, status), \
       IGNORABLE(status); ENTER_WITH(LOG_POST, 0) result = real(PASSED, status);               \
       leave_received(&call, result, message.comm, status);)

#define BEGIN(name, Count, Buffer, kind)                                          \
  WRAP(name, LOG_POINT_TO_POINT, (MESSAGE(Count, Buffer), MPI_Request *request),  \
       (PASSED, request), ENTER_WITH(kind, request_number())                      \
       result = real(PASSED, request); leave_begun(&call, result, request, kind, &message);)

#define PERSIST(name, Count, Buffer, kind)                                            \
  WRAP(name, LOG_POINT_TO_POINT, (MESSAGE(Count, Buffer), MPI_Request *request),      \
       (PASSED, request),                                                             \
       struct log_message message = describe(comm, peer, tag, bytes_of(count, type)); \
       log_enter(&call, message.comm, now()); result = real(PASSED, request);         \
       if (result == MPI_SUCCESS && peer != MPI_PROC_NULL)                            \
         request_keep(*request, kind, &message, true);                                \
       log_leave(&call, now());)

#define EXCHANGE(name, parameters, arguments, room)                               \
  WRAP(name, LOG_POINT_TO_POINT, parameters, arguments, IGNORABLE(status);        \
       struct log_message asked = describe(comm, from, from_tag, room);           \
       ENTER_WITH(LOG_SEND, 0)                                                    \
       if (from != MPI_PROC_NULL) log_message(LOG_POST, &asked, self.entered);    \
       result = real arguments; leave_received(&call, result, asked.comm, status);)

#define SENDRECV(name, Count, ...)                                                             \
  EXCHANGE(name,                                                                               \
           (const void *data, Count count, MPI_Datatype type, int peer, int tag, void *into,   \
            Count room, MPI_Datatype into_type, int from, int from_tag, MPI_Comm comm,         \
            MPI_Status *status),                                                               \
           (data, count, type, peer, tag, into, room, into_type, from, from_tag, comm, status), \
           bytes_of(room, into_type))

#define REPLACE(name, Count, ...)                                                             \
  EXCHANGE(name,                                                                              \
           (void *data, Count count, MPI_Datatype type, int peer, int tag, int from,          \
            int from_tag, MPI_Comm comm, MPI_Status *status),                                 \
           (data, count, type, peer, tag, from, from_tag, comm, status), bytes_of(count, type))

#define MRECV(name, Count, ...)                                                               \
  WRAP(name, LOG_POINT_TO_POINT,                                                              \
       (void *data, Count count, MPI_Datatype type, MPI_Message *handle, MPI_Status *status), \
       (data, count, type, handle, status), IGNORABLE(status);                                \
       int comm = take_matched(handle, 0).comm; log_enter(&call, comm, now());                \
       result = real(data, count, type, handle, status);                                      \
       leave_received(&call, result, comm, status);)

#define IMRECV(name, Count, ...)                                                                \
  WRAP(name, LOG_POINT_TO_POINT,                                                                \
       (void *data, Count count, MPI_Datatype type, MPI_Message *handle, MPI_Request *request), \
       (data, count, type, handle, request),                                                    \
       struct log_message message = take_matched(handle, bytes_of(count, type));                \
       log_enter(&call, message.comm, now());                                                   \
       if (handle && *handle != MPI_MESSAGE_NO_PROC) {                                          \
         message.request = request_number();                                                    \
         log_message(LOG_POST, &message, self.entered);                                         \
       } result = real(data, count, type, handle, request);                                     \
       leave_begun(&call, result, request, LOG_POST, &message);)

SIZED(SEND, Send, )
SIZED(SEND, Bsend, )
SIZED(SEND, Rsend, )
SIZED(SEND, Ssend, )
SIZED(RECEIVE, Recv, )
SIZED(BEGIN, Isend, const void, LOG_SEND)
SIZED(BEGIN, Ibsend, const void, LOG_SEND)
SIZED(BEGIN, Irsend, const void, LOG_SEND)
SIZED(BEGIN, Issend, const void, LOG_SEND)
SIZED(BEGIN, Irecv, void, LOG_POST)
SIZED(PERSIST, Send_init, const void, LOG_SEND)
SIZED(PERSIST, Bsend_init, const void, LOG_SEND)
SIZED(PERSIST, Rsend_init, const void, LOG_SEND)
SIZED(PERSIST, Ssend_init, const void, LOG_SEND)
SIZED(PERSIST, Recv_init, void, LOG_POST)
SIZED(SENDRECV, Sendrecv, )
SIZED(REPLACE, Sendrecv_replace, )
SIZED(MRECV, Mrecv, )
SIZED(IMRECV, Imrecv, )
