/* Computes in an inlined function, and then meets the other ranks. Tests know its line numbers. */
#include <mpi.h>

static inline __attribute__((always_inline)) double term(double sum) {
  return 1 / (2 + sum);
}

__attribute__((noinline)) double work(int steps) {
  double sum = 0;
  for (int i = 0; i < steps; i++)
    sum += term(sum);
  return sum;
}

int main(int count, char **words) {
  MPI_Init(&count, &words);
  double sum = work(10000000);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return sum < 1;
}
