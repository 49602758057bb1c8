/* Measures each host's clock against rank 0's. Ranks of one host share a clock, so one of them
 * measures for all, and a run on one host measures nothing. */
#include "recorder.h"

#define ROUNDS 16

static MPI_Comm host = MPI_COMM_NULL, leaders = MPI_COMM_NULL;

/* The shortest round trip has the least room for error: rank 0 answered in its middle. */
static int64_t ask(void) {
  int64_t shortest = INT64_MAX, offset = 0, theirs;
  for (int i = 0; i < ROUNDS; i++) {
    int64_t sent = now();
    PMPI_Sendrecv(NULL, 0, MPI_BYTE, 0, 0, &theirs, 1, MPI_INT64_T, 0, 0, leaders,
                  MPI_STATUS_IGNORE);
    int64_t trip = now() - sent;
    if (trip < shortest) {
      shortest = trip;
      offset = theirs - (sent + trip / 2);
    }
  }
  return offset;
}

static void answer(void) {
  int hosts;
  PMPI_Comm_size(leaders, &hosts);
  for (int peer = 1; peer < hosts; peer++) {
    for (int i = 0; i < ROUNDS; i++) {
      PMPI_Recv(NULL, 0, MPI_BYTE, peer, 0, leaders, MPI_STATUS_IGNORE);
      int64_t time = now();
      PMPI_Send(&time, 1, MPI_INT64_T, peer, 0, leaders);
    }
  }
}

static struct log_clock measure(void) {
  int64_t offset = 0;
  if (world_rank == 0) {
    answer();
  } else if (leaders != MPI_COMM_NULL) {
    offset = ask();
  }
  int64_t clock[2] = {now(), offset};
  PMPI_Bcast(clock, 2, MPI_INT64_T, 0, host);
  return (struct log_clock){clock[0], clock[1]};
}

/* Every rank takes part, also one whose file could not be written. */
void clocks_start(void) {
  struct timespec date;
  clock_gettime(CLOCK_REALTIME, &date);
  uint64_t job = date.tv_sec * UINT64_C(1000000000) + date.tv_nsec;
  PMPI_Bcast(&job, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  if (header) header->job = job;

  int rank, size;
  PMPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, world_rank, MPI_INFO_NULL, &host);
  PMPI_Comm_rank(host, &rank);
  PMPI_Comm_size(host, &size);
  if (size == world_size) {
    PMPI_Comm_free(&host);
    return;
  }
  PMPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : MPI_UNDEFINED, world_rank, &leaders);
  struct log_clock clock = measure();
  if (header) header->start = clock;
}

void clocks_end(void) {
  if (host == MPI_COMM_NULL) return;
  struct log_clock clock = measure();
  if (header) header->end = clock;
  if (leaders != MPI_COMM_NULL) PMPI_Comm_free(&leaders);
  PMPI_Comm_free(&host);
}
