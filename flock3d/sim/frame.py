"""A snapshot of one moment: all that drawing, measuring and export ever see."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Rows, Scalars, across, fraction, length, smoothstep, unit
from flock3d.scene.settings import Scene, with_view
from flock3d.sim.flyers import Flyers, State
from flock3d.sim.insight import Insight
from flock3d.world.box import Box
from flock3d.world.world import World


@dataclass(frozen=True, eq=False)
class Birds:
    """Birds or predators, in id order. The arrays are read-only."""

    ids: Indices  # (N,)
    positions: Rows  # (N, 3) m
    velocities: Rows  # (N, 3) m/s
    headings: Rows  # (N, 3) unit, where the beak points
    ups: Rows  # (N, 3) unit, where the back points
    states: Indices  # (N,) values of State
    wing_phases: Scalars  # (N,) 0 to 1 through a wingbeat
    efforts: Scalars  # (N,) 0 gliding to 1 flapping hardest
    folds: Scalars  # (N,) 0 spread to 1 sitting with folded wings

    def __len__(self) -> int:
        return len(self.ids)

    def flares(self, cruise_speed: float) -> Scalars:
        """How far each has reared up to land or to leave, from 0 to 1."""
        slow = smoothstep(0.5 * cruise_speed, 0.1 * cruise_speed, length(self.velocities.T))
        return np.where(self.states != State.FLYING.value, slow, 0).clip(self.folds)

    @classmethod
    def of(cls, flyers: Flyers) -> "Birds":
        return cls(**{name: _frozen_copy(getattr(flyers, name).T) for name in cls.__annotations__})


class Blend(Birds):
    """Birds between two steps. The GPU mixes the two for itself, so what is mixed here is made only if
    it is asked for. The rest is the later step's.
    """

    before: Birds
    after: Birds
    share: float
    _box: Box

    def __init__(self, before: Birds, after: Birds, share: float, box: Box) -> None:
        vars(self).update(vars(after), before=before, after=after, share=share, _box=box)
        for mixed in ("positions", "headings", "ups", "wing_phases"):
            del vars(self)[mixed]

    @property
    def moves(self) -> Rows:
        return self._box.shortest((self.after.positions - self.before.positions).T).T

    @cached_property
    def positions(self) -> Rows:
        return self._box.wrapped((self.before.positions + self.share * self.moves).T).T

    @cached_property
    def headings(self) -> Rows:
        return unit((self.before.headings + self.share * (self.after.headings - self.before.headings)).T).T

    @cached_property
    def ups(self) -> Rows:
        return unit(
            across((self.before.ups + self.share * (self.after.ups - self.before.ups)).T, self.headings.T),
            self.after.ups.T,
        ).T

    @cached_property
    def wing_phases(self) -> Scalars:
        return fraction(
            self.before.wing_phases + self.share * fraction(self.after.wing_phases - self.before.wing_phases)
        )


@dataclass(frozen=True, eq=False)
class Frame:
    time: float  # s
    birds: Birds
    predators: Birds
    scene: Scene
    world: World
    strikes: int = 0  # how often a predator has reached a bird
    insight: Insight | None = None  # into the step that led here, for the selected bird
    second: "Frame | None" = None  # the same moment of the flock that this one is compared with
    route: Rows | None = None  # (R, 3) m, the whole way that the centre of recorded tracks takes

    def find(self, id: int | None) -> tuple[Birds, int, float] | None:
        """The group, the index in it and the wingspan of the bird or predator with this id."""
        for group, model in ((self.birds, self.scene.flock.model), (self.predators, self.scene.predators.model)):
            index = int(np.searchsorted(group.ids, id or 0))
            if index < len(group) and group.ids[index] == id:
                return group, index, model.size
        return None


def sides(frame: Frame) -> list[Frame]:
    """The frame, and its second flock's if it has one."""
    return [frame, frame.second] if frame.second else [frame]


def viewed_as(frame: Frame, scene: Scene) -> Frame:
    """The same moment under a scene's view settings."""
    return replace(
        frame,
        scene=with_view(frame.scene, scene),
        insight=frame.insight if frame.insight and frame.insight.id == scene.look.selected else None,
        second=frame.second and viewed_as(frame.second, scene),
    )


def between(before: Frame, after: Frame, share: float) -> Frame:
    """The moment a share of the way from one step to the next, for smooth drawing."""
    if before is after:
        return after
    return replace(
        after,
        time=before.time + share * (after.time - before.time),
        birds=_blend(before.birds, after.birds, share, after.world.box),
        predators=_blend(before.predators, after.predators, share, after.world.box),
        second=after.second and between(before.second or after.second, after.second, share),
    )


def _blend(before: Birds, after: Birds, share: float, box: Box) -> Birds:
    return Blend(before, after, share, box) if np.array_equal(before.ids, after.ids) else after


def _frozen_copy(array: NDArray[Any]) -> NDArray[Any]:
    copied = array.copy(order="K")  # still by component, which spares a transpose
    copied.flags.writeable = False
    return copied
