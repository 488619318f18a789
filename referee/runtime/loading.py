"""Imports that the garbage collector stays out of."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_for_good() -> Iterator[None]:
    """What is made in here lives as long as the program, so the collector need never search it.

    That quickens the start, and shortens each later collection, which could hold up a ruling.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
