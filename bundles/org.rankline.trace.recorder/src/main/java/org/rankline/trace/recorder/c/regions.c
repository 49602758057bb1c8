/* MPI_Pcontrol: levels 0 and 1 pause and resume the recording, and mpe.h's carry users' regions. */
#include "recorder.h"

#include <stdarg.h>
#include <stdio.h>

#include "mpe.h"

static void describe(int first, int last, va_list list) {
  char texts[3 * 256];
  size_t length = 0;
  for (int i = 0; i < 3; i++) {
    const char *text = va_arg(list, const char *);
    length += snprintf(texts + length, 256, "%.255s", text ? text : "") + 1;
  }
  log_text(first == last ? LOG_USER_SOLO : LOG_USER_STATE, first, last, texts, length);
}

int MPI_Pcontrol(const int level, ...) {
  if (!recording) return MPI_SUCCESS;
  bool inside = self.inside;
  self.inside = true;
  va_list list;
  va_start(list, level);
  if (level == 0 || level == 1) {
    paused = level == 0;
  } else if (level == RANKLINE_DESCRIBE) {
    int first = va_arg(list, int);
    int last = va_arg(list, int);
    describe(first, last, list);
  } else if (level == RANKLINE_EVENT && !paused) {
    int comm = comm_of(va_arg(list, MPI_Comm))->number;
    int event = va_arg(list, int);
    const char *info = va_arg(list, const char *);
    log_text(LOG_USER_EVENT, event, comm, info, info ? sizeof(MPE_LOG_BYTES) : 0);
  }
  va_end(list);
  self.inside = inside;
  return MPI_SUCCESS;
}

/* The Fortran layers call this name, with a level alone. */
int PMPI_Pcontrol(const int level, ...) {
  if (recording && (level == 0 || level == 1)) paused = level == 0;
  return MPI_SUCCESS;
}
