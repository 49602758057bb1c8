/* Ranks 0 and 1 of mixed-v3.rankline; stacks.py is rank 2. Rank 1 computes for 0.3 s of CPU time
 * before the barrier, and holds 32 MiB. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static volatile double sum;
char *volatile held;

static inline __attribute__((always_inline)) void relax(void) {
  for (int i = 0; i < 1000000; i++) sum += i;
}

__attribute__((noipa)) static void solve(int rank) {
  for (clock_t end = clock() + rank * CLOCKS_PER_SEC * 3 / 10; clock() < end;) relax();
  MPI_Barrier(MPI_COMM_WORLD);
  sum = 0;
}

int main(void) {
  int rank;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank) held = memset(malloc(32 << 20), 1, 32 << 20);
  solve(rank);
  MPI_Finalize();
  return 0;
}
