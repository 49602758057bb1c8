/* The start and end of a recording. Nothing runs before MPI_Init, so a process that never calls it
 * is left alone. */
#include "recorder.h"

#include <fnmatch.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int world_rank, world_size;

/* AddressSanitizer refuses to start behind a preloaded library, which might replace malloc. */
const char *__asan_default_options(void) { return "verify_asan_link_order=0"; }

/* Handles and constants differ between these, so a recorder for one crashes under another. */
enum abi { ABI_UNKNOWN, ABI_OPEN_MPI, ABI_MPICH, ABI_STANDARD };
#if defined MPI_ABI_VERSION && !defined MPICH_VERSION && !defined OPEN_MPI
static enum abi own_abi = ABI_STANDARD;
#elif defined OPEN_MPI && OMPI_MAJOR_VERSION > 1 /* 1.10 numbers its library as MPICH does */
static enum abi own_abi = ABI_OPEN_MPI;
#elif defined MPICH_VERSION
static enum abi own_abi = ABI_MPICH;
#else
static enum abi own_abi = ABI_UNKNOWN;
#endif

/* Looks at every loaded library, since the recorder has brought its own MPI along. One with the
 * standard ABI may be a layer over any other, which then comes after it. */
static int check_library(struct dl_phdr_info *library, size_t size, void *own) {
  (void)size;
  const char *name = basename(library->dlpi_name);
  enum abi abi = ABI_UNKNOWN;
  if (!fnmatch("libmpi_abi.so*", name, 0)) abi = ABI_STANDARD;
  if (!fnmatch("libmpi.so.12*", name, 0) || !fnmatch("libmpich.so*", name, 0)) abi = ABI_MPICH;
  if (!fnmatch("libmpi.so.[24]0*", name, 0)) abi = ABI_OPEN_MPI;
  if (abi == *(enum abi *)own) return abi == ABI_STANDARD;
  if (abi == ABI_UNKNOWN) return 0;
  fprintf(stderr,
          "rankline: the recorder was built for another MPI than the program's (%s); name the "
          "program's mpicc\n",
          library->dlpi_name);
  return -1;
}

static void check_mpi(void) {
  if (own_abi != ABI_UNKNOWN && dl_iterate_phdr(check_library, &own_abi) < 0) exit(1);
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
