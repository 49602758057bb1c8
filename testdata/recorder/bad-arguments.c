/* Prints the class of error that each bad call returns, and how often the world's handler ran.
 * Then one message of 3 bytes is sent properly. For one rank. */
#include <mpi.h>
#include <stdio.h>

static int handled;

static void count(MPI_Comm *comm, int *error, ...) {
  (void)comm, (void)error;
  handled++;
}

static void show(int error) {
  int class;
  MPI_Error_class(error, &class);
  printf("%d %d\n", class, handled);
}

int main(void) {
  char out[8] = "", in[8];
  int zero = 0;
  MPI_Comm comm, none = MPI_COMM_NULL;
  MPI_Errhandler handler;
  MPI_Request r[2];
  MPI_Init(NULL, NULL);
  MPI_Comm_create_errhandler(count, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);

  /* Handles that stand for nothing: a null pointer in Open MPI, a stray number in MPICH. */
  MPI_Comm bad_comm = MPI_Comm_f2c(12345);
  MPI_Datatype bad_type = MPI_Type_f2c(12345);
  MPI_Request bad_request = MPI_Request_f2c(12345);
  show(MPI_Send(out, 1, MPI_BYTE, 0, 0, bad_comm));
  show(MPI_Recv(in, 1, MPI_BYTE, 0, 0, none, MPI_STATUS_IGNORE));
  show(MPI_Irecv(in, 1, MPI_BYTE, 0, 0, bad_comm, r));
  show(MPI_Barrier(bad_comm));
  show(MPI_Comm_dup(bad_comm, &none));
  show(MPI_Comm_free(&bad_comm));
  show(MPI_Isend(out, 1, bad_type, 0, 0, comm, r));
  show(MPI_Bcast(in, 1, bad_type, 0, comm));
  show(MPI_Alltoallv(out, &zero, &zero, bad_type, in, &zero, &zero, bad_type, comm));
  show(MPI_Send(out, 1, MPI_BYTE, 7, 0, comm));
  show(MPI_Bcast(in, 1, MPI_BYTE, 7, comm));
  show(MPI_Wait(NULL, MPI_STATUS_IGNORE));
  show(MPI_Waitall(1, &bad_request, MPI_STATUSES_IGNORE));
  show(MPI_Start(NULL));
  show(MPI_Win_fence(0, MPI_WIN_NULL));

  /* A message that is too long for its receive is gone all the same. */
  MPI_Isend(out, 8, MPI_BYTE, 0, 1, comm, r);
  MPI_Irecv(in, 1, MPI_BYTE, 0, 1, comm, r + 1);
  show(MPI_Waitall(2, r, MPI_STATUSES_IGNORE));
  show(MPI_Sendrecv(out, 3, MPI_BYTE, 0, 1, in, 8, MPI_BYTE, 0, 1, comm, MPI_STATUS_IGNORE));
  return MPI_Finalize();
}
