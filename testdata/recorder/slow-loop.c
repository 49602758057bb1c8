/* Rank 0 alone runs a slow loop, for which the others wait. Tests find the two lines by their comments. */
#include <mpi.h>
#include <stdio.h>

static double relax(double x, long steps) {
  for (long i = 0; i < steps; i++) x = 1 / (1 + x); /* the slow loop */
  return x;
}

int main(int argc, char **argv) {
  int rank;
  double x = argc;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int step = 0; step < 5; step++) {
    x = relax(x, rank == 0 ? 20000000 : 1000);
    MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD); /* the wait */
  }
  if (rank == 0) printf("%.3f\n", x);
  MPI_Finalize();
  return 0;
}
