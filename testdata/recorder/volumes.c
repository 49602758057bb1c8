/* Collectives of known sizes on 4 ranks: on the world, on two halves of one name, and on a copy of
 * the world without a name. Each half also exchanges one message, and the world another. */
#include <mpi.h>

int main(int argc, char **argv) {
  static char out[4000], in[4000];
  int rank;
  MPI_Comm half, copy, formula;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_split(MPI_COMM_WORLD, rank / 2, rank, &half);
  MPI_Comm_set_name(half, "half");
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Comm_dup(MPI_COMM_WORLD, &formula);
  MPI_Comm_set_name(formula, "=A1, \"x\"");

  for (int i = 0; i < 3; i++) MPI_Alltoall(out, 1000, MPI_CHAR, in, 1000, MPI_CHAR, MPI_COMM_WORLD);
  MPI_Bcast(out, rank < 2 ? 100 : 700, MPI_CHAR, 0, half);
  MPI_Iallgather(out, 50, MPI_CHAR, in, 50, MPI_CHAR, copy, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Barrier(formula);

  if (rank % 2 == 0) MPI_Send(out, 10 + rank, MPI_CHAR, 1, 0, half);
  if (rank % 2 == 1) MPI_Recv(in, 20, MPI_CHAR, 0, 0, half, MPI_STATUS_IGNORE);
  if (rank == 2) MPI_Send(out, 5, MPI_CHAR, 3, 0, MPI_COMM_WORLD);
  if (rank == 3) MPI_Recv(in, 5, MPI_CHAR, 2, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Finalize();
  return 0;
}
