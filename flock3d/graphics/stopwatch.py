"""How long pictures take to draw, apart from any wait for the screen."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

import moderngl

from flock3d.engine.opengl.context import Context, is_software
from flock3d.graphics.quality import Quality

IN_FLIGHT = 3  # pictures that a driver may have queued; asking for the time of one of those would wait for it
MOST_SIDES = 2  # in a picture, each with a query of its own

Timed = Callable[[], AbstractContextManager[object]]  # goes round the draw calls of one side


class Timing(NamedTuple):
    quality: Quality
    seconds: float


class Stopwatch:
    """A GPU times its own work with timer queries, which are read some pictures later, so nothing waits.

    A software renderer's queries miss most of its work: llvmpipe gives 0.1 ms for a picture of 50 ms. There, and where
    the queries give nothing, the picture is waited for and timed by the clock.
    """

    def __init__(self, gl: Context, uses_queries: bool = True) -> None:
        self._gl = gl
        self.uses_queries = uses_queries and not is_software(gl)
        self._queries = itertools.cycle([gl.query(time=True) for _ in range((IN_FLIGHT + 1) * MOST_SIDES)])
        self._in_flight: deque[tuple[Quality, list[moderngl.Query]]] = deque()
        self.latest: Timing | None = None  # what the last picture brought in; with queries, an earlier one's time

    def picture(self, quality: Quality) -> AbstractContextManager[Timed]:
        """Goes round the making of a picture."""
        self.latest = None
        return self._by_queries(quality) if self.uses_queries else self._by_the_clock(quality)

    @contextmanager
    def _by_the_clock(self, quality: Quality) -> Iterator[Timed]:
        self._gl.finish()  # the last frame may still be waiting for the screen
        began = time.perf_counter()
        yield nullcontext
        self._gl.finish()
        self.latest = Timing(quality, time.perf_counter() - began)

    @contextmanager
    def _by_queries(self, quality: Quality) -> Iterator[Timed]:
        queries: list[moderngl.Query] = []

        @contextmanager
        def timed() -> Iterator[None]:
            queries.append(next(self._queries))
            with queries[-1]:
                yield

        yield timed
        self._in_flight.append((quality, queries))
        if len(self._in_flight) > IN_FLIGHT:
            self._read(*self._in_flight.popleft())

    def _read(self, quality: Quality, queries: list[moderngl.Query]) -> None:
        nanoseconds = sum(query.elapsed for query in queries)
        if nanoseconds:
            self.latest = Timing(quality, nanoseconds / 1e9)
        else:
            self.uses_queries = False
