/* Prints the nanoseconds that an MPI call takes on one rank: in an exchange with itself, and in a
 * poll that finds nothing. */
#include <mpi.h>
#include <stdio.h>

#define ROUNDS 200000

int main(int argc, char **argv) {
  int sent = 0, received, found;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  double start = MPI_Wtime();
  for (int i = 0; i < ROUNDS; i++) {
    MPI_Irecv(&received, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
    MPI_Send(&sent, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  double middle = MPI_Wtime();
  for (int i = 0; i < ROUNDS; i++) MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  double end = MPI_Wtime();
  printf("call %f\npoll %f\n", (middle - start) * 1e9 / (3 * ROUNDS), (end - middle) * 1e9 / ROUNDS);
  return MPI_Finalize();
}
