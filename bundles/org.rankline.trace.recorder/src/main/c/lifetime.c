/* The start and end of a recording. Nothing runs before MPI_Init or MPI_Session_init, so a process
 * that calls neither is left alone, but for the list of its threads. */
#include "python.h"
#include "sampling.h"
#include "wrappers.h"

#include <fnmatch.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>

int world_rank, world_size;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static bool tried, in_world;  /* to start; between MPI_Init and MPI_Finalize */
static struct table sessions; /* the open ones */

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

void *find_real(const char *name) {
  void *real = find_next(name);
  if (!real) {
    fprintf(stderr, "rankline: the program's MPI has no %s\n", name);
    abort();
  }
  return real;
}

/* The group of this process's world, for the caller to free. */
MPI_Group world_group(void) {
  MPI_Group group = MPI_GROUP_NULL;
  if (in_world) PMPI_Comm_group(MPI_COMM_WORLD, &group);
#if HAVE_MPI_4_0
  uint64_t session = 0;
  lock();
  for (size_t i = 0; !in_world && i < sessions.capacity; i++) {
    if (sessions.slots[i].first) session = sessions.slots[i].key;
  }
  unlock();
  if (session) PMPI_Group_from_session_pset((MPI_Session)(uintptr_t)session, "mpi://WORLD", &group);
#endif
  return group;
}

static void note_exit(int status, void *unused) {
  (void)unused;
  if (!recording || header->state != LOG_RUNNING) return;
  sample_exit();
  pulse_flush();
  file_end(LOG_EXITED, status & 0xff);
}

static void start(int64_t entered) {
  static char mpi[MPI_MAX_LIBRARY_VERSION_STRING];
  const char *folder = getenv("RANKLINE_TRACE_DIR");
  if (!folder || !*folder) return;
  MPI_Group everyone = world_group();
  if (everyone == MPI_GROUP_NULL) return;
  PMPI_Group_rank(everyone, &world_rank);
  PMPI_Group_size(everyone, &world_size);
  PMPI_Group_free(&everyone);
  int length;
  PMPI_Get_library_version(mpi, &length);
  if (!file_open(folder, entered) || !definitions_start(mpi) || !thread_attach()) return;
  types_start();
  comms_start();
  python_start();
  on_exit(note_exit, NULL);
  signals_start();
  recording = true;
}

static void take_in_world(void) {
  int level;
  MPI_Comm parent;
  PMPI_Query_thread(&level);
  if (level == MPI_THREAD_MULTIPLE) concurrent = true;
  PMPI_Comm_get_parent(&parent);
  comm_release(comm_made(parent, LOG_PARENT, NULL, 0));
}

bool init_enter(struct call *call) {
  if (self.inside) return false;
  pthread_mutex_lock(&mutex);
  if (!tried) {
    check_mpi();
    time_start();
  }
  pthread_mutex_unlock(&mutex);
  call->thread = NULL;
  if (state_enter(call)) return true;
  call->entered = system_time();
  return self.inside = true;
}

/* `session` is the new session's handle, or 0 for the world. */
int init_leave(struct call *call, int result, uint64_t session) {
  int program_errno = errno;
  if (result == MPI_SUCCESS) {
    pthread_mutex_lock(&mutex);
    if (session) concurrent = true; /* each session has a level of its own */
    lock();
    if (session) table_put(&sessions, session, &sessions);
    unlock();
    in_world |= !session;
    if (!tried) start(call->entered);
    tried = true;
    if (recording && !session) take_in_world();
    if (recording) {
      file_end(LOG_RUNNING, 0);
      pulse_start();
    }
    pthread_mutex_unlock(&mutex);
  }
  errno = program_errno;
  if (!call->thread) {
    self.inside = false;
    if (!call_begin(call)) return result;
    call->site = site_of(call);
  }
  return state_leave(call, result);
}

/* The last of these calls ends a pause, so that every trace has its end. */
bool finalize_enter(struct call *call) {
  if (recording && !self.inside && in_world + sessions.count == 1) pause_set(false);
  return state_enter(call);
}

int finalize_leave(struct call *call, int result, uint64_t session) {
  state_leave(call, result);
  if (result != MPI_SUCCESS) return result;
  lock();
  struct slot *slot = table_find(&sessions, session);
  if (slot) table_remove(&sessions, slot);
  in_world &= session != 0;
  bool last = !in_world && !sessions.count;
  unlock();
  if (last) {
    signals_survived();
    self.inside = true;
    pulse_flush();
    sampling_stop();
    self.inside = false;
    file_end(LOG_FINISHED, 0);
  }
  return result;
}
