/* Collective calls, in all three modes. A rank's size is its own share: what it contributes, or in
 * a broadcast or scatter what it gets. Arguments that MPI ignores at this rank are never read. */
#include "wrappers.h"

static bool is_rooted(enum shape shape) { return shape >= BCAST && shape <= SCATTERV; }

static int32_t root_of(const struct comm *comm, const struct collective *c) {
  if (!is_rooted(c->shape)) return LOG_ANY;
  if (comm->remote_size && c->root == MPI_ROOT) return world_rank;
  return c->root < 0 ? LOG_ANY : comm_peer(comm, c->root);
}

static MPI_Count count_at(const struct collective *c, const void *counts, int i) {
  return c->large ? ((const MPI_Count *)counts)[i] : ((const int *)counts)[i];
}

/* The bytes in n blocks, each of types[i] if there are types. */
static int64_t sum(struct thread *thread, const struct collective *c, int n, const void *counts,
                   MPI_Datatype type, const MPI_Datatype *types) {
  int64_t total = 0;
  for (int i = 0; i < n; i++) {
    MPI_Count count = count_at(c, counts, i);
    total += types ? bytes_of(thread, count, types[i], true) : count;
  }
  return types ? total : bytes_of(thread, total, type, true);
}

static struct peers *new_peers(int count, int room) {
  struct peers *peers = allocate(sizeof *peers + room * sizeof(int32_t));
  if (peers) peers->count = count;
  return peers;
}

static void read_topology(struct comm *comm, MPI_Comm handle) {
  int topology = MPI_UNDEFINED, in = 0, out = 0, weighted;
  PMPI_Topo_test(handle, &topology);
  if (topology == MPI_CART) {
    PMPI_Cartdim_get(handle, &in);
    out = in *= 2;
  } else if (topology == MPI_GRAPH) {
    PMPI_Graph_neighbors_count(handle, comm->rank, &in);
    out = in;
  } else if (topology == MPI_DIST_GRAPH) {
    PMPI_Dist_graph_neighbors_count(handle, &in, &out, &weighted);
  }
  struct peers *peers = new_peers(in, 2 * (in + out) + 1);
  if (!peers) return;
  int *list = peers->list;
  if (topology == MPI_CART) {
    for (int i = 0; i < in; i += 2) PMPI_Cart_shift(handle, i / 2, 1, list + i, list + i + 1);
  } else if (topology == MPI_GRAPH) {
    PMPI_Graph_neighbors(handle, comm->rank, in, list);
  } else if (topology == MPI_DIST_GRAPH) {
    PMPI_Dist_graph_neighbors(handle, in, list, list + in, out, list + 2 * in, list + 2 * in + out);
  }
  comm->out_degree = out;
  comm->neighbours = peers;
}

static int64_t share(struct thread *thread, const struct comm *comm, const struct collective *c) {
#define BYTES(count, type) bytes_of(thread, count, type, true)
  bool in_place = c->sendbuf == MPI_IN_PLACE;
  /* On an intercommunicator, the root's group passes a negative root and has no share. */
  if (is_rooted(c->shape) && c->root < 0 && (c->shape != BCAST || c->root != MPI_ROOT)) return 0;
  switch (c->shape) {
    case BARRIER:
      return 0;
    case BCAST:
    case REDUCE:
    case ALLREDUCE:
      return BYTES(c->count, c->datatype);
    case REDUCE_SCATTER_BLOCK:
      return BYTES(c->count * comm->size, c->datatype);
    case REDUCE_SCATTER:
      return sum(thread, c, comm->size, c->recvcounts, c->datatype, NULL);
    case GATHER:
    case ALLGATHER:
      return in_place ? BYTES(c->recvcount, c->recvtype) : BYTES(c->sendcount, c->sendtype);
    case GATHERV:
    case ALLGATHERV:
      return in_place ? BYTES(count_at(c, c->recvcounts, comm->rank), c->recvtype)
                      : BYTES(c->sendcount, c->sendtype);
    case SCATTER:
      return c->recvbuf == MPI_IN_PLACE ? BYTES(c->sendcount, c->sendtype)
                                        : BYTES(c->recvcount, c->recvtype);
    case SCATTERV:
      return c->recvbuf == MPI_IN_PLACE ? BYTES(count_at(c, c->sendcounts, comm->rank), c->sendtype)
                                        : BYTES(c->recvcount, c->recvtype);
    case ALLTOALL:
      return in_place ? BYTES(c->recvcount * comm_peers(comm), c->recvtype)
                      : BYTES(c->sendcount * comm_peers(comm), c->sendtype);
    case ALLTOALLV:
    case ALLTOALLW:
      return in_place ? sum(thread, c, comm_peers(comm), c->recvcounts, c->recvtype, c->recvtypes)
                      : sum(thread, c, comm_peers(comm), c->sendcounts, c->sendtype, c->sendtypes);
    case NEIGHBOR_ALLGATHER:
    case NEIGHBOR_ALLGATHERV:
      return BYTES(c->sendcount, c->sendtype);
    case NEIGHBOR_ALLTOALL:
      return BYTES(c->sendcount * comm->out_degree, c->sendtype);
    case NEIGHBOR_ALLTOALLV:
    case NEIGHBOR_ALLTOALLW:
      return sum(thread, c, comm->out_degree, c->sendcounts, c->sendtype, c->sendtypes);
  }
  return -1;
}

static bool receives_unevenly(const struct comm *comm, const struct collective *c) {
  if (c->shape == GATHERV) return c->root == (comm->remote_size ? MPI_ROOT : comm->rank);
  return c->shape == ALLGATHERV || c->shape == ALLTOALLV || c->shape == ALLTOALLW;
}

static MPI_Count count_from(const struct collective *c, int i) {
  return c->recvcounts ? count_at(c, c->recvcounts, i) : c->recvcount;
}

/* Those from which this rank receives anything. NULL if they are all that the shape implies. */
static struct peers *sources(const struct comm *comm, const struct collective *c) {
  const struct peers *neighbours = c->shape >= NEIGHBOR_ALLGATHER ? comm->neighbours : NULL;
  if (!neighbours && !receives_unevenly(comm, c)) return NULL;
  int n = neighbours ? neighbours->count : comm_peers(comm);
  struct peers *peers = new_peers(0, n);
  for (int i = 0; peers && i < n; i++) {
    int rank = neighbours ? neighbours->list[i] : i;
    if (rank == MPI_PROC_NULL || count_from(c, i) <= 0) continue;
    peers->list[peers->count++] = comm_peer(comm, rank);
  }
  if (neighbours || !peers || peers->count < n) return peers;
  free(peers);
  return NULL;
}

static void need_neighbours(const struct call *call, const struct collective *c) {
  if (!call->comm->neighbours) read_topology(call->comm, c->comm);
  const struct peers *neighbours = call->comm->neighbours;
  for (int i = 0; neighbours && i < neighbours->count; i++) {
    int rank = neighbours->list[i];
    if (rank != MPI_PROC_NULL && count_from(c, i) > 0) call_needs(call, comm_peer(call->comm, rank));
  }
}

bool collective_enter(struct call *call, const struct collective *c) {
  if (!call_begin(call)) return false;
  struct comm *comm = call->comm = comm_hold(c->comm);
  if (comm) {
    call_awaits(call, LOG_COLLECTING, (struct message){comm->number, root_of(comm, c), 0, -1}, 0);
    if (c->shape >= NEIGHBOR_ALLGATHER && call->mode == BLOCKING) need_neighbours(call, c);
  }
  return call_enter(call);
}

int collective_leave(struct call *call, int result, const struct collective *c) {
  call_return(call);
  if (call_knows_comm(call, result, c->comm)) {
    struct comm *comm = call->comm;
    if (c->shape >= NEIGHBOR_ALLGATHER && !comm->neighbours) read_topology(comm, c->comm);
    transfer_begin(call, LOG_COLLECTING, root_of(comm, c), 0, share(call->thread, comm, c),
                   sources(comm, c));
  }
  return call_leave(call, result);
}
