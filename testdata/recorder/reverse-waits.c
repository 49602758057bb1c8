/* Rank 1 sends 4 bytes at once, and 400 with the same tag after 300 ms. Rank 0 posts both receives
 * and waits for the second one first, so its first MPI_Wait has a late sender. */
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int me, small = 0, large[100] = {0};
  MPI_Request request[2];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  if (me == 1) {
    MPI_Send(&small, 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
    usleep(300000);
    MPI_Send(large, 100, MPI_INT, 0, 7, MPI_COMM_WORLD);
  } else {
    MPI_Irecv(&small, 1, MPI_INT, 1, 7, MPI_COMM_WORLD, &request[0]);
    MPI_Irecv(large, 100, MPI_INT, 1, 7, MPI_COMM_WORLD, &request[1]);
    MPI_Wait(&request[1], MPI_STATUS_IGNORE);
    MPI_Wait(&request[0], MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
