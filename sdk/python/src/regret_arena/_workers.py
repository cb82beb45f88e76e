"""Greenlets, on which a learner's call to the arena can wait for the next frame while other lanes go on."""

import contextvars
from collections.abc import Callable
from typing import Any

import greenlet


class Workers:
    """A stream's greenlets. One does all the work, until a call makes it wait and another takes over."""

    def __init__(self) -> None:
        self._stream = greenlet.getcurrent()
        self._all: set[Any] = set()
        self._idle: list[Any] = []

    def run(self, task: Callable[..., None], *arguments: Any) -> bool:
        """Run a task, and return whether it has finished. If not, it waits to be resumed."""
        worker = self._idle.pop() if self._idle else self._start()
        finished: bool = worker.switch((task, arguments))
        return finished

    def _start(self) -> Any:
        worker = greenlet.greenlet(self._work)
        # A notebook finds the cell that prints through a context variable.
        worker.gr_context = contextvars.copy_context()
        self._all.add(worker)
        return worker

    def _work(self, job: tuple[Callable[..., None], tuple[Any, ...]]) -> None:
        worker = greenlet.getcurrent()
        while True:
            job[0](*job[1])
            self._idle.append(worker)
            job = self._stream.switch(True)

    def current(self) -> Any:
        """Return the worker of the task that calls this."""
        worker = greenlet.getcurrent()
        if worker not in self._all:
            raise RuntimeError("a game may be called only from its own learner's methods, on their thread")
        return worker

    def wait(self) -> Any:
        """Leave the current task until its worker is switched to, and return what that passes."""
        return self._stream.switch(False)

    def end(self, worker: Any) -> None:
        self._all.remove(worker)
        worker.throw()

    def close(self) -> None:
        for worker in list(self._all):
            self.end(worker)
