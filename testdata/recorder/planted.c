/* Usage: planted STEP..., on at most 16 ranks. A STEP is LATE:MILLISECONDS:WAY,FROM,TO[:...].
 * In each step the rank LATE sleeps so much longer than the others, in the region "step N". Then
 * all go through the step's ways of waiting, and meet in a barrier. So each of the others loses the
 * delay, wherever it waits. A way passes something from one rank to another, or is collective.
 * The late rank prints "N SECONDS", the delay as it turned out. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "mpe.h"

#define WORLD MPI_COMM_WORLD
#define NONE MPI_STATUS_IGNORE
#define IS(name) (strcmp(way, name) == 0)
enum { MOST = 16, LARGE = 1 << 16 };

static int me, size, in[LARGE], out[LARGE], ones[MOST], places[MOST], offsets[MOST];
static MPI_Comm ring, reversed;
static MPI_Win window;
static MPI_File file;
static MPI_Group everyone;

/* Ends a request by waiting, or by one of the ways to poll. */
static void finish(MPI_Request *request, int how) {
  int done = 0, which;
  MPI_Status status;
  while (!done) {
    switch (how % 7) {
      case 0: MPI_Wait(request, NONE); return;
      case 1: MPI_Waitall(1, request, &status); return;
      case 2: MPI_Waitany(1, request, &which, NONE); return;
      case 3: MPI_Test(request, &done, NONE); break;
      case 4: MPI_Testall(1, request, &done, &status); break;
      case 5: MPI_Testsome(1, request, &done, &which, &status); break;
      default:
        MPI_Testany(1, request, &which, &done, NONE);
        if (!done) usleep(200);
    }
  }
}

/* The rank `to` waits for a message. */
static int receiving(const char *way, int from, int to, int how) {
  MPI_Request request;
  MPI_Message message;
  int found = 0;
  if (!(IS("recv") || IS("irecv") || IS("persistent") || strstr(way, "probe"))) return 0;
  if (me == from) MPI_Send(out, 1, MPI_INT, to, 1, WORLD);
  if (me != to) return 1;
  from = how % 2 ? from : MPI_ANY_SOURCE;
  if (IS("irecv")) {
    MPI_Irecv(in, 1, MPI_INT, from, 1, WORLD, &request);
    finish(&request, how);
  } else if (IS("persistent")) {
    MPI_Recv_init(in, 1, MPI_INT, from, 1, WORLD, &request);
    MPI_Start(&request);
    finish(&request, how);
    MPI_Request_free(&request);
  } else if (IS("mprobe") || IS("improbe")) {
    if (IS("mprobe")) MPI_Mprobe(from, 1, WORLD, &message, NONE);
    while (IS("improbe") && !found) MPI_Improbe(from, 1, WORLD, &found, &message, NONE);
    MPI_Mrecv(in, 1, MPI_INT, &message, NONE);
  } else {
    if (IS("probe")) MPI_Probe(from, 1, WORLD, NONE);
    while (IS("iprobe") && !found) MPI_Iprobe(from, 1, WORLD, &found, NONE);
    MPI_Recv(in, 1, MPI_INT, from, 1, WORLD, NONE);
  }
  return 1;
}

/* The rank `to` waits until `from` takes its message. */
static int sending(const char *way, int from, int to, int how) {
  MPI_Request request;
  if (!(IS("ssend") || IS("issend") || IS("large"))) return 0;
  if (me == from) MPI_Recv(in, LARGE, MPI_INT, to, 2, WORLD, NONE);
  if (me == to && IS("ssend")) MPI_Ssend(out, 1, MPI_INT, from, 2, WORLD);
  if (me == to && IS("large")) MPI_Send(out, LARGE, MPI_INT, from, 2, WORLD);
  if (me == to && IS("issend")) {
    MPI_Issend(out, 1, MPI_INT, from, 2, WORLD, &request);
    finish(&request, how);
  }
  return 1;
}

static int blocking(const char *way, int from, int to, int how) {
  MPI_Comm comm = how % 2 ? WORLD : reversed;
  MPI_Datatype types[MOST];
  for (int i = 0; i < size; i++) types[i] = MPI_INT;
  if (IS("barrier")) MPI_Barrier(comm);
  else if (IS("allreduce")) MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, comm);
  else if (IS("bcast")) MPI_Bcast(in, 1, MPI_INT, from, comm);
  else if (IS("reduce")) MPI_Reduce(out, in, 1, MPI_INT, MPI_SUM, to, comm);
  else if (IS("gatherv")) MPI_Gatherv(out, 1, MPI_INT, in, ones, places, MPI_INT, to, comm);
  else if (IS("scatterv")) MPI_Scatterv(out, ones, places, MPI_INT, in, 1, MPI_INT, from, comm);
  else if (IS("allgatherv")) MPI_Allgatherv(out, 1, MPI_INT, in, ones, places, MPI_INT, comm);
  else if (IS("alltoallv")) MPI_Alltoallv(out, ones, places, MPI_INT, in, ones, places, MPI_INT, comm);
  else if (IS("alltoallw")) MPI_Alltoallw(out, ones, offsets, types, in, ones, offsets, types, comm);
  else if (IS("scan")) MPI_Scan(out, in, 1, MPI_INT, MPI_SUM, comm);
  else if (IS("exscan")) MPI_Exscan(out, in, 1, MPI_INT, MPI_SUM, comm);
  else if (IS("neighbor")) MPI_Neighbor_allgather(out, 1, MPI_INT, in, 1, MPI_INT, ring);
  else return 0;
  return 1;
}

static int nonblocking(const char *way, int from, int to, int how) {
  MPI_Request request;
  if (IS("ibarrier")) MPI_Ibarrier(WORLD, &request);
  else if (IS("ibcast")) MPI_Ibcast(in, 1, MPI_INT, from, WORLD, &request);
  else if (IS("ireduce")) MPI_Ireduce(out, in, 1, MPI_INT, MPI_SUM, to, WORLD, &request);
  else if (IS("iscan")) MPI_Iscan(out, in, 1, MPI_INT, MPI_SUM, WORLD, &request);
  else if (IS("ineighbor")) MPI_Ineighbor_alltoall(out, 1, MPI_INT, in, 1, MPI_INT, ring, &request);
#if MPI_VERSION >= 4
  else if (IS("allreduce_init")) {
    static MPI_Request persistent = MPI_REQUEST_NULL;
    if (persistent == MPI_REQUEST_NULL) {
      MPI_Allreduce_init(out, in, 1, MPI_INT, MPI_SUM, WORLD, MPI_INFO_NULL, &persistent);
    }
    request = persistent;
    MPI_Start(&request);
    if (how % 7 == 4) how++; /* MPICH 4.0 fails in MPI_Testall on such a request */
  }
#endif
  else if (IS("iallreduce") || IS("allreduce_init")) MPI_Iallreduce(out, in, 1, MPI_INT, MPI_SUM, WORLD, &request);
  else return 0;
  finish(&request, how);
  return 1;
}

static int making(const char *way) {
  MPI_Comm made;
  MPI_Win other;
  if (IS("win_create")) {
    MPI_Win_create(in, sizeof(int), 1, MPI_INFO_NULL, WORLD, &other);
    MPI_Win_free(&other);
    return 1;
  }
  if (IS("split")) MPI_Comm_split(WORLD, me % 2, me, &made);
  else if (IS("dup")) MPI_Comm_dup(WORLD, &made);
  else if (IS("create_group")) MPI_Comm_create_group(WORLD, everyone, 0, &made);
  else return 0;
  MPI_Comm_free(&made);
  return 1;
}

static int accessing(const char *way, int from, int to) {
  MPI_Group group;
  if (IS("write_all")) {
    MPI_File_write_at_all(file, me * sizeof(int), out, 1, MPI_INT, NONE);
  } else if (IS("fence")) {
    MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
    MPI_Put(out, 1, MPI_INT, (me + 1) % size, 0, 1, MPI_INT, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  } else if (IS("post") || IS("complete")) {
    int origin = IS("post") ? to : from, target = from + to - origin;
    MPI_Group_incl(everyone, 1, me == origin ? &target : &origin, &group);
    if (me == origin) {
      MPI_Win_start(group, 0, window);
      MPI_Put(out, 1, MPI_INT, target, 0, 1, MPI_INT, window);
      MPI_Win_complete(window);
    } else if (me == target) {
      MPI_Win_post(group, 0, window);
      MPI_Win_wait(window);
    }
    MPI_Group_free(&group);
  } else {
    return 0;
  }
  return 1;
}

static void lock(int target) {
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, target, 0, window);
  MPI_Put(out, 1, MPI_INT, target, 0, 1, MPI_INT, window);
  MPI_Win_flush(target, window);
}

static void communicate(const char *way, int from, int to, int how) {
  if (IS("lock")) { /* only as a step's first way: `from` has held the lock since before the delay */
    if (me == to) lock(to);
    if (me == to || me == from) MPI_Win_unlock(to, window);
  } else if (!(receiving(way, from, to, how) || sending(way, from, to, how) ||
               blocking(way, from, to, how) || nonblocking(way, from, to, how) || making(way) ||
               accessing(way, from, to))) {
    MPI_Abort(WORLD, 2);
  }
}

static void step(int number, char *plan) {
  int late = atoi(strtok(plan, ":")), delay = atoi(strtok(NULL, ":"));
  int begin, end, from, to, how = number;
  char name[32], *part = strtok(NULL, ":");
  snprintf(name, sizeof name, "step %d", number);
  MPE_Log_get_state_eventIDs(&begin, &end);
  MPE_Describe_state(begin, end, name, "orange");
  if (sscanf(part, "lock,%d,%d", &from, &to) == 2 && me == from) lock(to);
  MPI_Barrier(WORLD);
  MPE_Log_event(begin, 0, NULL);
  double start = MPI_Wtime();
  usleep(5000 + (me == late ? 1000 * delay : 0));
  double slept = MPI_Wtime() - start;
  MPE_Log_event(end, 0, NULL);
  for (; part && sscanf(part, "%31[^,],%d,%d", name, &from, &to) == 3; part = strtok(NULL, ":")) {
    communicate(name, from, to, how++);
  }
  MPI_Barrier(WORLD);
  if (me == late) printf("%d %.6f\n", number, slept - 0.005);
}

int main(int argc, char **argv) {
  int periodic = 1, *memory;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);
  for (int i = 0; i < MOST; i++) ones[i] = 1, places[i] = i, offsets[i] = i * (int)sizeof(int);
  MPI_Comm_group(WORLD, &everyone);
  MPI_Comm_split(WORLD, 0, -me, &reversed);
  MPI_Cart_create(WORLD, 1, &size, &periodic, 0, &ring);
  MPI_Win_allocate(sizeof(int), 1, MPI_INFO_NULL, WORLD, &memory, &window);
  MPI_File_open(WORLD, "planted.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_DELETE_ON_CLOSE,
                MPI_INFO_NULL, &file);
  for (int i = 1; i < argc; i++) step(i, argv[i]);
  MPI_File_close(&file);
  MPI_Win_free(&window);
  return MPI_Finalize();
}
