/* Usage: delays MILLISECONDS, on 3 ranks of one host.
 * In each region rank 2 makes its call so much later than ranks 0 and 1. A region is run again
 * if a busy machine woke a rank late, so its last run has the delay that was asked for. */
#include <mpi.h>
#include <stdlib.h>
#include <time.h>

#include "mpe.h"

enum { RECV, WAITALL, PERSISTENT, SSEND, ISSEND, BARRIER, ALLREDUCE, BCAST, REDUCE, PAIR, REGIONS };
enum { VICTIM = 1, LATE = 2, TRIES = 10 };
static const char *const names[] = {"recv",    "waitall",   "persistent", "ssend",  "issend",
                                    "barrier", "allreduce", "bcast",      "reduce", "pair"};
static MPI_Comm pair;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void sleep_until(double when) {
  for (double left; (left = when - now()) > 0;) {
    struct timespec time = {(time_t)left, (long)((left - (double)(time_t)left) * 1e9)};
    nanosleep(&time, NULL);
  }
}

static void transfer(int region, int rank) {
  int in[2], out = 0;
  MPI_Request requests[2];
  MPI_Status statuses[2];
  if (region == WAITALL && rank == VICTIM) {
    MPI_Irecv(&in[0], 1, MPI_INT, LATE, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(&in[1], 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, statuses);
  } else if (region == WAITALL) {
    MPI_Isend(&out, 1, MPI_INT, VICTIM, 0, MPI_COMM_WORLD, requests);
    MPI_Wait(requests, statuses);
  } else if (rank == 0) {
    return;
  } else if (region == RECV && rank == LATE) {
    MPI_Send(&out, 1, MPI_INT, VICTIM, 0, MPI_COMM_WORLD);
  } else if (region == SSEND && rank == VICTIM) {
    MPI_Ssend(&out, 1, MPI_INT, LATE, 0, MPI_COMM_WORLD);
  } else if (region == RECV || region == SSEND) {
    MPI_Recv(in, 1, MPI_INT, VICTIM + LATE - rank, 0, MPI_COMM_WORLD, statuses);
  } else if (region == ISSEND) {
    if (rank == VICTIM) {
      MPI_Issend(&out, 1, MPI_INT, LATE, 0, MPI_COMM_WORLD, requests);
    } else {
      MPI_Irecv(in, 1, MPI_INT, VICTIM, 0, MPI_COMM_WORLD, requests);
    }
    MPI_Wait(requests, statuses);
  } else {
    if (rank == VICTIM) {
      MPI_Recv_init(in, 1, MPI_INT, LATE, 0, MPI_COMM_WORLD, requests);
    } else {
      MPI_Send_init(&out, 1, MPI_INT, VICTIM, 0, MPI_COMM_WORLD, requests);
    }
    MPI_Start(requests);
    MPI_Wait(requests, statuses);
    MPI_Request_free(requests);
  }
}

static void communicate(int region, int rank) {
  int in, out = 0;
  if (region < BARRIER) {
    transfer(region, rank);
  } else if (region == ALLREDUCE) {
    MPI_Allreduce(&out, &in, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  } else if (region == BCAST) {
    MPI_Bcast(&out, 1, MPI_INT, LATE, MPI_COMM_WORLD);
  } else if (region == REDUCE) {
    MPI_Reduce(&out, &in, 1, MPI_INT, MPI_SUM, VICTIM, MPI_COMM_WORLD);
  } else {
    MPI_Barrier(region == PAIR ? pair : MPI_COMM_WORLD);
  }
}

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_split(MPI_COMM_WORLD, rank > 0, -rank, &pair);
  double delay = atof(argv[1]) / 1e3;
  for (int region = 0; region < REGIONS; region++) {
    int begin, end;
    MPE_Log_get_state_eventIDs(&begin, &end);
    MPE_Describe_state(begin, end, names[region], "orange");
    double overslept = delay;
    for (int attempt = 0; attempt < TRIES && overslept > delay / 50; attempt++) {
      double when = now() + delay / 8;
      MPI_Allreduce(MPI_IN_PLACE, &when, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
      when += rank == LATE ? delay : 0;
      MPE_Log_event(begin, 0, NULL);
      sleep_until(when);
      overslept = now() - when;
      communicate(region, rank);
      MPE_Log_event(end, 0, NULL);
      MPI_Allreduce(MPI_IN_PLACE, &overslept, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
  }
  MPI_Comm_free(&pair);
  return MPI_Finalize();
}
