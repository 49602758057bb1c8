/* Communicators: their numbers and members, and the calls that make and free them.
 *
 * Members agree on a communicator's key without a message. It is a hash of the parent's key, the
 * members, and how many communicators with that parent and those members came before. */
#include "recorder.h"

#include <errno.h>
#include <stdlib.h>

static struct table comms, births;
static struct comm world = {.number = LOG_WORLD, .key = 1};
static int32_t numbers = LOG_SELF;

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15) + value + 1;
  return (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

/* Puts the group's world ranks in members, frees the group, and returns a hash of them. */
static uint64_t translate(MPI_Group group, int size, int32_t *members) {
  MPI_Group everyone;
  uint64_t hash = size;
  PMPI_Comm_group(MPI_COMM_WORLD, &everyone);
  int *ranks = members + size; /* the caller leaves room */
  for (int i = 0; i < size; i++) ranks[i] = i;
  PMPI_Group_translate_ranks(group, size, ranks, everyone, members);
  for (int i = 0; i < size; i++) {
    if (members[i] == MPI_UNDEFINED) members[i] = -1;
    hash = mix(hash, members[i]);
  }
  PMPI_Group_free(&everyone);
  PMPI_Group_free(&group);
  return hash;
}

static struct comm *describe(MPI_Comm handle) {
  int inter, rank, size, remote_size = 0;
  MPI_Group group;
  PMPI_Comm_test_inter(handle, &inter);
  PMPI_Comm_rank(handle, &rank);
  PMPI_Comm_size(handle, &size);
  if (inter) PMPI_Comm_remote_size(handle, &remote_size);
  struct comm *comm = malloc(sizeof *comm + 2 * sizeof(int32_t) * (size + remote_size));
  if (!comm) return NULL;
  *comm = (struct comm){.rank = rank, .size = size, .remote_size = remote_size};
  PMPI_Comm_group(handle, &group);
  comm->key = translate(group, size, comm->members);
  if (inter) {
    PMPI_Comm_remote_group(handle, &group);
    comm->key += translate(group, remote_size, comm->members + size); /* alike on both sides */
  }
  bool whole = !inter && size == world_size;
  for (int i = 0; whole && i < size; i++) whole = comm->members[i] == i;
  if (whole) comm->size = 0;
  return comm;
}

/* Returns the communicator's number. */
static int forget(MPI_Comm handle) {
  int number = LOG_WORLD;
  struct slot *slot = table_find(&comms, KEY(handle));
  if (slot) {
    number = ((struct comm *)slot->first)->number;
    free(slot->first);
    table_remove(&comms, slot);
  }
  return number;
}

/* `like` has the same groups as `handle`, which may not be usable yet. */
void comm_created(MPI_Comm handle, MPI_Comm like, uint64_t origin, int64_t time) {
  if (handle == MPI_COMM_NULL) return;
  struct comm *comm = describe(like);
  lock();
  if (!comm) {
    file_stop(ENOMEM);
    unlock();
    return;
  }
  uint64_t family = mix(origin, comm->key);
  struct slot *born = table_find(&births, family);
  if (born) {
    born->first = (void *)((uintptr_t)born->first + 1);
  } else {
    born = table_add(&births, family, (void *)1);
  }
  comm->key = mix(family, born ? (uintptr_t)born->first : 0);
  comm->number = numbers++;
  forget(handle);
  table_add(&comms, KEY(handle), comm);
  unlock();
  log_comm(comm, time);
}

void comms_start(int64_t time) {
  world.rank = world_rank;
  log_comm(&world, time);
  comm_created(MPI_COMM_SELF, MPI_COMM_SELF, 0, time);
}

static const struct comm *find(MPI_Comm handle) {
  lock();
  const struct slot *slot = table_find(&comms, KEY(handle));
  const struct comm *comm = slot ? slot->first : NULL;
  unlock();
  return comm;
}

/* One that no wrapper made, such as MPI_Comm_get_parent's, is described at its first use. */
const struct comm *comm_of(MPI_Comm handle) {
  if (handle == MPI_COMM_WORLD || handle == MPI_COMM_NULL) return &world;
  const struct comm *comm = find(handle);
  if (comm) return comm;
  comm_created(handle, handle, 0, now());
  comm = find(handle);
  return comm ? comm : &world;
}

int comm_world_rank(const struct comm *comm, int root) {
  if (comm->remote_size) {
    if (root == MPI_ROOT) return world_rank;
    return root >= 0 && root < comm->remote_size ? comm->members[comm->size + root] : LOG_ANY;
  }
  if (root < 0 || root >= (comm->size ? comm->size : world_size)) return LOG_ANY;
  return comm->size ? comm->members[root] : root;
}

/* The parameters name the parent `comm` and the result `made`. */
#define CREATE_AS(name, parameters, arguments, like, origin)                       \
  WRAP(name, LOG_MANAGEMENT, parameters, arguments,                                \
       const struct comm *parent = comm_of(comm);                                  \
       log_enter(&call, parent->number, now()); result = real arguments;           \
       if (result == MPI_SUCCESS) comm_created(*made, like, origin, now());        \
       log_leave(&call, now());)
#define CREATE(name, parameters, arguments) \
  CREATE_AS(name, parameters, arguments, *made, parent->key)

CREATE(Comm_dup, (MPI_Comm comm, MPI_Comm *made), (comm, made))
CREATE(Comm_dup_with_info, (MPI_Comm comm, MPI_Info info, MPI_Comm *made), (comm, info, made))
CREATE_AS(Comm_idup, (MPI_Comm comm, MPI_Comm *made, MPI_Request *request), (comm, made, request),
          comm, parent->key)
CREATE(Comm_create, (MPI_Comm comm, MPI_Group group, MPI_Comm *made), (comm, group, made))
CREATE_AS(Comm_create_group, (MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *made),
          (comm, group, tag, made), *made, mix(parent->key, tag))
CREATE(Comm_split, (MPI_Comm comm, int colour, int key, MPI_Comm *made), (comm, colour, key, made))
CREATE(Comm_split_type, (MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *made),
       (comm, type, key, info, made))
CREATE_AS(Intercomm_create,
          (MPI_Comm comm, int leader, MPI_Comm bridge, int remote, int tag, MPI_Comm *made),
          (comm, leader, bridge, remote, tag, made), *made, 0)
CREATE(Intercomm_merge, (MPI_Comm comm, int high, MPI_Comm *made), (comm, high, made))
CREATE(Cart_create,
       (MPI_Comm comm, int n, const int sizes[], const int periods[], int reorder, MPI_Comm *made),
       (comm, n, sizes, periods, reorder, made))
CREATE(Cart_sub, (MPI_Comm comm, const int kept[], MPI_Comm *made), (comm, kept, made))
CREATE(Graph_create,
       (MPI_Comm comm, int n, const int index[], const int edges[], int reorder, MPI_Comm *made),
       (comm, n, index, edges, reorder, made))
CREATE(Dist_graph_create,
       (MPI_Comm comm, int n, const int from[], const int degrees[], const int to[],
        const int weights[], MPI_Info info, int reorder, MPI_Comm *made),
       (comm, n, from, degrees, to, weights, info, reorder, made))
CREATE(Dist_graph_create_adjacent,
       (MPI_Comm comm, int in, const int from[], const int in_weights[], int out, const int to[],
        const int out_weights[], MPI_Info info, int reorder, MPI_Comm *made),
       (comm, in, from, in_weights, out, to, out_weights, info, reorder, made))

/* The handle is forgotten first: once it is free, another thread may be given it. */
#define FREE(name)                                                                      \
  WRAP(name, LOG_MANAGEMENT, (MPI_Comm *comm), (comm),                                  \
       lock(); int number = comm ? forget(*comm) : LOG_WORLD; unlock();                 \
       log_enter(&call, number, now()); result = real(comm); log_leave(&call, now());   \
       if (number != LOG_WORLD) log_comm_free(number);)

FREE(Comm_free)
FREE(Comm_disconnect)
