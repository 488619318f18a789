"""A thread for jobs that may never finish, such as writing to a full pipe."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue


class Worker:
    """Does jobs in order. Unlike a `ThreadPoolExecutor`, it is not waited for at exit."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._closed = False
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        """The job must not raise."""
        self._jobs.put(partial(job, *arguments))

    def caught_up(self) -> Future[None]:
        """A future that is done once all the jobs so far are."""
        done: Future[None] = Future()
        self.submit(done.set_result, None)
        return done

    def close(self) -> None:
        """Drop the jobs that have not begun. Never waits."""
        self._closed = True
        self.submit(lambda: None)

    def _work(self) -> None:
        job = self._jobs.get()
        while not self._closed:
            job()
            job = self._jobs.get()
