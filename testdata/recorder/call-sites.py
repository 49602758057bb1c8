"""Calls MPI from stacks that are easy to mix up, and prints for each barrier what Python itself
says of the stack, outermost first. With the argument "ctypes" it calls MPICH without mpi4py."""
import functools
import os
import sys
import threading

import rankline

if sys.argv[1] == "ctypes":
    import ctypes

    mpich = ctypes.CDLL(None)
    mpich.MPI_Init_thread(None, None, 2, ctypes.byref(ctypes.c_int()))
    mpi_barrier, finalize = functools.partial(mpich.MPI_Barrier, 0x44000001), mpich.MPI_Finalize
else:
    from mpi4py import MPI

    mpi_barrier, finalize = MPI.COMM_SELF.Barrier, MPI.Finalize


def tell():
    frames, frame = [], sys._getframe(1)
    while frame:
        code = frame.f_code
        name = getattr(code, "co_qualname", code.co_name)
        frames.insert(0, f"{name}@{os.path.basename(code.co_filename)}:{frame.f_lineno}")
        frame = frame.f_back
    sys.stdout.buffer.write((" ".join(frames) + "\n").encode())


def barrier():
    tell(), mpi_barrier()


@rankline.region("décor")
def branch(path):
    if path == 1:
        barrier()
    elif path & 1:
        branch(path >> 1)
    else:
        branch(path >> 1)


class Gitterä:
    def __init__(self):
        barrier()

    def 步(self):
        for _ in range(2):
            barrier()
            yield


for _ in range(20):
    Gitterä()
with rankline.region("outer"):
    for path in range(1, 8):
        branch(path)
list(Gitterä().步())
list(map(lambda _: barrier(), [1, 2]))
# Each code object is freed before the next takes its address.
for i in range(10):
    exec(compile("\n" * (i // 2 * 150) + "barrier()", f"made{i % 2}.py", "exec"))
exec(compile("x = [i, -i]\n" * 900 + "while i:\n" + "\n" * 300 + "  i -= 3; barrier()", "long.py", "exec"))
thread = threading.Thread(target=barrier)
thread.start()
thread.join()
finalize()
