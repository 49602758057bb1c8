/* Passes a token five times round the ranks. Given an argument, it prints it and then deadlocks. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  int size;
  int token = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int lap = 0; lap < 5; lap++) {
    if (rank == 0) {
      MPI_Send(&token, 1, MPI_INT, 1, lap, MPI_COMM_WORLD);
    }
    MPI_Recv(&token, 1, MPI_INT, (rank + size - 1) % size, lap, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    token++;
    if (rank != 0) {
      MPI_Send(&token, 1, MPI_INT, (rank + 1) % size, lap, MPI_COMM_WORLD);
    }
  }
  if (rank == 0) {
    printf("token %d: %s\n", token, argc > 1 ? argv[1] : "done");
    fflush(stdout);
  }
  if (argc > 1) {
    MPI_Recv(&token, 1, MPI_INT, MPI_ANY_SOURCE, 99, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  MPI_Finalize();
  return 0;
}
