/* MPI_Pcontrol: levels 0 and 1 pause and resume the recording, and mpe.h's carry users' regions. */
#include "transfer.h"

#include <stdarg.h>

#include "mpe.h"

static void describe(va_list list) {
  int first = va_arg(list, int);
  int last = va_arg(list, int);
  const char *texts[3];
  size_t bytes = RECORD_BYTES;
  for (int i = 0; i < 3; i++) {
    const char *text = va_arg(list, const char *);
    texts[i] = text ? text : "";
    bytes += strlen(texts[i]);
  }
  uint8_t *at = definition_begin(bytes);
  if (!at) return;
  at = put_signed(put_signed(at, first), last);
  for (int i = 0; i < 3; i++) at = put_text(at, texts[i], strlen(texts[i]));
  definition_end(first == last ? LOG_USER_SOLO : LOG_USER_STATE, at);
}

static void mark(va_list list) {
  struct thread *thread = self.thread ? self.thread : thread_attach();
  struct stream *stream = thread ? thread_catch_up(thread) : NULL;
  if (!stream) return;
  struct comm *comm = comm_hold(va_arg(list, MPI_Comm));
  int event = va_arg(list, int);
  const char *info = va_arg(list, const char *);
  PUT_RECORD(stream, LOG_USER_EVENT, RECORD_BYTES + sizeof(MPE_LOG_BYTES),
             at = put_signed(put_time(stream, at, now(&thread->anchor)), event);
             at = put(at, comm ? comm->number : world.number);
             at = put_text(at, info, info ? sizeof(MPE_LOG_BYTES) : 0));
  stream_commit(stream);
  comm_release(comm);
}

/* The Fortran layers call this name, with a level alone. */
int PMPI_Pcontrol(const int level, ...) {
  if (recording && (level == 0 || level == 1)) pause_set(level == 0);
  return MPI_SUCCESS;
}

int MPI_Pcontrol(const int level, ...) {
  if (!recording) return MPI_SUCCESS;
  va_list list;
  va_start(list, level);
  if (level == 0 || level == 1) {
    pause_set(level == 0);
  } else if (level == RANKLINE_DESCRIBE) {
    describe(list);
  } else if (level == RANKLINE_EVENT && !paused) {
    mark(list);
  }
  va_end(list);
  return MPI_SUCCESS;
}
