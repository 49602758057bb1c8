/* Transfers under way, by their MPI_Request, and the calls that start, cancel and free them.
 *
 * A handle may stand for several: both MPIs give one shared handle to all sends that finish at
 * once, and a thread may be given a handle whose completion another has yet to record. So each
 * handle has a queue, from which a thread takes its own oldest transfer, or else the oldest. */
#include "recorder.h"

#include <errno.h>
#include <stdlib.h>

struct transfer {
  struct transfer *next;
  const struct thread *owner;
  enum log_type type; /* LOG_SEND, LOG_POST or LOG_COLLECTIVE */
  bool persistent;
  struct log_message message; /* its request is 0 while a persistent one is not started */
};

static struct table transfers;
static struct transfer *spare;
static bool ever_cancelled;

uint32_t request_number(void) {
  static uint32_t numbers;
  uint32_t number = __atomic_add_fetch(&numbers, 1, __ATOMIC_RELAXED);
  return number ? number : request_number();
}

void request_keep(MPI_Request handle, enum log_type type, const struct log_message *message,
                  bool persistent) {
  lock();
  struct transfer *transfer = spare;
  if (transfer) {
    spare = transfer->next;
  } else {
    transfer = malloc(sizeof *transfer);
  }
  if (transfer) {
    *transfer = (struct transfer){NULL, &self, type, persistent, *message};
    struct slot *slot = table_find(&transfers, KEY(handle));
    if (slot) {
      ((struct transfer *)slot->last)->next = transfer;
      slot->last = transfer;
    } else {
      table_add(&transfers, KEY(handle), transfer);
    }
  } else {
    file_stop(ENOMEM);
  }
  unlock();
}

enum change { START, COMPLETE, FREE };

/* Applies the change to the handle's transfer, and copies that out. False if there is none. */
static bool change(MPI_Request handle, enum change what, struct transfer *copy) {
  lock();
  struct slot *slot = table_find(&transfers, KEY(handle));
  if (slot) {
    struct transfer *before = NULL, *transfer = slot->first;
    while (transfer && transfer->owner != &self) before = transfer, transfer = transfer->next;
    if (!transfer) before = NULL, transfer = slot->first;
    if (what == START) transfer->message.request = request_number();
    *copy = *transfer;
    if (what == COMPLETE) transfer->message.request = 0;
    if (what == FREE || (what == COMPLETE && !transfer->persistent)) {
      if (slot->last == transfer) slot->last = before;
      if (before) {
        before->next = transfer->next;
      } else if (transfer->next) {
        slot->first = transfer->next;
      } else {
        table_remove(&transfers, slot);
      }
      transfer->next = spare;
      spare = transfer;
    }
  }
  unlock();
  return slot != NULL;
}

void log_received(int comm, uint32_t request, const MPI_Status *status, int64_t time) {
  if (status->MPI_SOURCE < 0) return;
  int count = 0;
  PMPI_Get_count(status, MPI_BYTE, &count);
  MPI_Count bytes = count;
  if (count == MPI_UNDEFINED) PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
  struct log_message message = {{0}, comm, status->MPI_SOURCE, status->MPI_TAG, request, bytes};
  log_message(LOG_RECEIVE, &message, time);
}

void request_done(MPI_Request handle, const MPI_Status *status, int64_t time) {
  struct transfer done;
  if (handle == MPI_REQUEST_NULL || !change(handle, COMPLETE, &done)) return;
  if (!done.message.request) return;
  int cancelled = 0;
  if (ever_cancelled && done.type != LOG_COLLECTIVE) PMPI_Test_cancelled(status, &cancelled);
  if (cancelled || done.type != LOG_POST) {
    log_request(cancelled ? LOG_CANCELLED : LOG_COMPLETE, done.message.request, time);
  } else {
    log_received(done.message.comm, done.message.request, status, time);
  }
}

static void start(int count, const MPI_Request *handles) {
  struct transfer started;
  for (int i = 0; handles && i < count; i++) {
    if (change(handles[i], START, &started)) {
      log_message(started.type, &started.message, self.entered);
    }
  }
}

WRAP(Start, LOG_POINT_TO_POINT, (MPI_Request *request), (request),
     log_enter(&call, LOG_WORLD, now()); start(1, request);
     result = real(request); log_leave(&call, now());)

WRAP(Startall, LOG_POINT_TO_POINT, (int count, MPI_Request requests[]), (count, requests),
     log_enter(&call, LOG_WORLD, now()); start(count, requests);
     result = real(count, requests); log_leave(&call, now());)

WRAP(Cancel, LOG_POINT_TO_POINT, (MPI_Request *request), (request),
     ever_cancelled = true; log_enter(&call, LOG_WORLD, now());
     result = real(request); log_leave(&call, now());)

WRAP(Request_free, LOG_POINT_TO_POINT, (MPI_Request *request), (request),
     struct transfer freed; log_enter(&call, LOG_WORLD, now());
     if (request) change(*request, FREE, &freed);
     result = real(request); log_leave(&call, now());)
