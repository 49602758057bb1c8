/* One of each thing that a recording holds, on 4 ranks. With an argument it ends in a deadlock, and
 * an alarm kills it: rank 0 is then in MPI_Recv, 1 in MPI_Wait, 2 in MPI_Bcast and 3 in no call. */
#include <mpi.h>
#include <pthread.h>
#include <unistd.h>

#include "mpe.h"

static int me;

static void *exchange(void *unused) {
  char text[3] = "";
  if (me == 0) MPI_Send(text, 3, MPI_CHAR, 1, 30, MPI_COMM_WORLD);
  if (me == 1) MPI_Recv(text, 3, MPI_CHAR, 0, 30, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return unused;
}

static void regions(void) {
  int begin, end, mark, position = 0, step = 7;
  MPE_LOG_BYTES info = "";
  MPE_Log_get_state_eventIDs(&begin, &end);
  MPE_Log_get_solo_eventID(&mark);
  MPE_Log_pack(info, &position, 'd', 1, &step);
  MPE_Log_event(begin, 0, NULL);
  MPE_Log_event(mark, 0, NULL);
  MPI_Barrier(MPI_COMM_WORLD);
  MPE_Log_event(end, 0, info);
  if (me == 3) { /* one rank may name them for all, and late */
    MPE_Describe_info_state(begin, end, "solve", "orange", "step=%d");
    MPE_Describe_event(mark, "mark", "red");
  }
}

/* In halves {2, 0} and {3, 1}: 2 sends to 0, 3 to 1, and then 0 to 3 in the other half. */
static void communicators(void) {
  MPI_Comm half, both;
  int x[2] = {0};
  MPI_Comm_split(MPI_COMM_WORLD, me % 2, -me, &half);
  if (me >= 2) MPI_Send(x, 2, MPI_INT, 1, 10, half);
  if (me < 2) MPI_Recv(x, 2, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, MPI_STATUS_IGNORE);
  MPI_Bcast(x, 1, MPI_INT, 0, half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 3 - me % 2, 99, &both);
  if (me == 0) MPI_Send(x, 1, MPI_INT, 0, 11, both);
  if (me == 3) MPI_Recv(x, 1, MPI_INT, 1, 11, both, MPI_STATUS_IGNORE);
  MPI_Comm_free(&both);
  MPI_Comm_free(&half);
}

static void requests(void) {
  MPI_Request request[2];
  double out = 0, in;
  int found;
  MPI_Irecv(&in, 1, MPI_DOUBLE, (me + 3) % 4, 20, MPI_COMM_WORLD, &request[0]);
  MPI_Isend(&out, 1, MPI_DOUBLE, (me + 1) % 4, 20, MPI_COMM_WORLD, &request[1]);
  MPI_Waitall(2, request, MPI_STATUSES_IGNORE);
  MPI_Irecv(&in, 1, MPI_DOUBLE, 0, 21, MPI_COMM_WORLD, &request[0]);
  for (int i = 0; i < 5; i++) MPI_Test(&request[0], &found, MPI_STATUS_IGNORE);
  MPI_Cancel(&request[0]);
  MPI_Wait(&request[0], MPI_STATUS_IGNORE);
  MPI_Iallreduce(&out, &in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &request[0]);
  MPI_Wait(&request[0], MPI_STATUS_IGNORE);
}

static void deadlock(void) {
  MPI_Request request;
  int x;
  alarm(2);
  if (me == 0) MPI_Recv(&x, 1, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (me == 1) MPI_Irecv(&x, 1, MPI_INT, 0, 6, MPI_COMM_WORLD, &request);
  if (me == 1) MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (me == 2) MPI_Bcast(&x, 1, MPI_INT, 3, MPI_COMM_WORLD);
  pause();
}

int main(int argc, char **argv) {
  int level;
  pthread_t thread;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  regions();
  communicators();
  requests();
  pthread_create(&thread, NULL, exchange, NULL);
  pthread_join(thread, NULL);
  if (argc > 1) deadlock();
  return MPI_Finalize();
}
