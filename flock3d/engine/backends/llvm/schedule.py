"""Running stages round after round, without Python. `kernels/scheduler.py` is the other half."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from flock3d.engine.backends.llvm.compiler import c_library
from flock3d.engine.backends.llvm.native import kernel
from flock3d.engine.backends.llvm.scratch import NO_SCRATCH, ScratchSize, thread_scratch
from flock3d.engine.backends.llvm.stages import Stage, address_of
from flock3d.engine.layouts import schedule as layout
from flock3d.engine.layouts.schedule import Status
from flock3d.engine.threads import available_helpers, call_helpers

PAUSE_SECONDS = 0.02  # about this often the kernel returns to Python, so that Ctrl+C is noticed
MAX_RUN_SECONDS = 0.1  # then a run ends with its round, so that Ctrl+C loses little
MIN_HELPED_SECONDS = 0.0004  # of work in a run; waking a helper takes a good part of this
MIN_ITEMS_PER_THREAD = 2
FIRST_BUDGET = 32  # items, while nothing is known of their cost

_CALLBACK = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)


@dataclass
class Pace:
    """How fast a schedule has run. It decides only when to pause and whether to use helpers."""

    budget: int = FIRST_BUDGET  # items between pauses
    round_seconds: float = np.inf  # summed over the threads


class Schedule:
    """Only one thread at a time may run it, or any other schedule that shares a stage with it."""

    def __init__(
        self, stages: Iterable[Stage], scratch_size: ScratchSize = NO_SCRATCH, pace: Pace | None = None
    ) -> None:
        """The producers of a stage's cells are put ahead of the first stage that needs them."""
        self._stages: dict[Stage, None] = {}
        for stage in stages:
            self._add(stage)
        self.scratch_size = scratch_size
        self.records = np.array([stage.record for stage in self._stages], np.int64)
        self._max_helpers = max(max(stage.items for stage in self._stages) // MIN_ITEMS_PER_THREAD - 1, 0)
        self._pace = pace or Pace()
        self._control = np.zeros(layout.CONTROL_SIZE, np.int64)
        self._control[layout.STAGES] = address_of(self.records)
        self._control[layout.STAGE_COUNT] = len(self.records)
        self._control[layout.YIELD] = _yield_address()
        self._address = address_of(self._control)

    @property
    def stages(self) -> list[Stage]:
        """In the order in which they run."""
        return list(self._stages)

    def run(self, first: int = 0, rounds: int = 1) -> int:
        """Returns how many rounds were completed: fewer than asked, if a stage or the clock ended the run."""
        control = self._control
        control[layout.ROUND] = first
        control[layout.END] = first + rounds
        control[layout.NEXT_STAGE] = 0
        is_worth_helping = self._pace.round_seconds * rounds > MIN_HELPED_SECONDS
        helpers = min(available_helpers(), self._max_helpers) if is_worth_helping else 0
        began = time.perf_counter()
        status = Status.PAUSED.value
        calls = []
        abandon = _callback("scheduler.abandon")
        try:
            if helpers:
                control[layout.IS_OPEN] = 1
                calls = call_helpers(helpers, self._assist)
            status = self._lead(began)
        finally:
            control[layout.IS_OPEN] = 0
            if status == Status.PAUSED:  # as after Ctrl+C; helpers may still be using the caller's memory
                abandon(self._address, 0, 0)
            for call in calls:
                call.cancel()
        taken = int(control[layout.ROUND]) - first
        self._pace.round_seconds = (time.perf_counter() - began) * (1 + helpers) / max(taken, 1)
        return taken

    def _add(self, stage: Stage) -> None:
        if stage not in self._stages:
            for producer in stage.producers:
                self._add(producer)
            self._stages[stage] = None

    def _lead(self, began: float) -> int:
        control, pace = self._control, self._pace
        scratch = thread_scratch(self.scratch_size)
        resumed = began
        while True:
            status = _callback("scheduler.lead")(self._address, pace.budget, scratch.address)
            if status != Status.PAUSED:
                return status
            now = time.perf_counter()
            pace.budget = int(pace.budget * min(PAUSE_SECONDS / (now - resumed + 1e-9), 8)) + 1
            resumed = now
            if now - began > MAX_RUN_SECONDS:
                control[layout.END] = min(control[layout.END], control[layout.ROUND] + 1)

    def _assist(self, index: int) -> None:
        scratch = thread_scratch(self.scratch_size)
        _callback("scheduler.assist")(self._address, index % 2 == 0, scratch.address)


@cache
def _callback(name: str) -> Callable[[int, int, int], int]:
    """ctypes releases the GIL during the call."""
    return _CALLBACK(kernel(name).address)


@cache
def _yield_address() -> int:
    function = ctypes.CDLL("kernel32").SwitchToThread if sys.platform == "win32" else c_library().sched_yield
    return ctypes.cast(function, ctypes.c_void_p).value or 0
