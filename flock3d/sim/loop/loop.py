"""A stretch of a run that ends as it begins.

The birds as they are at its end fly on into its beginning. There each chases its ghost, which is itself as it flew the
first time, and fades into it once it has caught up. So the join is flown, round solids and within the birds' limits.
"""

import copy
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.behaviors.wingbeat import BEATS_COUNTED
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars, length, normalize, reject, smoothstep
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species
from flock3d.sim import step
from flock3d.sim.birds import Birds
from flock3d.sim.changes import in_world
from flock3d.sim.frame import Frame, Span, frame_of, sides
from flock3d.sim.simulation import Simulation
from flock3d.sim.state import RunState

FADE = 1.0  # s
SHORTEST = 2.0  # s
CAUGHT_UP = 0.12  # s of cruising, from its ghost; a fade over that is not seen
LEFT_BEHIND = 0.6

log = logging.getLogger(__name__)

Stride = Callable[[Species], float]  # the wingbeats in which its flight clip comes round


class Loop:
    """Its clock begins a whole loop early, with a rehearsal, so that cameras and trails end as they begin too."""

    def __init__(self, scene: Scene, span: Span, stride: Stride = lambda _: 1.0) -> None:
        start, seconds = span
        if seconds < SHORTEST:
            raise Flock3DError(f"a loop must last at least {SHORTEST:g} s")
        if scene.tracks.file:
            raise Flock3DError("recorded tracks are played as they are, and cannot be made to loop")
        self.scene, self._sim, self._stride = scene, Simulation(scene), stride
        self._first, self._length = int(start / scene.dt + 1e-6), max(round(seconds / scene.dt), 1)
        self._steps, self._start, self._seconds = -self._length, start, seconds
        self._beginning = copy.copy(self._sim)
        self._seams: list[_Seam] = []
        self._has_warned = False
        self._show()

    def on_its_clock(self, time: float) -> float:
        """A loop is a whole number of steps, so it may be played a little fast or slow to last as long as asked."""
        return self._start + (time - self._start) * self._length * self.scene.dt / self._seconds

    def step(self) -> None:
        self._sim.step()
        self._steps += 1
        for seam, ghost in zip(self._seams, self._sim._moment.runs, strict=False):
            seam.step(ghost)
        if self._steps + self._length == self._first:
            self._beginning = copy.copy(self._sim)
        elif self._steps >= self._first and (self._steps - self._first) % self._length == 0:
            ends, self._sim = self._sim._moment.runs, copy.copy(self._beginning)
            if [_ids(run) for run in ends] != [_ids(run) for run in self._sim._moment.runs]:
                raise Flock3DError(
                    "a loop needs the same birds at both its ends, but some are added, removed or caught"
                )
            self._seams = [
                _Seam(*pair, self._length, self._stride) for pair in zip(ends, self._sim._moment.runs, strict=True)
            ]
        self._show()

    def _show(self) -> None:
        frames = sides(self._sim.frame)
        frames[: len(self._seams)] = [seam.shown(frame) for seam, frame in zip(self._seams, frames, strict=False)]
        if not self._has_warned and any(seam.slides for seam in self._seams):
            self._has_warned = True
            log.warning("Some birds cannot fly back to where the loop begins in time, and slide. Make the loop longer.")
        span = Span(self._start, self._length * self.scene.dt)
        first, *second = (replace(each, time=self._steps * self.scene.dt, loop=span) for each in frames)
        self.frame = replace(first, second=second[0] if second else None)


def _ids(run: RunState) -> list[int]:
    return list(run.population.census.ids.tolist())


class _Seam:
    def __init__(self, end: RunState, ghost: RunState, steps: int, stride: Stride) -> None:
        # Landing is only allowed in stop mode, and here it is the ghost that says when to land.
        allowed = {f"species.{name}.perching.stop_mode": True for name in end.scene.species}
        scene = with_changes(end.scene, {"perching.stop_mode": True} | allowed)
        self._run: RunState | None = replace(end, scene=scene, plan=None)
        self._last_chance, self._stride = end.time + steps * ghost.dt - FADE, stride
        self._fades: dict[str, _Fade] = {}
        self._follow(ghost)

    @property
    def slides(self) -> bool:
        return any(fade.slides for fade in self._fades.values())

    def step(self, ghost: RunState) -> None:
        if self._run:
            self._run = step.advance(self._run)
            self._follow(ghost)

    def shown(self, ghosts: Frame) -> Frame:
        if not (run := self._run):
            return ghosts
        species, chasers = dict(ghosts.species), frame_of(run).species
        for birds, settings in ghosts.groups:
            if len(birds) and np.array_equal(birds.ids, chasers.get(settings.name, birds.none()).ids):
                fade = self._fades.setdefault(settings.name, _Fade(len(birds), settings, self._stride(settings)))
                species[settings.name] = fade.mixed(chasers[settings.name], birds, run, self._last_chance)
        if all(fade.is_over(run.time) for fade in self._fades.values()):
            self._run = None
        return replace(ghosts, species=species)

    def _follow(self, ghost: RunState) -> None:
        assert self._run
        run = self._run if self._run.world is ghost.world else in_world(self._run, ghost.world)
        self._run = replace(run, ghosts=ghost.population)


class _Fade:
    """Of one species into its ghosts."""

    def __init__(self, count: int, species: Species, stride: float) -> None:
        self._species, self._stride = species, stride
        self.slides = False  # some were too far behind to fly back
        self._begins = np.full(count, np.inf)  # s
        self._beats_ahead = np.zeros(count)  # whole strides, by which the wings differ and need not be brought together

    def is_over(self, time: float) -> bool:
        return bool((self._begins + FADE <= time).all())

    def mixed(self, birds: Birds, ghosts: Birds, run: RunState, last_chance: float) -> Birds:
        box, cruise = run.world.box, self._species.usual_speed
        offsets = box.minimum_image((ghosts.positions - birds.positions).T)
        apart = (length(offsets) + 0.3 * length((ghosts.velocities - birds.velocities).T)) / cruise
        is_with_it = (apart < CAUGHT_UP) & (birds.states == ghosts.states)
        begin = np.isinf(self._begins) & (is_with_it | (run.time + run.dt > last_chance))
        if (begin & (apart > LEFT_BEHIND)).any():
            self.slides = True
        beats = ghosts.wing_phases - birds.wing_phases
        self._begins[begin] = min(run.time, last_chance)
        self._beats_ahead[begin] = self._stride * np.rint(beats[begin] / self._stride)
        beats = (beats - self._beats_ahead + BEATS_COUNTED / 2) % BEATS_COUNTED - BEATS_COUNTED / 2
        share = smoothstep(0, FADE, np.maximum(run.time - self._begins, 0)).astype(np.float32)

        def mix(name: str) -> Any:
            own, theirs = getattr(birds, name).T, getattr(ghosts, name).T
            return np.where(share < 1, own + share * (theirs - own), theirs)

        headings = normalize(mix("headings"), ghosts.headings.T)
        # Wings keep their own count to the end, where a whole number of strides is dropped.
        phases: Scalars = np.where(share < 1, (birds.wing_phases + share * beats) % BEATS_COUNTED, ghosts.wing_phases)
        return Birds(
            ids=ghosts.ids,
            channels=ghosts.channels,
            positions=np.where(share < 1, box.wrapped(birds.positions.T + share * offsets), ghosts.positions.T).T,
            velocities=mix("velocities").T,
            headings=headings.T,
            ups=normalize(reject(mix("ups"), headings), ghosts.ups.T).T,
            states=np.where(share < 0.5, birds.states, ghosts.states),
            wing_phases=phases.astype(np.float32),
            efforts=mix("efforts"),
            settling=mix("settling"),
        )
