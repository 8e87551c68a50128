"""A snapshot of one moment: all that drawing, measuring and export ever see."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.behaviors.registry import registered_behaviors
from flock3d.behaviors.rng import size_factor
from flock3d.geometry.vectors import Mask, Rows
from flock3d.scene.hidden import resolve_ids
from flock3d.scene.settings.scene import Scene, with_view
from flock3d.scene.settings.species import FLOCK, PREDATORS, Species
from flock3d.scene.world.box import Box
from flock3d.scene.world.world import World
from flock3d.sim.attack import Attack
from flock3d.sim.birds import Birds, InterpolatedBirds, Overview, birds_of
from flock3d.sim.state import RunState
from flock3d.sim.steering_report import SteeringReport

LOOP_ROUNDING = 1e-9  # s


class Individual(NamedTuple):
    """One bird of a frame."""

    birds: Birds  # of its species
    row: int  # among those
    species: Species

    @property
    def alone(self) -> Birds:
        return self.birds.subset(np.array([self.row]))

    @property
    def position(self) -> Rows:
        """(3,) m"""
        return self.alone.positions[0].astype(float)  # type: ignore[no-any-return]

    @property
    def wingspan(self) -> float:
        return float(self.species.model.size * size_factor(self.birds.ids[self.row], self.species.variation))


class Units(NamedTuple):
    """The units of a frame. Tracks with no known scale or frame rate keep their file's own."""

    length: str = "m"
    time: str = "s"

    @property
    def speed(self) -> str:
        return f"{self.length}/{self.time}"

    def in_label(self, label: str) -> str:
        """In place of the metres and seconds that it ends with."""
        name, comma, unit = label.rpartition(", ")
        return name + comma + {"m": self.length, "s": self.time, "m/s": self.speed}.get(unit, unit)


class Span(NamedTuple):
    start: float  # s
    seconds: float


@dataclass(frozen=True, eq=False)
class Frame:
    time: float  # s
    species: Mapping[str, Birds]  # by name
    scene: Scene
    world: World
    attacks: tuple[Attack, ...] = ()  # every strike so far
    steering: SteeringReport | None = None  # of the selected bird, in the step that led here
    second: "Frame | None" = None  # the same moment of the flock that this one is compared with
    route: Rows | None = None  # (R, 3) m, the path of the centre of recorded tracks
    # By user's rule: the share of its requests that the budget has trimmed so far.
    trimmed: Mapping[str, float] = field(default_factory=dict)
    units: Units = field(default_factory=Units)
    loop: Span | None = None  # the loop that this frame belongs to
    ids_by_name: Mapping[str, int] = field(default_factory=dict)  # of recorded tracks

    def __repr__(self) -> str:
        return f"<Frame {self.summary}>"

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{name} {len(birds):,}" for name, birds in self.species.items() if len(birds))
        return f"at {self.time:g} {self.units.time}: {counts or 'no birds'}"

    @property
    def scene_time(self) -> float:
        """The time, s, by the scene's events. For tracks, `time` counts from their first sample instead."""
        return self.time + self.scene.tracks.starts_at

    @property
    def animation_time(self) -> float:
        """The time, s, by which meshes and followed nodes move. It repeats with a loop."""
        if not self.loop:
            return self.scene_time
        return self.loop.start + (self.time - self.loop.start + LOOP_ROUNDING) % self.loop.seconds

    @property
    def clock(self) -> float:
        """The time, s, for idle animation, as of leaves and perched birds. In a loop it runs forth and back."""
        if not self.loop:
            return self.scene_time
        turns = (self.time - self.loop.start) / self.loop.seconds
        return self.loop.start + self.loop.seconds / 4 * (1 - math.cos(2 * math.pi * turns))

    @property
    def strikes(self) -> int:
        return len(self.attacks)

    @property
    def catches(self) -> int:
        return sum(each.caught for each in self.attacks)

    @property
    def birds(self) -> Birds:
        return self.species[FLOCK]

    @property
    def predators(self) -> Birds:
        return self.species[PREDATORS]

    @cached_property
    def groups(self) -> list[tuple[Birds, Species]]:
        """Each species' birds, and its settings."""
        return [(self.species[name], settings) for name, settings in self.scene.all_species.items()]

    @cached_property
    def flocks(self) -> list[tuple[Birds, Species]]:
        """The species that have birds and do not hunt; failing those, the flock."""
        peaceful = [(birds, species) for birds, species in self.groups if len(birds) and not species.hunts]
        return peaceful or self.groups[:1]

    def of_flocks(self, name: str) -> NDArray[Any]:
        """One array of `Birds`, concatenated over `flocks`."""
        return concatenate_birds([birds for birds, _ in self.flocks], name)

    def overview(self) -> Overview:
        """Of `flocks` together."""
        box = self.world.box
        counts = np.array([len(birds) for birds, _ in self.flocks])
        centers, velocities, perched = map(
            np.array, zip(*(birds.overview(box) for birds, _ in self.flocks), strict=True)
        )
        shares = counts / max(counts.sum(), 1)
        center = centers[0] + box.minimum_image((centers - centers[0]).T) @ shares
        return Overview(center, shares @ velocities, int(perched.sum()))

    @cached_property
    def hidden_ids(self) -> frozenset[int]:
        """Those of `look.hidden`. A frame keeps these birds, and whatever draws or exports it leaves them out."""
        return resolve_ids(self.scene.look.hidden, self.ids_by_name)

    def shows(self, ids: ArrayLike) -> Mask:
        """Which of some birds are not hidden."""
        return np.isin(ids, list(self.hidden_ids), invert=True)

    def find(self, id: int | None) -> Individual | None:
        for birds, species in self.groups:
            row = int(np.searchsorted(birds.ids, id or 0))
            if row < len(birds) and birds.ids[row] == id:
                return Individual(birds, row, species)
        return None


def concatenate_birds(groups: list[Birds], name: str) -> NDArray[Any]:
    """One array of `Birds`, concatenated over several species."""
    return getattr(groups[0], name) if len(groups) == 1 else np.concatenate([getattr(each, name) for each in groups])


def frame_of(run: RunState, second: RunState | None = None, *, frame_type: type[Frame] = Frame) -> Frame:
    species = {name: birds_of(run.population, settings) for name, settings in run.scene.all_species.items()}
    frame = frame_type(
        run.time,
        species,
        run.scene,
        run.world,
        run.attacks,
        run.steering,
        frame_of(second, frame_type=frame_type) if second else None,
        trimmed=run.population.trimmed_shares(registered_behaviors()),
    )
    return with_view_of(frame, run.scene)


def sides(frame: Frame) -> list[Frame]:
    """The frame, and its second flock's if it has one."""
    return [frame, frame.second] if frame.second else [frame]


def with_view_of(frame: Frame, scene: Scene) -> Frame:
    """The same moment under a scene's view settings."""
    return replace(
        frame,
        scene=with_view(frame.scene, scene),
        steering=frame.steering if frame.steering and frame.steering.id == scene.look.selected else None,
        second=frame.second and with_view_of(frame.second, scene),
    )


def interpolate_frames(before: Frame, after: Frame, share: float) -> Frame:
    """The moment a share of the way from one step to the next, for smooth drawing."""
    if before is after:
        return after
    return replace(
        after,
        time=before.time + share * (after.time - before.time),
        species={
            name: _interpolate_birds(before.species.get(name), birds, share, after.world.box)
            for name, birds in after.species.items()
        },
        second=after.second and interpolate_frames(before.second or after.second, after.second, share),
    )


def _interpolate_birds(before: Birds | None, after: Birds, share: float, box: Box) -> Birds:
    if not before or not after:
        return after
    has_same_birds = before.ids is after.ids or np.array_equal(before.ids, after.ids)
    return InterpolatedBirds(before if has_same_birds else before.matched_to(after), after, share, box)
