"""Usage: waits-otf2.py FOLDER

Writes an OTF2 archive of 3 ranks with Debian's python3-otf2. A tick is a nanosecond.
Rank 1 posts rank 0's receive 40 late and waits 70 for rank 2's message. Then, on a communicator
in another order, it is the root of a broadcast that it enters 30 after rank 0, and of a reduction
that it enters 50 before rank 2.
"""
import sys

import otf2
from otf2.enums import CollectiveOp, GroupType, Paradigm

with otf2.writer.open(sys.argv[1], timer_resolution=10**9) as archive:
    define = archive.definitions
    host = define.system_tree_node("host")
    ranks = [define.location("main", group=define.location_group(f"P{r}", system_tree_parent=host))
             for r in range(3)]
    define.group("all", group_type=GroupType.COMM_LOCATIONS, paradigm=Paradigm.MPI, members=ranks)
    world, turned = (
        define.comm(name, group=define.group(name, group_type=GroupType.COMM_GROUP,
                                             paradigm=Paradigm.MPI, members=members))
        for name, members in (("MPI_COMM_WORLD", [0, 1, 2]), ("turned", [1, 2, 0])))

    def call(rank, name, enter, leave, *records):
        events, region = archive.event_writer_from_location(ranks[rank]), define.region(name)
        events.enter(enter, region)
        for record, *fields in records:
            getattr(events, record)(leave, *fields)
        events.leave(leave, region)

    call(0, "MPI_Issend", 0, 5, ("mpi_isend", 1, world, 0, 8, 0))
    call(0, "MPI_Wait", 10, 60, ("mpi_isend_complete", 0))
    call(1, "MPI_Irecv", 50, 52, ("mpi_irecv_request", 0))
    call(1, "MPI_Irecv", 54, 56, ("mpi_irecv_request", 1))
    call(1, "MPI_Waitall", 60, 140, ("mpi_irecv", 2, world, 0, 8, 1),
         ("mpi_irecv", 0, world, 0, 8, 0))
    call(2, "MPI_Isend", 130, 132, ("mpi_isend", 1, world, 0, 8, 0))
    call(2, "MPI_Wait", 134, 136, ("mpi_isend_complete", 0))
    for name, operation, leave, enters in (("MPI_Bcast", CollectiveOp.BCAST, 290, (200, 230, 280)),
                                           ("MPI_Reduce", CollectiveOp.REDUCE, 390, (300, 320, 370))):
        for rank, enter in enumerate(enters):
            call(rank, name, enter, leave, ("mpi_collective_begin",),
                 ("mpi_collective_end", operation, turned, 0, 8, 8))
