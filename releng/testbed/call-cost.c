/* Prints the nanoseconds that an MPI call takes on one rank: in an exchange with itself, and in a
 * poll that finds nothing. The calls are made from a stack as deep as an application's. */
#include <mpi.h>
#include <stdio.h>

#define ROUNDS 200000
#define DEPTH 8

static void measure(void) {
  int sent = 0, received, found;
  MPI_Request receive, send;
  double start = MPI_Wtime();
  for (int i = 0; i < ROUNDS; i++) {
    MPI_Irecv(&received, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &receive);
    MPI_Isend(&sent, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &send);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
    MPI_Wait(&send, MPI_STATUS_IGNORE);
  }
  double middle = MPI_Wtime();
  for (int i = 0; i < ROUNDS; i++) MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  double end = MPI_Wtime();
  printf("call %f\npoll %f\n", (middle - start) * 1e9 / (4 * ROUNDS), (end - middle) * 1e9 / ROUNDS);
}

__attribute__((noinline)) static void descend(int depth) {
  if (depth) {
    descend(depth - 1);
  } else {
    measure();
  }
  __asm__ volatile(""); /* keeps the frame */
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  descend(DEPTH);
  return MPI_Finalize();
}
