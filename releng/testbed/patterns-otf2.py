"""Usage: patterns-otf2.py FOLDER

Writes an OTF2 archive of 4 ranks with Debian's python3-otf2, with the records that Score-P gives
the calls beyond plain messages and collectives. A tick is a nanosecond. Step k lasts from 1000 k
for 900. In each, one rank comes 100 + k late; the comments say who waits for it.
"""
import sys

import otf2
from otf2.enums import (CartPeriodicity, CollectiveOp, GroupType, IoHandleFlag, IoOperationFlag,
                        IoOperationMode, IoParadigmClass, IoParadigmFlag, LockType, Paradigm,
                        RmaSyncLevel)

NO_ROOT = 2**32 - 1

with otf2.writer.open(sys.argv[1], timer_resolution=10**9) as archive:
    define = archive.definitions
    host = define.system_tree_node("host")
    ranks = [define.location("main", group=define.location_group(f"P{r}", system_tree_parent=host))
             for r in range(4)]
    define.group("all", group_type=GroupType.COMM_LOCATIONS, paradigm=Paradigm.MPI, members=ranks)

    def group(name, *members):
        return define.group(name, group_type=GroupType.COMM_GROUP, paradigm=Paradigm.MPI,
                            members=members)

    world, line = (define.comm(name, group=group(name, 0, 1, 2, 3))
                   for name in ("MPI_COMM_WORLD", "line"))
    define.cart_topology("line", line,
                         dimensions=(define.cart_dimension("x", 4, CartPeriodicity.FALSE),))
    window = define.rma_win("window", world)
    mpi_io = define.io_paradigm("MPI-IO", "MPI-IO", IoParadigmClass.PARALLEL, IoParadigmFlag.NONE)
    handle = define.io_handle("out", file=define.io_regular_file("out", scope=host),
                              io_paradigm=mpi_io, io_handle_flags=IoHandleFlag.NONE, comm=world)

    def call(rank, name, enter, leave, *records):
        events, region = archive.event_writer_from_location(ranks[rank]), define.region(name)
        events.enter(enter, region)
        for record, *fields in records:
            getattr(events, record)(leave, *fields)
        events.leave(leave, region)

    def step(k, late, name, *records):
        for rank in range(4):
            call(rank, name, 1000 * k + (100 + k if rank == late else 0), 1000 * k + 900, *records)

    def collective(operation, comm):
        return ("mpi_collective_begin",), ("mpi_collective_end", operation, comm, NO_ROOT, 8, 8)

    # Everybody.
    step(0, 1, "MPI_Cart_create", *collective(CollectiveOp.CREATE_HANDLE, world))
    step(1, 2, "MPI_Win_fence", ("rma_collective_begin",),
         ("rma_collective_end", CollectiveOp.BARRIER, RmaSyncLevel.PROCESS, window, NO_ROOT, 0, 0))
    step(2, 3, "MPI_File_write_all",
         ("io_operation_begin", handle, IoOperationMode.WRITE, IoOperationFlag.COLLECTIVE, 8, 1),
         ("io_operation_complete", handle, 8, 1))
    # Rank 1, the only neighbour of rank 0.
    step(3, 0, "MPI_Neighbor_alltoall", *collective(CollectiveOp.ALLTOALL, line))
    # Rank 3, the only one above rank 2.
    step(4, 2, "MPI_Scan", *collective(CollectiveOp.SCAN, world))
    # Everybody, in the call that completes it.
    for r in range(4):
        begun = 5105 if r == 0 else 4950
        call(r, "MPI_Iallreduce", begun, begun + 1, ("non_blocking_collective_request", 7))
        call(r, "MPI_Wait", max(5000, begun + 1), 5900,
             ("non_blocking_collective_complete", CollectiveOp.ALLREDUCE, world, NO_ROOT, 8, 8, 7))
    # Rank 0, for the post of rank 1.
    call(0, "MPI_Win_start", 6000, 6200, ("rma_group_sync", RmaSyncLevel.NONE, window, group("1", 1)))
    call(1, "MPI_Win_post", 6106, 6110, ("rma_group_sync", RmaSyncLevel.NONE, window, group("0", 0)))
    # Rank 3, for the lock that rank 2 holds.
    lock = ("rma_request_lock", window, 0, 0, LockType.EXCLUSIVE)
    for r, enter, locked, unlock in ((2, 6900, 6910, 7107), (3, 7000, 7120, 7200)):
        call(r, "MPI_Win_lock", enter, locked, lock)
        call(r, "MPI_Win_unlock", unlock, unlock + 5, ("rma_release_lock", window, 0, 0))
    # Rank 0, in a loop of tests with time between them, which makes its wait a bound.
    call(0, "MPI_Irecv", 7990, 7991, ("mpi_irecv_request", 8))
    for time in (8000, 8050, 8100):
        call(0, "MPI_Test", time, time + 10, ("mpi_request_test", 8))
    call(1, "MPI_Send", 8108, 8109, ("mpi_send", 0, world, 0, 8))
    call(0, "MPI_Test", 8150, 8160, ("mpi_irecv", 1, world, 0, 8, 8))
