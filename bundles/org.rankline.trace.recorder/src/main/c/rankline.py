"""Marks regions of your own in a Rankline trace.

Without the recorder this does nothing. Regions count between MPI_Init and MPI_Finalize.

    import rankline

    with rankline.region("solve"):
        solve()

    @rankline.region("output")
    def write(): ...
"""
import contextlib
import os

__all__ = ["region"]


def _find_recorder():
    if "RANKLINE_TRACE_DIR" not in os.environ:
        return None
    try:
        import ctypes

        # Unlike CDLL, this keeps the GIL, so a region gives no other thread a turn.
        mark = ctypes.PyDLL(None).rankline_region
    except (ImportError, OSError, AttributeError):
        return None
    mark.restype = None
    return mark


_mark = _find_recorder()


class region(contextlib.ContextDecorator):
    """A named region, as a context manager or a decorator."""

    def __init__(self, name):
        if not isinstance(name, str):
            raise TypeError('a region needs a name, as in @rankline.region("solve")')
        self._name = name.encode("utf-8", "replace")

    def __enter__(self):
        if _mark:
            _mark(self._name, 1)
        return self

    def __exit__(self, *exception):
        if _mark:
            _mark(self._name, 0)
        return False
