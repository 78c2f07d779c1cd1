"""Slow work, done off the interface's thread with the most urgent first."""

import asyncio
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
Cancelled = Callable[[], bool]

_REDRAW = 0.05
_ONE_AT_A_TIME = threading.Lock()
"""A game that has just been left may still be winding up a search."""


class JobKind(Enum):
    """Kinds of work as the player is told of them, the most urgent first. Each has one job."""

    ANSWER = "answering"
    DRAFT = "judging"
    CORRECTION = "finding the nearest"
    COMPUTER = "thinking"
    ODDS = "finding the odds"
    CHARGES = "finding charges"
    EXPOSURE = "finding who could charge"
    THREAT = "finding threats"
    REACH = "finding its reach"


_OVERLAYS = (JobKind.EXPOSURE, JobKind.THREAT, JobKind.REACH)


@dataclass(eq=False)
class _Job:
    work: Callable[[Cancelled], Any]
    done: Callable[[Any], None]
    finished: bool = False
    interrupted: bool = False


class BackgroundJobs:
    """One thread does every job, so that no two of them share a geometry.

    `deliver` runs a callback on the interface's thread, which is where `done` and `failed` run.
    """

    def __init__(
        self,
        deliver: Callable[[Callable[[], None]], object],
        failed: Callable[[JobKind, Exception], None],
    ) -> None:
        self._deliver, self._failed = deliver, failed
        self._jobs: dict[JobKind, _Job] = {}
        self._lock = threading.Lock()
        self._running = False
        self._quiet_until = 0.0

    def start(
        self, kind: JobKind, work: Callable[[Cancelled], T], done: Callable[[T], None]
    ) -> None:
        """Begin a job, and drop any other of its kind."""
        with self._lock:
            self._jobs[kind] = _Job(work, done)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="searches", daemon=True).start()

    def drop(self, *kinds: JobKind) -> None:
        """Give up the jobs of some kinds, or of all."""
        with self._lock:
            for kind in kinds or JobKind:
                self._jobs.pop(kind, None)

    def busy(self, *kinds: JobKind) -> bool:
        """Whether an answer is still to come from a job of some kinds, or of any."""
        return any(kind in self._jobs for kind in kinds or JobKind)

    @property
    def under_way(self) -> str:
        """The work whose answer will come next, in words, if any is still to come."""
        return next((kind.value for kind in JobKind if kind in self._jobs), "")

    async def finish(self, *kinds: JobKind) -> None:
        """Wait until the answers to the jobs of some kinds have been delivered."""
        while self.busy(*kinds):
            await asyncio.sleep(_REDRAW / 10)

    def pause_for_redraw(self) -> None:
        """Pause the overlay searches while the screen redraws: Python runs one thread at once."""
        self._quiet_until = time.monotonic() + _REDRAW

    def _next(self) -> tuple[JobKind, _Job] | None:
        return next(
            ((kind, job) for kind in JobKind if (job := self._jobs.get(kind)) and not job.finished),
            None,
        )

    def _cancelled(self, job: _Job) -> bool:
        while (due := self._next()) and due[1] is job:
            if due[0] not in _OVERLAYS or time.monotonic() > self._quiet_until:
                return job.interrupted
            time.sleep(_REDRAW / 10)
        job.interrupted = True
        return True

    def _run(self) -> None:
        while True:
            with self._lock:
                if (due := self._next()) is None:
                    self._running = False
                    return
            kind, job = due
            job.interrupted = False
            try:
                with _ONE_AT_A_TIME:
                    answer = partial(job.done, job.work(partial(self._cancelled, job)))
            except Exception as error:
                answer = partial(self._failed, kind, error)
            # A job that gave way to a more urgent one has half an answer, and starts again.
            if not job.interrupted:
                job.finished = True
                self._deliver(partial(self._answer, kind, job, answer))

    def _answer(self, kind: JobKind, job: _Job, answer: Callable[[], None]) -> None:
        if self._jobs.get(kind) is job:
            self.drop(kind)
            answer()
