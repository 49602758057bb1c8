"""All ranks run one loop. Rank 1 has a second, for which the others wait."""

from mpi4py import MPI


def shared_work() -> int:
    return sum(range(100000))


def refine() -> int:
    return sum(range(200000))  # SLOW


def exchange(value: int) -> int:
    return MPI.COMM_WORLD.allreduce(value)  # WAIT


for step in range(100):
    work = shared_work()
    if MPI.COMM_WORLD.rank == 1:
        work += refine()
    exchange(work)
