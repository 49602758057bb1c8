/* On four ranks. The stack of rank 3 overflows, while rank 0 waits for 40 of its messages, rank 1 is
 * in a collective with it as the only neighbour, and rank 2 polls for it between sleeps. */
#include <mpi.h>
#include <unistd.h>

#define MESSAGES 40

static int descend(int depth) {
  volatile char frame[1024];
  frame[0] = (char)depth;
  return depth < 0 ? 0 : descend(depth + 1) + frame[0];
}

/* Even and odd ranks start two persistent collectives in opposite orders. */
static void start_crosswise(int rank) {
#if MPI_VERSION >= 4
  int value = 0;
  MPI_Request both[2];
  MPI_Barrier_init(MPI_COMM_WORLD, MPI_INFO_NULL, &both[0]);
  MPI_Bcast_init(&value, 1, MPI_INT, 0, MPI_COMM_WORLD, MPI_INFO_NULL, &both[1]);
  MPI_Start(&both[rank % 2]);
  MPI_Start(&both[1 - rank % 2]);
  for (int i = 0; i < 2; i++) MPI_Wait(&both[i], MPI_STATUS_IGNORE);
#else
  (void)rank;
#endif
}

int main(void) {
  int rank, done = 0, one = 1, last = 3, values[MESSAGES];
  MPI_Request requests[MESSAGES];
  MPI_Status statuses[MESSAGES];
  MPI_Comm graph;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank == 1, &last, &one, rank == 3, &one, &one,
                                 MPI_INFO_NULL, 0, &graph);
  start_crosswise(rank);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    for (int i = 0; i < MESSAGES; i++) MPI_Irecv(&values[i], 1, MPI_INT, 3, i, graph, &requests[i]);
    MPI_Waitall(MESSAGES, requests, statuses);
  } else if (rank == 1) {
    MPI_Neighbor_allgather(&rank, 1, MPI_INT, values, 1, MPI_INT, graph);
  } else if (rank == 2) {
    MPI_Irecv(values, 1, MPI_INT, 3, 7, MPI_COMM_WORLD, requests);
    for (; !done; usleep(1000)) MPI_Test(requests, &done, statuses);
  } else {
    usleep(400000);
    return descend(0);
  }
  return MPI_Finalize();
}
