"""All that changes during a run, as one value."""

import copy
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from flock3d.scene.settings import Event, Scene
from flock3d.sim.flyers import Flyers
from flock3d.sim.insight import Insight
from flock3d.world.world import World


class LiveChange(Event):
    """An event that was made with `set`, and not written in the scene."""


@dataclass(eq=False)
class RunState:
    scene: Scene
    world: World
    dt: float  # s; the scene's when the run began
    birds: Flyers
    predators: Flyers
    random: np.random.Generator
    next_id: int = 0
    steps: int = 0
    pending: deque[Event] = field(default_factory=deque)  # events still to come, in firing order
    history: list[Event] = field(default_factory=list)  # every change made so far, scripted or live
    stop_mode_off_for: float = 0.0  # s
    waypoint: int = 0  # how many the leader has passed
    strikes: int = 0
    insight: Insight | None = None  # into the last step
    rescues: int = 0  # times that steering failed and a flyer had to be held inside the box or outside a solid
    second: "RunState | None" = None  # the flock that this one is compared with

    @property
    def time(self) -> float:
        return self.steps * self.dt

    @property
    def nbytes(self) -> int:
        return self.birds.nbytes + (self.second.nbytes if self.second else 0)

    def copy(self) -> "RunState":
        """An independent copy, which steps to the same bits. The immutable parts are shared."""
        runs = (self, self.second or self)
        shared = {id(part): part for run in runs for part in (run.scene, run.world)}
        shallow = {id(events): copy.copy(events) for run in runs for events in (run.pending, run.history)}
        return copy.deepcopy(self, shared | shallow)
