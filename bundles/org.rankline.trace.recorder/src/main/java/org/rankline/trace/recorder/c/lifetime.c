/* The start and end of a recording. Nothing runs before MPI_Init, so a process that never calls it
 * is left alone. */
#include "recorder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int world_rank, world_size;

/* Handles differ in kind between Open MPI and the MPICH family, so neither can serve the other. */
static void check_mpi(void) {
  static char version[16384]; /* either family's longest */
  int length;
  PMPI_Get_library_version(version, &length);
#ifdef OPEN_MPI
  bool foreign = strncmp(version, "MPICH", 5) == 0;
#else
  bool foreign = strncmp(version, "Open MPI", 8) == 0;
#endif
  if (foreign) {
    fprintf(stderr,
            "rankline: the recorder was built for another MPI than the program's (%.*s); name the "
            "program's mpicc\n",
            (int)strcspn(version, ",\n"), version);
    exit(1);
  }
}

static void start(struct call *call, int64_t entered) {
  const char *folder = getenv("RANKLINE_TRACE_DIR");
  if (!folder || !*folder) return;
  PMPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &world_size);
  file_open(folder);
  comms_start(entered);
  log_enter(call, LOG_WORLD, entered);
  clocks_start();
  log_leave(call, now());
}

#define INIT(name, parameters, arguments)                                       \
  INTERPOSE(name, LOG_MANAGEMENT, parameters, if (self.inside) return real arguments; \
            check_mpi(); time_start(); self.inside = true; int64_t entered = now(); \
            int result = real arguments;                                        \
            if (result == MPI_SUCCESS) start(&call, entered);                   \
            self.inside = false; return result;)

INIT(Init, (int *argc, char ***argv), (argc, argv))
INIT(Init_thread, (int *argc, char ***argv, int wanted, int *given), (argc, argv, wanted, given))

INTERPOSE(Finalize, LOG_MANAGEMENT, (void),
          if (self.inside || !world_size) return real();
          self.inside = true; paused = false;
          log_enter(&call, LOG_WORLD, now());
          clocks_end();
          int result = real();
          log_leave(&call, now());
          file_close();
          self.inside = false; return result;)

STATE(Abort, LOG_MANAGEMENT, (MPI_Comm comm, int code), (comm, code))
