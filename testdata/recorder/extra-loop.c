/* All ranks spend most of their time in one loop. Rank 1 has a second, for which the others wait. */
#include <mpi.h>

static __attribute__((noinline)) double shared_work(double x, long n) {
  for (long i = 0; i < n; i++) x = x * 0.999999 + 1e-7;
  return x;
}

static double refine(double x, long n) {
  for (long i = 0; i < n; i++) x = x * 0.999998 + 2e-7; /* SLOW */
  return x;
}

int main(int argc, char **argv) {
  int rank;
  double x = argc, sum = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int step = 0; step < 100; step++) {
    x = shared_work(x, 1500000);
    if (rank == 1) x = refine(x, 1200000);
    MPI_Allreduce(&x, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); /* WAIT */
  }
  return MPI_Finalize();
}
