/* Two ranks go through the kinds of call that MPI has. A message's tag says which part sent it, and
 * it has as many bytes as its tag. The argument is a path for a scratch file. */
#include <mpi.h>
#include <stdlib.h>

#define W MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE
#define MANY 3000

static char out[256], in[256];
static int me, other;

static void point_to_point(void) {
  MPI_Request r[2];
  MPI_Message message;
  int found = 0;
  MPI_Sendrecv(out, 1, MPI_BYTE, other, 1, in, 99, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, W, NONE);
  MPI_Sendrecv_replace(in, 2, MPI_BYTE, other, 2, other, 2, W, NONE);
  MPI_Issend(out, 3, MPI_BYTE, other, 3, W, r);
  MPI_Mprobe(MPI_ANY_SOURCE, 3, W, &message, NONE);
  MPI_Mrecv(in, 99, MPI_BYTE, &message, NONE);
  MPI_Wait(r, NONE);
  MPI_Isend(out, 4, MPI_BYTE, other, 4, W, r);
  while (!found) MPI_Improbe(other, 4, W, &found, &message, NONE);
  MPI_Imrecv(in, 99, MPI_BYTE, &message, r + 1);
  MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
  MPI_Recv_init(in, 99, MPI_BYTE, other, 5, W, r);
  MPI_Send_init(out, 5, MPI_BYTE, other, 5, W, r + 1);
  for (int i = 0; i < 2; i++) {
    MPI_Startall(2, r);
    for (found = 0; !found;) MPI_Testall(2, r, &found, MPI_STATUSES_IGNORE);
  }
  MPI_Request_free(r);
  MPI_Request_free(r + 1);
  MPI_Irecv(in, 99, MPI_BYTE, other, 99, W, r);
  MPI_Cancel(r);
  MPI_Wait(r, NONE);
  MPI_Send(out, 1, MPI_BYTE, MPI_PROC_NULL, 0, W);
  MPI_Recv(in, 1, MPI_BYTE, MPI_PROC_NULL, 0, W, NONE);
}

static void many_requests(void) {
  static MPI_Request r[MANY];
  static char rooms[MANY][6];
  for (int i = 0; i < MANY; i++) {
    if (me == 0) MPI_Isend(out, 6, MPI_BYTE, 1, 6, W, r + i);
    if (me == 1) MPI_Irecv(rooms[i], 6, MPI_BYTE, 0, 6, W, r + i);
  }
  MPI_Waitall(MANY, r, MPI_STATUSES_IGNORE);
}

static void collectives(void) {
  MPI_Comm reversed, line, copy;
  MPI_Request r;
  int two = 2, open = 0, places[2] = {0, 8};
  MPI_Comm_split(W, 0, other, &reversed);
  MPI_Comm_set_name(reversed, "reversed");
  MPI_Bcast(in, 5, MPI_INT, 0, reversed);
  MPI_Comm_idup(reversed, &copy, &r);
  MPI_Wait(&r, NONE);
  MPI_Sendrecv(out, 7, MPI_BYTE, me, 7, in, 99, MPI_BYTE, me, 7, copy, NONE);
  /* Rank 1 gives rank 0 three bytes, and that is all. */
  MPI_Alltoallv(out, (int[]){3 * me, 0}, places, MPI_BYTE, in, (int[]){0, 3 * other}, places,
                MPI_BYTE, W);
  MPI_Cart_create(W, 1, &two, &open, 0, &line);
  MPI_Ineighbor_allgather(out, 2, MPI_INT, in, 2, MPI_INT, line, &r);
  MPI_Wait(&r, NONE);
  MPI_Comm_free(&line);
  MPI_Comm_free(&copy);
  MPI_Comm_free(&reversed);
}

static void one_sided(void) {
  MPI_Win win;
  MPI_Group all, partner;
  MPI_Request r;
  char *base;
  MPI_Win_allocate(64, 1, MPI_INFO_NULL, W, &base, &win);
  MPI_Win_set_name(win, "halo");
  MPI_Win_fence(0, win);
  MPI_Put(out, 3, MPI_INT, other, 0, 3, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, other, 0, win);
  MPI_Rget(in, 2, MPI_DOUBLE, other, 0, 2, MPI_DOUBLE, win, &r);
  MPI_Wait(&r, NONE);
  MPI_Win_unlock(other, win);
  MPI_Barrier(W);
  MPI_Comm_group(W, &all);
  MPI_Group_incl(all, 1, &other, &partner);
  MPI_Win_post(partner, 0, win);
  MPI_Win_start(partner, 0, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  MPI_Win_free(&win);
  MPI_Group_free(&partner);
  MPI_Group_free(&all);
}

static void file(const char *path) {
  MPI_File handle;
  MPI_File_open(W, path, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &handle);
  MPI_File_write_at_all(handle, 40 * me, out, 10, MPI_INT, NONE);
  MPI_File_read_at(handle, 40 * me, in, 5, MPI_INT, NONE);
  MPI_File_close(&handle);
}

#if MPI_VERSION >= 4 || OMPI_MAJOR_VERSION >= 5
static void version_4(void) {
  MPI_Request r[2];
  MPI_Isendrecv(out, 9, MPI_BYTE, other, 9, in, 99, MPI_BYTE, other, 9, W, r);
  MPI_Wait(r, NONE);
  MPI_Allreduce_init(out, in, 3, MPI_INT, MPI_SUM, W, MPI_INFO_NULL, r);
  for (int i = 0; i < 2; i++) {
    MPI_Start(r);
    MPI_Wait(r, NONE);
  }
  MPI_Request_free(r);
  if (me == 0) MPI_Psend_init(out, 2, 5, MPI_BYTE, 1, 10, W, MPI_INFO_NULL, r);
  if (me == 1) MPI_Precv_init(in, 2, 5, MPI_BYTE, 0, 10, W, MPI_INFO_NULL, r);
  MPI_Start(r);
  if (me == 0) MPI_Pready_range(0, 1, r[0]);
  for (int arrived = me == 0; !arrived;) MPI_Parrived(r[0], 1, &arrived);
  MPI_Wait(r, NONE);
  MPI_Request_free(r);
#if MPI_VERSION >= 4
  if (me == 0) MPI_Send_c(out, 11, MPI_BYTE, 1, 11, W);
  if (me == 1) MPI_Recv_c(in, 99, MPI_BYTE, 0, 11, W, NONE);
  MPI_Allgatherv_c(out, 1 + me, MPI_INT, in, (MPI_Count[]){1, 2}, (MPI_Aint[]){0, 1}, MPI_INT, W);
#endif
}
#else
static void version_4(void) {}
#endif

static int in_finalize(MPI_Comm comm, int key, void *value, void *state) {
  (void)comm, (void)key, (void)value, (void)state;
  return MPI_Sendrecv(out, 8, MPI_BYTE, other, 8, in, 99, MPI_BYTE, other, 8, W, NONE);
}

int main(int argc, char **argv) {
  int key;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(W, &me);
  other = 1 - me;
  point_to_point();
  many_requests();
  collectives();
  one_sided();
  file(argv[1]);
  version_4();
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, in_finalize, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  return MPI_Finalize();
}
