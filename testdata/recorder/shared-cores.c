/* All ranks keep to as many cores as the argument says, and compute and meet in turns. Each prints
 * its rank, and the seconds from MPI_Init to MPI_Finalize: all of them, and those on a core. */
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}

static void keep_to(int count) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  for (int core = 0; core < CPU_SETSIZE; core++) {
    if (CPU_ISSET(core, &cores) && count-- <= 0) CPU_CLR(core, &cores);
  }
  sched_setaffinity(0, sizeof cores, &cores);
}

int main(int argc, char **argv) {
  int rank;
  keep_to(argc > 1 ? atoi(argv[1]) : 1);
  MPI_Init(NULL, NULL);
  double length = -seconds(CLOCK_MONOTONIC), on_core = -seconds(CLOCK_THREAD_CPUTIME_ID);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int step = 0; step < 10; step++) {
    double end = seconds(CLOCK_THREAD_CPUTIME_ID) + 0.01;
    while (seconds(CLOCK_THREAD_CPUTIME_ID) < end) continue;
    MPI_Barrier(MPI_COMM_WORLD);
  }
  on_core += seconds(CLOCK_THREAD_CPUTIME_ID);
  length += seconds(CLOCK_MONOTONIC);
  MPI_Finalize();
  printf("%d %f %f\n", rank, length, on_core);
  return 0;
}
