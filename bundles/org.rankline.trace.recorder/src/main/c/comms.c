/* Communicators, windows and files: their numbers, members and keys.
 *
 * Members agree on a key without a message. It is a hash of the parent's key, the members, and how
 * many with that parent and those members came before. */
#include "wrappers.h"

struct comm world = {.key = 1};

static struct table handles[LOG_FILE + 1], births;
static int32_t numbers;

struct comm *object_hold(enum log_object kind, uint64_t handle) {
  lock();
  const struct slot *slot = table_find(&handles[kind], handle);
  struct comm *comm = slot ? comm_share(slot->first) : NULL;
  unlock();
  return comm;
}

void comm_destroy(struct comm *comm) {
  if (comm->owner) {
    comm_release(comm->owner);
  } else {
    free((void *)comm->members);
  }
  if (comm->link == comm) {
    PMPI_Group_free(&comm->remote_group);
  } else {
    comm_release(comm->link);
  }
  free(comm->neighbours);
  free(comm);
}

/* Another thread may have been given the handle since MPI freed it. */
void object_forget(enum log_object kind, uint64_t handle, struct comm *comm) {
  lock();
  struct slot *slot = table_find(&handles[kind], handle);
  bool same = slot && slot->first == comm;
  if (same) table_remove(&handles[kind], slot);
  unlock();
  if (same) comm_release(comm);
}

static void file_under(enum log_object kind, uint64_t handle, struct comm *comm) {
  lock();
  struct slot *slot = table_put(&handles[kind], handle, comm);
  struct comm *stale = slot && slot->first != comm ? slot->first : NULL;
  if (slot) slot->first = comm_share(comm);
  unlock();
  comm_release(stale);
}

/* Numbers it, and writes its definition. With a parent, it has that one's groups. */
static void define(struct comm *comm, enum log_object kind, const struct comm *parent) {
  comm->number = __atomic_add_fetch(&numbers, 1, __ATOMIC_RELAXED);
  int size = parent ? 0 : comm->size, remote_size = parent ? 0 : comm->remote_size;
  uint8_t *at = definition_begin(RECORD_BYTES + PEERS_BYTES(size) + PEERS_BYTES(remote_size));
  if (!at) return;
  at = put(put(put(at, comm->number), kind), parent ? parent->number : 0);
  at = put(put(put(at, comm->link ? comm->link->number : 0), comm->key), comm->rank);
  at = put_peers(at, comm->members, size);
  definition_end(LOG_COMM, put_peers(at, size ? comm->members + size : NULL, remote_size));
}

static void choose_key(struct comm *comm, uint64_t origin) {
  uint64_t family = mix(origin, comm->groups);
  comm->key = mix(family, table_count(&births, mix(family, comm->link ? comm->link->number : 0)));
}

/* Puts the group's members in `peers`. Those of another world are sought in the link's. */
void group_translate(MPI_Group group, int size, const struct comm *link, int32_t *peers) {
  int *ranks = allocate(2 * size * sizeof *ranks);
  for (int i = 0; i < size; i++) peers[i] = LOG_UNKNOWN;
  if (!ranks) return;
  int *found = ranks + size;
  for (int i = 0; i < size; i++) ranks[i] = i;
  MPI_Group everyone = world_group();
  if (everyone != MPI_GROUP_NULL) {
    PMPI_Group_translate_ranks(group, size, ranks, everyone, found);
    for (int i = 0; i < size; i++) peers[i] = found[i] < 0 ? LOG_UNKNOWN : found[i];
    PMPI_Group_free(&everyone);
  }
  if (link) {
    PMPI_Group_translate_ranks(group, size, ranks, link->remote_group, found);
    for (int i = 0; i < size; i++) {
      if (peers[i] < 0 && found[i] >= 0) peers[i] = LOG_LINKED - found[i];
    }
  }
  free(ranks);
}

static uint64_t hash_members(const int32_t *members, int size, bool one_world) {
  uint64_t hash = mix(0, size);
  for (int i = 0; one_world && i < size; i++) hash = mix(hash, members[i]);
  return hash;
}

/* Asks MPI for the groups. Returns whether they are all of this world. */
static bool read_groups(struct comm *comm, MPI_Comm handle, const struct comm *link) {
  int32_t *members = (int32_t *)comm->members;
  MPI_Group group;
  PMPI_Comm_group(handle, &group);
  group_translate(group, comm->size, link, members);
  PMPI_Group_free(&group);
  if (comm->remote_size) {
    PMPI_Comm_remote_group(handle, &group);
    group_translate(group, comm->remote_size, link, members + comm->size);
    PMPI_Group_free(&group);
  }
  bool one_world = true;
  for (int i = 0; i < comm->size + comm->remote_size; i++) one_world &= members[i] >= 0;
  /* A sum, to be alike on both sides. */
  comm->groups = hash_members(members, comm->size, one_world) +
                 hash_members(members + comm->size, comm->remote_size, one_world);
  return one_world;
}

static struct comm *create(int rank, int size, int remote_size) {
  struct comm *comm = allocate(sizeof *comm);
  int32_t *members = allocate((size + remote_size) * sizeof *members);
  if (comm && members) {
    *comm = (struct comm){
        .rank = rank, .size = size, .remote_size = remote_size, .members = members, .references = 1};
    return comm;
  }
  free(comm);
  free(members);
  return NULL;
}

/* Takes in a new communicator, and returns it held, or NULL. `kind` may say that it is a link. */
struct comm *comm_made(MPI_Comm handle, enum log_object kind, const struct comm *parent,
                       uint64_t origin) {
  if (handle == MPI_COMM_NULL) return NULL;
  int inter, rank, size, remote_size = 0;
  PMPI_Comm_test_inter(handle, &inter);
  PMPI_Comm_rank(handle, &rank);
  PMPI_Comm_size(handle, &size);
  if (inter) PMPI_Comm_remote_size(handle, &remote_size);
  struct comm *comm = create(rank, size, remote_size);
  if (!comm) return NULL;
  struct comm *link = parent && kind == LOG_COMMUNICATOR ? parent->link : NULL;
  bool one_world = read_groups(comm, handle, link);
  if (one_world || !inter) kind = LOG_COMMUNICATOR;
  if (kind == LOG_COMMUNICATOR) {
    comm->link = one_world ? NULL : comm_share(link);
    choose_key(comm, origin);
  } else {
    comm->link = comm;
    comm->key = comm->groups;
    PMPI_Comm_remote_group(handle, &comm->remote_group);
    for (int i = 0; i < remote_size; i++) ((int32_t *)comm->members)[size + i] = LOG_LINKED - i;
  }
  define(comm, kind, NULL);
  file_under(LOG_COMMUNICATOR, KEY(handle), comm);
  return comm;
}

/* For one that no wrapper made, such as by a vendor's own call. */
struct comm *comm_adopt(MPI_Comm handle) { return comm_made(handle, LOG_COMMUNICATOR, NULL, 0); }

/* Takes in a new object with the parent's groups, which need not be usable yet. Returns it held. */
struct comm *object_made(enum log_object kind, uint64_t handle, struct comm *parent) {
  struct comm *comm = allocate(sizeof *comm);
  if (!comm) return NULL;
  *comm = (struct comm){.rank = parent->rank,
                        .size = parent->size,
                        .remote_size = parent->remote_size,
                        .members = parent->members,
                        .groups = parent->groups,
                        .references = 1,
                        .owner = comm_share(parent->owner ? parent->owner : parent),
                        .link = comm_share(parent->link)};
  choose_key(comm, mix(parent->key, kind));
  define(comm, kind, parent);
  file_under(kind, handle, comm);
  return comm;
}

/* Returns its number. */
int32_t channel_define(const struct comm *parent, uint64_t key) {
  struct comm channel = {.rank = parent->rank, .key = key, .link = parent->link};
  define(&channel, LOG_CHANNEL, parent);
  return channel.number;
}

void object_name(const struct comm *comm, const char *name) {
  uint8_t *at = comm ? definition_begin(RECORD_BYTES + strlen(name)) : NULL;
  if (at) definition_end(LOG_NAME, put_text(put(at, comm->number), name, strlen(name)));
}

void comms_start(void) {
  world.rank = world_rank;
  world.size = world_size;
  struct comm *alone = create(0, 1, 0);
  if (!alone) return;
  *(int32_t *)alone->members = world_rank;
  alone->groups = mix(0, world_rank);
  choose_key(alone, 0);
  define(alone, LOG_COMMUNICATOR, NULL);
  object_name(alone, "MPI_COMM_SELF");
  file_under(LOG_COMMUNICATOR, KEY(MPI_COMM_SELF), alone);
  comm_release(alone);
}
