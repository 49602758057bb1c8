/* Every form of wait and test. */
#include "recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FEW 32

/* The handles as they were before MPI cleared them, and statuses even if the caller wants none. */
struct batch {
  int count;
  MPI_Request *handles;
  MPI_Status *statuses;
  void *heap;
  MPI_Request few_handles[FEW];
  MPI_Status few_statuses[FEW];
};

static inline void batch_open(struct batch *batch, int count, const MPI_Request *requests,
                              MPI_Status *statuses, bool ignored) {
  /* cppcheck-suppress ctuuninitvar ; only its address is taken */
  MPI_Status *own = batch->few_statuses;
  batch->count = requests ? count : 0;
  batch->handles = batch->few_handles;
  batch->heap = NULL;
  if (batch->count > FEW) {
    batch->heap = malloc(count * (sizeof(MPI_Request) + sizeof(MPI_Status)));
    if (!batch->heap) {
      lock();
      file_stop(ENOMEM);
      unlock();
      batch->count = 0;
      batch->statuses = statuses;
      return;
    }
    own = batch->heap;
    batch->handles = (MPI_Request *)(own + count);
  }
  for (int i = 0; i < batch->count; i++) batch->handles[i] = requests[i];
  batch->statuses = ignored ? own : statuses;
}

/* Records `done` completions: of the requests at `indices`, or of the first ones if it is NULL. */
static void batch_done(const struct batch *batch, int result, int done, const int *indices,
                       int64_t time) {
  for (int i = 0; i < done && i < batch->count; i++) {
    int index = indices ? indices[i] : i;
    if (index < 0 || index >= batch->count) continue;
    if (result == MPI_ERR_IN_STATUS && batch->statuses[i].MPI_ERROR == MPI_ERR_PENDING) continue;
    request_done(batch->handles[index], &batch->statuses[i], time);
  }
}

/* Whether the call got far enough to set its outputs. */
static inline bool answered(int result) {
  int class = result;
  if (result != MPI_SUCCESS) PMPI_Error_class(result, &class);
  return class == MPI_SUCCESS || class == MPI_ERR_IN_STATUS || class == MPI_ERR_TRUNCATE;
}

#define WAIT(name, parameters, arguments, count, ignore, done, indices)       \
  WRAP(name, LOG_COMPLETION, parameters, arguments, struct batch batch;       \
       batch_open(&batch, count, requests, statuses, statuses == ignore);     \
       statuses = batch.statuses; log_enter(&call, LOG_WORLD, now());         \
       result = real arguments; int64_t time = now();                         \
       if (answered(result)) batch_done(&batch, result, done, indices, time); \
       log_leave(&call, time); if (batch.heap) free(batch.heap);)

/* Programs test millions of times a second, and a test that finds nothing takes MPI some 10 ns. So
 * within a fast spin it goes the short way here, and any other goes through test_NAME. */
#define TEST(name, parameters, arguments, size, ignore, done, indices)                     \
  static struct call call_##name = {"PMPI_" #name, LOG_COMPLETION, 0, NULL};                \
  __attribute__((noinline)) static int test_##name parameters {                             \
    struct call *call = &call_##name;                                                       \
    int(*real) parameters = call->real ? call->real : find_real(call);                      \
    if (self.inside || !recording) return real arguments;                                   \
    self.inside = true;                                                                     \
    struct batch batch;                                                                     \
    batch_open(&batch, size, requests, statuses, statuses == ignore);                      \
    statuses = batch.statuses;                                                              \
    struct poll poll = poll_begin(call, LOG_WORLD);                                         \
    int result = real arguments;                                                            \
    tested(call, poll, &batch, result, answered(result) ? done : 0, indices);               \
    free(batch.heap);                                                                       \
    self.inside = false;                                                                    \
    return result;                                                                          \
  }                                                                                         \
  int PMPI_##name parameters {                                                              \
    int(*real) parameters = call_##name.real;                                               \
    if (!self.spin.untimed || self.inside || !real || !requests || (unsigned)size > FEW) { \
      return test_##name arguments;                                                         \
    }                                                                                       \
    struct batch batch;                                                                     \
    for (int i = 0; i < size; i++) batch.few_handles[i] = ((volatile MPI_Request *)requests)[i]; \
    if (statuses == ignore) statuses = batch.few_statuses;                                  \
    self.inside = true;                                                                     \
    int result = real arguments;                                                            \
    if (__builtin_expect(result == MPI_SUCCESS && !done, 1)) {                              \
      poll_skipped();                                                                       \
    } else {                                                                                \
      batch.count = size, batch.handles = batch.few_handles, batch.statuses = statuses; \
      tested(&call_##name, (struct poll){true, 0}, &batch, result,                          \
             answered(result) ? done : 0, indices);                                         \
    }                                                                                       \
    self.inside = false;                                                                    \
    return result;                                                                          \
  }                                                                                         \
  int MPI_##name parameters __attribute__((alias("PMPI_" #name)));

/* A test of null requests succeeds and has found nothing, so a spin on them is folded too. */
static inline bool any_live(const struct batch *batch, int done, const int *indices) {
  for (int i = 0; i < done && i < batch->count; i++) {
    if (indices ? indices[i] != MPI_UNDEFINED : batch->handles[i] != MPI_REQUEST_NULL) return true;
  }
  return false;
}

static void tested(struct call *call, struct poll poll, const struct batch *batch, int result,
                   int done, const int *indices) {
  if (any_live(batch, done, indices)) {
    int64_t time = poll_found(call, LOG_WORLD, poll);
    batch_done(batch, result, done, indices, time);
    log_leave(call, time);
  } else {
    poll_missed(call, poll);
  }
}

WAIT(Wait, (MPI_Request *requests, MPI_Status *statuses), (requests, statuses),
     1, MPI_STATUS_IGNORE, 1, NULL)
WAIT(Waitall, (int n, MPI_Request requests[], MPI_Status *statuses), (n, requests, statuses),
     n, MPI_STATUSES_IGNORE, n, NULL)
WAIT(Waitany, (int n, MPI_Request requests[], int *index, MPI_Status *statuses),
     (n, requests, index, statuses), n, MPI_STATUS_IGNORE, 1, index)
WAIT(Waitsome, (int n, MPI_Request requests[], int *done, int indices[], MPI_Status *statuses),
     (n, requests, done, indices, statuses), n, MPI_STATUSES_IGNORE, *done, indices)
TEST(Test, (MPI_Request *requests, int *flag, MPI_Status *statuses), (requests, flag, statuses),
     1, MPI_STATUS_IGNORE, (*flag ? 1 : 0), NULL)
TEST(Testall, (int n, MPI_Request requests[], int *flag, MPI_Status *statuses),
     (n, requests, flag, statuses), n, MPI_STATUSES_IGNORE, (*flag ? n : 0), NULL)
TEST(Testany, (int n, MPI_Request requests[], int *index, int *flag, MPI_Status *statuses),
     (n, requests, index, flag, statuses), n, MPI_STATUS_IGNORE, (*flag ? 1 : 0), index)
TEST(Testsome, (int n, MPI_Request requests[], int *done, int indices[], MPI_Status *statuses),
     (n, requests, done, indices, statuses), n, MPI_STATUSES_IGNORE, *done, indices)

/* A poll that completes no request of ours. */
#define PEEK(name, family, parameters, arguments)                                         \
  WRAP(name, family, parameters, arguments, struct poll poll = poll_begin(&call, LOG_WORLD); \
       result = real arguments;                                                           \
       if (result == MPI_SUCCESS && *flag) log_leave(&call, poll_found(&call, LOG_WORLD, poll)); \
       else poll_missed(&call, poll);)

PEEK(Request_get_status, LOG_COMPLETION, (MPI_Request request, int *flag, MPI_Status *status),
     (request, flag, status))
PEEK(Win_test, LOG_ONE_SIDED, (MPI_Win win, int *flag), (win, flag))
