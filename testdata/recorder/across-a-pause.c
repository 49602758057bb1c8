/* Rank 1 sends 4 * (i + 1) bytes at the end of step i, and rank 0 receives them at the start of the
 * next. Steps 2 to 5 are recorded, so the first receive and the last send have no partner. */
#include <mpi.h>

int main(int argc, char **argv) {
  int me, data[16] = {0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  for (int i = 0; i < 8; i++) {
    MPI_Pcontrol(i >= 2 && i <= 5);
    if (me == 0 && i > 0) MPI_Recv(data, 16, MPI_INT, 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (me == 1 && i < 7) MPI_Send(data, i + 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
