/* Collective calls, blocking and not. A rank's size is its own share: what it contributes, or in a
 * broadcast or scatter what it gets. Arguments that MPI ignores at this rank are never read. */
#include "recorder.h"

static struct log_message enter(struct call *call, const struct comm *comm, int root, int64_t bytes,
                                uint32_t request) {
  struct log_message message = {{0}, comm->number, comm_world_rank(comm, root), 0, request, bytes};
  log_enter(call, comm->number, now());
  log_message(LOG_COLLECTIVE, &message, self.entered);
  return message;
}

static int local_size(const struct comm *comm) { return comm->size ? comm->size : world_size; }

static int peers(const struct comm *comm) {
  return comm->remote_size ? comm->remote_size : local_size(comm);
}

/* The bytes in n blocks, of types[i] if there are types. */
#define TOTAL(n, counts, type, types)                                                    \
  __extension__({                                                                        \
    const MPI_Datatype *each = types;                                                    \
    int64_t sum = 0;                                                                     \
    for (int i = 0; counts && i < n; i++) sum += each ? bytes_of(counts[i], each[i]) : counts[i]; \
    each ? sum : bytes_of(sum, type);                                                    \
  })

#define NO_ROOT (-1)
/* On an intercommunicator, the root's group passes a negative root and has no share. */
#define ROOTED(bytes) (root < 0 ? 0 : (bytes))
#define IN_PLACE (in == MPI_IN_PLACE)

#define BOTH(name, iname, parameters, arguments, root, bytes)                                  \
  WRAP(name, LOG_GROUP_CALL, (LIST parameters, MPI_Comm comm), (LIST arguments, comm),         \
       const struct comm *on = comm_of(comm); enter(&call, on, root, bytes, 0);                \
       result = real(LIST arguments, comm); log_leave(&call, now());)                          \
  WRAP(iname, LOG_GROUP_CALL, (LIST parameters, MPI_Comm comm, MPI_Request *request),          \
       (LIST arguments, comm, request), const struct comm *on = comm_of(comm);                 \
       struct log_message message = enter(&call, on, root, bytes, request_number());           \
       result = real(LIST arguments, comm, request);                                           \
       if (result == MPI_SUCCESS) request_keep(*request, LOG_COLLECTIVE, &message, false);     \
       log_leave(&call, now());)

WRAP(Barrier, LOG_GROUP_CALL, (MPI_Comm comm), (comm),
     enter(&call, comm_of(comm), NO_ROOT, 0, 0); result = real(comm); log_leave(&call, now());)

WRAP(Ibarrier, LOG_GROUP_CALL, (MPI_Comm comm, MPI_Request *request), (comm, request),
     struct log_message message = enter(&call, comm_of(comm), NO_ROOT, 0, request_number());
     result = real(comm, request);
     if (result == MPI_SUCCESS) request_keep(*request, LOG_COLLECTIVE, &message, false);
     log_leave(&call, now());)

#define IN(Count) const void *in, Count count, MPI_Datatype type
#define INS(Count, Offset) const void *in, const Count counts[], const Offset from[]
#define OUT(Count) void *out, Count room, MPI_Datatype out_type
#define OUTS(Count, Offset) void *out, const Count rooms[], const Offset to[]
#define REDUCTION(Count) const void *in, void *out, Count count, MPI_Datatype type, MPI_Op op

#define REDUCE(name, iname, Count) \
  BOTH(name, iname, (REDUCTION(Count)), (in, out, count, type, op), NO_ROOT, bytes_of(count, type))
#define EVEN(name, iname, Count, bytes)                                                       \
  BOTH(name, iname, (IN(Count), OUT(Count)), (in, count, type, out, room, out_type), NO_ROOT, \
       bytes)
#define GATHERV(name, iname, Count, Offset, bytes)                           \
  BOTH(name, iname, (IN(Count), OUTS(Count, Offset), MPI_Datatype out_type), \
       (in, count, type, out, rooms, to, out_type), NO_ROOT, bytes)
#define ALLTOALLV(name, iname, Count, Offset, bytes)                                        \
  BOTH(name, iname,                                                                         \
       (INS(Count, Offset), MPI_Datatype type, OUTS(Count, Offset), MPI_Datatype out_type), \
       (in, counts, from, type, out, rooms, to, out_type), NO_ROOT, bytes)
#define ALLTOALLW(name, iname, Count, Offset, bytes)                          \
  BOTH(name, iname,                                                           \
       (INS(Count, Offset), const MPI_Datatype types[], OUTS(Count, Offset),  \
        const MPI_Datatype out_types[]),                                      \
       (in, counts, from, types, out, rooms, to, out_types), NO_ROOT, bytes)

#define BLOCK (IN_PLACE ? bytes_of(room, out_type) : bytes_of(count, type))
#define OWN_BLOCK (IN_PLACE ? bytes_of(rooms[on->rank], out_type) : bytes_of(count, type))

/* How many neighbours this rank sends to. */
static int degree(MPI_Comm comm) {
  int topology = MPI_UNDEFINED, n = 0, other, weighted;
  if (comm != MPI_COMM_NULL) PMPI_Topo_test(comm, &topology);
  if (topology == MPI_CART) {
    PMPI_Cartdim_get(comm, &n);
    n *= 2;
  } else if (topology == MPI_GRAPH) {
    PMPI_Comm_rank(comm, &other);
    PMPI_Graph_neighbors_count(comm, other, &n);
  } else if (topology == MPI_DIST_GRAPH) {
    PMPI_Dist_graph_neighbors_count(comm, &other, &n, &weighted);
  }
  return n;
}

/* `c` is the names' suffix. */
#define COLLECTIVES(c, Count, Offset)                                                             \
  BOTH(Bcast##c, Ibcast##c, (void *data, Count count, MPI_Datatype type, int root),               \
       (data, count, type, root), root, (root == MPI_PROC_NULL ? 0 : bytes_of(count, type)))      \
  BOTH(Reduce##c, Ireduce##c, (REDUCTION(Count), int root), (in, out, count, type, op, root),     \
       root, ROOTED(bytes_of(count, type)))                                                       \
  BOTH(Gather##c, Igather##c, (IN(Count), OUT(Count), int root),                                  \
       (in, count, type, out, room, out_type, root), root, ROOTED(BLOCK))                         \
  BOTH(Gatherv##c, Igatherv##c, (IN(Count), OUTS(Count, Offset), MPI_Datatype out_type, int root), \
       (in, count, type, out, rooms, to, out_type, root), root, ROOTED(OWN_BLOCK))                \
  BOTH(Scatter##c, Iscatter##c, (IN(Count), OUT(Count), int root),                                \
       (in, count, type, out, room, out_type, root), root,                                        \
       ROOTED(out == MPI_IN_PLACE ? bytes_of(count, type) : bytes_of(room, out_type)))            \
  BOTH(Scatterv##c, Iscatterv##c, (INS(Count, Offset), MPI_Datatype type, OUT(Count), int root),  \
       (in, counts, from, type, out, room, out_type, root), root,                                 \
       ROOTED(out == MPI_IN_PLACE ? bytes_of(counts[on->rank], type) : bytes_of(room, out_type))) \
  REDUCE(Allreduce##c, Iallreduce##c, Count)                                                      \
  REDUCE(Scan##c, Iscan##c, Count)                                                                \
  REDUCE(Exscan##c, Iexscan##c, Count)                                                            \
  BOTH(Reduce_scatter_block##c, Ireduce_scatter_block##c, (REDUCTION(Count)),                     \
       (in, out, count, type, op), NO_ROOT, local_size(on) * bytes_of(count, type))               \
  BOTH(Reduce_scatter##c, Ireduce_scatter##c,                                                     \
       (const void *in, void *out, const Count counts[], MPI_Datatype type, MPI_Op op),           \
       (in, out, counts, type, op), NO_ROOT, TOTAL(local_size(on), counts, type, NULL))           \
  EVEN(Allgather##c, Iallgather##c, Count, BLOCK)                                                 \
  GATHERV(Allgatherv##c, Iallgatherv##c, Count, Offset, OWN_BLOCK)                                \
  EVEN(Alltoall##c, Ialltoall##c, Count, peers(on) * BLOCK)                                       \
  ALLTOALLV(Alltoallv##c, Ialltoallv##c, Count, Offset,                                           \
            (IN_PLACE ? TOTAL(peers(on), rooms, out_type, NULL)                                   \
                      : TOTAL(peers(on), counts, type, NULL)))                                    \
  ALLTOALLW(Alltoallw##c, Ialltoallw##c, Count, Offset,                                           \
            (IN_PLACE ? TOTAL(peers(on), rooms, MPI_BYTE, out_types)                              \
                      : TOTAL(peers(on), counts, MPI_BYTE, types)))                               \
  EVEN(Neighbor_allgather##c, Ineighbor_allgather##c, Count, bytes_of(count, type))               \
  GATHERV(Neighbor_allgatherv##c, Ineighbor_allgatherv##c, Count, Offset, bytes_of(count, type))  \
  EVEN(Neighbor_alltoall##c, Ineighbor_alltoall##c, Count, degree(comm) * bytes_of(count, type))  \
  ALLTOALLV(Neighbor_alltoallv##c, Ineighbor_alltoallv##c, Count, Offset,                         \
            TOTAL(degree(comm), counts, type, NULL))                                              \
  ALLTOALLW(Neighbor_alltoallw##c, Ineighbor_alltoallw##c, Count, MPI_Aint,                       \
            TOTAL(degree(comm), counts, MPI_BYTE, types))

COLLECTIVES(, int, int)
#if MPI_VERSION >= 4
COLLECTIVES(_c, MPI_Count, MPI_Aint)
#endif
