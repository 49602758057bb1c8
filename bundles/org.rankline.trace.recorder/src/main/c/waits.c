/* Every form of wait and test. */
#include "wrappers.h"

HOT bool keep_handles(struct batch *batch, int count, const MPI_Request *handles) {
  batch->count = handles && count > 0 ? count : 0;
  batch->now = handles;
  batch->before = batch->few_handles;
  batch->statuses = batch->few_statuses;
  batch->heap = NULL;
  if (RARELY(batch->count > FEW)) {
    batch->heap = malloc(count * (sizeof(MPI_Request) + sizeof(MPI_Status)));
    if (!batch->heap) {
      file_stop(ENOMEM);
      batch->count = 0;
      return false;
    }
    batch->statuses = batch->heap;
    batch->before = (MPI_Request *)(batch->statuses + count);
  }
  if (batch->count == 1) {
    batch->before[0] = handles[0];
  } else if (batch->count) {
    memcpy(batch->before, handles, count * sizeof(MPI_Request));
  }
  return true;
}

HOT void await(struct call *call, int count, const MPI_Request *handles, bool needs_all) {
  if (!handles || count <= 0) return;
  if (call->mode != POLLING || poll_is_new(call->thread, KEY(handles[0]) + count)) {
    requests_await(call, count, handles, needs_all);
  }
}

/* Puts statuses of ours in the place of `ignored`. */
bool wait_enter(struct call *call, struct batch *batch, int count, const MPI_Request *handles,
                MPI_Status **statuses, const MPI_Status *ignored, bool needs_all) {
  if (!call_begin(call)) return false;
  if (keep_handles(batch, count, handles) && *statuses == ignored) *statuses = batch->statuses;
  batch->statuses = *statuses;
  await(call, batch->count, handles, needs_all);
  return call_enter(call);
}

HOT int class_of(int error) {
  int class = error;
  if (RARELY(error != MPI_SUCCESS)) PMPI_Error_class(error, &class);
  return class;
}

/* A test of requests that are null or inactive succeeds for ever, and ends nothing. */
static bool ends_any(const struct call *call, const struct batch *batch, int done,
                     const int *indices) {
  for (int i = 0; i < done; i++) {
    int which = indices ? indices[i] : i;
    if (which < 0 || which >= batch->count || batch->before[which] == MPI_REQUEST_NULL) continue;
    if (batch->now[which] != batch->before[which]) return true;
    if (request_is_active(call->thread, batch->before[which])) return true;
  }
  return false;
}

HOT void end_requests(const struct call *call, struct batch *batch, int class, int done,
                      const int *indices) {
  for (int i = 0; i < done; i++) {
    int which = indices ? indices[i] : i;
    if (which < 0 || which >= batch->count || batch->before[which] == MPI_REQUEST_NULL) continue;
    if (RARELY(class == MPI_ERR_IN_STATUS) && !took_message(batch->statuses[i].MPI_ERROR)) continue;
    request_end(call, batch->before[which], &batch->statuses[i]);
    batch->before[which] = MPI_REQUEST_NULL;
  }
}

/* The call has completed `*done` requests, or else `most`, if `flag` is NULL or set. They are those
 * at `indices`, or else the first. None of these is read unless MPI has set it. */
int wait_leave(struct call *call, struct batch *batch, int result, const int *flag, int most,
               const int *done, const int *indices) {
  call_stop(call);
  int class = class_of(result), count = 0;
  bool answered = class == MPI_SUCCESS || class == MPI_ERR_TRUNCATE || class == MPI_ERR_IN_STATUS;
  if (answered && (!flag || *flag)) count = done ? *done : most;
  if (call->mode == POLLING && class == MPI_SUCCESS &&
      (!count || !ends_any(call, batch, count, indices))) {
    poll_missed(call, result, count != 0);
  } else {
    call_write(call);
    end_requests(call, batch, class, count, indices);
    for (int i = 0; RARELY(class != MPI_SUCCESS) && i < batch->count; i++) {
      bool freed = batch->before[i] != MPI_REQUEST_NULL && batch->now[i] == MPI_REQUEST_NULL;
      if (freed) request_end(call, batch->before[i], NULL);
    }
    call_leave(call, result);
  }
  if (RARELY(batch->heap)) free(batch->heap);
  return result;
}

bool start_enter(struct call *call, struct batch *batch, int count, const MPI_Request *handles) {
  if (!call_begin(call)) return false;
  keep_handles(batch, count, handles);
  return call_enter(call);
}

/* Open MPI may put a new request in the place of a persistent one that it is still working on. */
int start_leave(struct call *call, struct batch *batch, int result) {
  call_return(call);
  for (int i = 0; result == MPI_SUCCESS && i < batch->count; i++) {
    request_start(call, batch->before[i], batch->now[i]);
  }
  if (RARELY(batch->heap)) free(batch->heap);
  return call_leave(call, result);
}

/* These polls look at requests, and leave them as they are. */
bool peek_enter(struct call *call, int count, const MPI_Request *handles) {
  if (!call_begin(call)) return false;
  await(call, count, handles, false);
  return call_enter(call);
}

/* `found` is the first of the requests, or NULL if the poll found nothing. */
int peek_leave(struct call *call, int result, const MPI_Request *found, uint64_t detail) {
  call_stop(call);
  uint64_t answer = found ? mix(KEY(*found), detail) : 0;
  if (result == MPI_SUCCESS && (!found || !poll_is_news(call->thread, answer))) {
    return poll_missed(call, result, found != NULL);
  }
  call_write(call);
  if (found) request_name_channel(call, *found);
  return poll_told(call, result, answer);
}
