"""Usage: make-otf2.py FOLDER RANKS ROUNDS

Writes FOLDER/made.otf2 with Debian's python3-otf2, for tests and benchmarks. RANKS is even.
Each round has a ring whose receives complete out of order, a broadcast and a message on a
communicator in reverse order, a message on an intercommunicator, and work on a second thread.
Odd ranks have mapping tables and a drifting clock. A tick is half a nanosecond.
"""
import sys

import _otf2 as o

folder, ranks, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
NAMES = ["main", "MPI_Irecv", "MPI_Isend", "MPI_Send", "MPI_Recv", "MPI_Waitall", "MPI_Bcast",
         "r\u00e9sum\u00e9 " + "x" * 300]
MAIN, IRECV, ISEND, SEND, RECV, WAITALL, BCAST, WORK = range(len(NAMES))
WORLD, REVERSED, INTER = range(3)
FIRST_TICK, ROUND, CHUNK, NONE = 10**12, 10_000, 256 * 1024, 2**32 - 1

archive = o.Archive_Open(folder, "made", o.FILEMODE_WRITE, CHUNK, 4 * CHUNK, o.SUBSTRATE_POSIX,
                         o.COMPRESSION_NONE)
flush = o.FlushCallbacks(pre_flush=lambda *unused: o.FLUSH, post_flush=None)
o.Archive_SetFlushCallbacks(archive, flush, None)
o.Archive_SetSerialCollectiveCallbacks(archive)
o.Archive_OpenEvtFiles(archive)
o.Archive_OpenDefFiles(archive)


def location(rank, thread):
    """Against the order of ranks, and beyond 32 bits for the second thread."""
    return (thread << 32) + ranks - 1 - rank


class Writer:
    def __init__(self, rank, thread):
        self.id, self.odd, self.time = location(rank, thread), rank % 2, FIRST_TICK + 1000
        self.events = o.Archive_GetEvtWriter(archive, self.id)

    def put(self, record, *fields):
        self.time += 20
        getattr(o, "EvtWriter_" + record)(self.events, None, self.time, *fields)

    def comm(self, comm):
        return comm + 70_000 * self.odd

    def region(self, region):
        return len(NAMES) - 1 - region if self.odd else region

    def call(self, region, *records):
        self.put("Enter", self.region(region))
        for record in records:
            self.put(*record)
        self.put("Leave", self.region(region))

    def close(self):
        o.Archive_CloseEvtWriter(archive, self.events)
        local = o.Archive_GetDefWriter(archive, self.id)
        if self.odd:
            for kind, mode, pairs in (
                    (o.MAPPING_REGION, o.ID_MAP_DENSE,
                     [(i, self.region(i)) for i in range(len(NAMES))]),
                    (o.MAPPING_COMM, o.ID_MAP_SPARSE, [(self.comm(i), i) for i in range(3)])):
                table = o.IdMap_Create(mode, len(pairs))
                for pair in pairs:
                    o.IdMap_AddIdPair(table, *pair)
                o.DefWriter_WriteMappingTable(local, kind, table)
            for tick, offset in ((2000, -30), (9000, 41), (15000, 42)):
                o.DefWriter_WriteClockOffset(local, FIRST_TICK + tick, offset, 0.0)
        o.Archive_CloseDefWriter(archive, local)


for rank in range(ranks):
    w, second = Writer(rank, 0), Writer(rank, 1)
    left, right = (rank - 1) % ranks, (rank + 1) % ranks
    world, back, inter = w.comm(WORLD), w.comm(REVERSED), w.comm(INTER)
    w.put("Enter", w.region(MAIN))
    for turn in range(rounds):
        w.time = second.time = FIRST_TICK + 2000 + turn * ROUND
        a, b, c, d = range(4 * turn, 4 * turn + 4)
        for request in (a, b, d):
            w.call(IRECV, ("MpiIrecvRequest", request))
        w.call(ISEND, ("MpiIsend", right, world, 7, 100, c))
        w.call(SEND, ("MpiSend", right, world, 7, 5 << 30))
        w.time += 500
        w.call(WAITALL, ("MpiRequestTest", a), ("MpiIrecv", left, world, 7, 5 << 30, b),
               ("MpiIrecv", left, world, 7, 100, a), ("MpiIsendComplete", c),
               ("MpiRequestCancelled", d))
        w.call(BCAST, ("MpiCollectiveBegin",),
               ("MpiCollectiveEnd", o.COLLECTIVE_OP_BCAST, back, 0, 0, 64))
        for comm, peer in ((back, ranks - 1 - (rank ^ 1)), (inter, rank // 2)):
            if w.odd:
                w.time += 500
                w.call(RECV, ("MpiRecv", peer, comm, 7, 8))
            else:
                w.call(SEND, ("MpiSend", peer, comm, 7, 8))
        second.call(WORK, ("ParameterInt", 0, -5), ("OmpFork", 2))
    w.put("Leave", w.region(MAIN))
    w.close()
    second.close()
o.Archive_CloseEvtFiles(archive)
o.Archive_CloseDefFiles(archive)

out = o.Archive_GetGlobalDefWriter(archive)
strings = {}


def string(text):
    if text not in strings:
        strings[text] = len(strings)
        o.GlobalDefWriter_WriteString(out, strings[text], text)
    return strings[text]


o.GlobalDefWriter_WriteClockProperties(out, 2 * 10**9, FIRST_TICK, (rounds + 1) * ROUND, 0)
o.GlobalDefWriter_WriteSystemTreeNode(out, 0, string("host"), string("node"), NONE)
o.GlobalDefWriter_WriteParameter(out, 0, string("n"), o.PARAMETER_TYPE_INT64)
for rank in range(ranks):
    o.GlobalDefWriter_WriteLocationGroup(out, rank, string(f"P#{rank}"),
                                         o.LOCATION_GROUP_TYPE_PROCESS, 0, NONE)
    for thread, events in enumerate((2 + 33 * rounds, 4 * rounds)):
        o.GlobalDefWriter_WriteLocation(out, location(rank, thread), string(f"P#{rank}T#{thread}"),
                                        o.LOCATION_TYPE_CPU_THREAD, events, rank)
for region, name in enumerate(NAMES):
    o.GlobalDefWriter_WriteRegion(out, region, string(name), string(name), string(""),
                                  o.REGION_ROLE_FUNCTION, o.PARADIGM_USER, o.REGION_FLAG_NONE,
                                  NONE, 0, 0)
everyone = list(range(ranks))
for group, members in enumerate(([location(rank, 0) for rank in everyone], everyone,
                                 everyone[::-1], everyone[::2], everyone[1::2])):
    kind = o.GROUP_TYPE_COMM_GROUP if group else o.GROUP_TYPE_COMM_LOCATIONS
    o.GlobalDefWriter_WriteGroup(out, group, string(""), kind, o.PARADIGM_MPI, o.GROUP_FLAG_NONE,
                                 members)
o.GlobalDefWriter_WriteComm(out, WORLD, string("MPI_COMM_WORLD"), 1, NONE, o.COMM_FLAG_NONE)
o.GlobalDefWriter_WriteComm(out, REVERSED, string("reversed"), 2, WORLD, o.COMM_FLAG_NONE)
o.GlobalDefWriter_WriteInterComm(out, INTER, string("inter"), 3, 4, WORLD, o.COMM_FLAG_NONE)
o.Archive_Close(archive)
