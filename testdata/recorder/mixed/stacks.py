"""Rank 2 of mixed-v3.rankline."""
import rankline
from mpi4py import MPI


@rankline.region("meeting")
def meet():
    MPI.COMM_WORLD.Barrier()


meet()
MPI.Finalize()
