"""Measuring how long frames take to draw, excluding any wait for vsync."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

import moderngl

from flock3d.engine.opengl.context import Context, is_software
from flock3d.graphics.quality import Quality

IN_FLIGHT = 3  # that a driver may have queued; reading the query of one of them would stall
MAX_QUERIES_PER_FRAME = 2  # one for each side of a split view

TimerScope = Callable[[], AbstractContextManager[object]]  # wraps the draw calls of one side


class Timing(NamedTuple):
    quality: Quality
    seconds: float


class FrameTimer:
    """Times frames with timer queries, which are read a few frames later so that nothing stalls.

    A software renderer's queries miss most of its work: llvmpipe reports 0.1 ms for a frame of 50 ms. There, and where
    queries return zero, the timer waits for the frame and uses the wall clock.
    """

    def __init__(self, gl: Context, uses_queries: bool = True) -> None:
        self._gl = gl
        self.uses_queries = uses_queries and not is_software(gl)
        pool_size = (IN_FLIGHT + 1) * MAX_QUERIES_PER_FRAME
        self._query_pool = itertools.cycle([gl.query(time=True) for _ in range(pool_size)])
        self._in_flight: deque[tuple[Quality, list[moderngl.Query]]] = deque()
        self.latest: Timing | None = None  # the result of the last `measure`; with queries, it is an earlier frame's

    def measure(self, quality: Quality) -> AbstractContextManager[TimerScope]:
        """Wrap the drawing of one frame, and pass what it yields to the renderer."""
        self.latest = None
        return self._measure_by_queries(quality) if self.uses_queries else self._measure_by_clock(quality)

    @contextmanager
    def _measure_by_clock(self, quality: Quality) -> Iterator[TimerScope]:
        self._gl.finish()  # the previous frame may still be waiting for vsync
        start = time.perf_counter()
        yield nullcontext
        self._gl.finish()
        self.latest = Timing(quality, time.perf_counter() - start)

    @contextmanager
    def _measure_by_queries(self, quality: Quality) -> Iterator[TimerScope]:
        queries: list[moderngl.Query] = []

        @contextmanager
        def scope() -> Iterator[None]:
            queries.append(next(self._query_pool))
            with queries[-1]:
                yield

        yield scope
        self._in_flight.append((quality, queries))
        if len(self._in_flight) > IN_FLIGHT:
            self._read_oldest()

    def _read_oldest(self) -> None:
        quality, queries = self._in_flight.popleft()
        nanoseconds = sum(query.elapsed for query in queries)
        if nanoseconds:
            self.latest = Timing(quality, nanoseconds / 1e9)
        else:
            self.uses_queries = False
