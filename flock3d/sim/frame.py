"""A snapshot of one moment: all that drawing, measuring and export ever see."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.behaviors.chance import size_factor
from flock3d.behaviors.registry import known
from flock3d.geometry.vectors import Indices, Rows, Scalars, normalize, reject
from flock3d.scene.settings import Scene, with_view
from flock3d.scene.settings.species import FLOCK, PREDATORS, Species, species_of
from flock3d.sim.attacks import Attack
from flock3d.sim.debug import SteeringDebug
from flock3d.sim.flight.wings import BEATS_COUNTED
from flock3d.sim.population import Population
from flock3d.sim.run_state import RunState
from flock3d.world.box import Box
from flock3d.world.world import World


@dataclass(frozen=True, eq=False)
class Birds:
    """The birds of one species, in id order. The arrays are read-only."""

    ids: Indices  # (N,)
    positions: Rows  # (N, 3) m
    velocities: Rows  # (N, 3) m/s
    headings: Rows  # (N, 3) unit, where the beak points
    ups: Rows  # (N, 3) unit, where the back points
    states: Indices  # (N,) values of State
    wing_phases: Scalars  # (N,) wingbeats so far, from 0 up to BEATS_COUNTED
    efforts: Scalars  # (N,) 0 gliding to 1 flapping hardest
    settling: Scalars  # (N,) from 0 in flight through each Settling
    channels: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # (N,) or (N, 3): what users' rules remember

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Birds: {len(self):,}>"

    def none(self) -> "Birds":
        return Birds(*(getattr(self, each.name)[:0] for each in fields(Birds) if each.name != "channels"))

    def wingspans(self, species: Species) -> Scalars:
        """(N,) m"""
        spans: Scalars = (species.model.size * size_factor(self.ids, species.variation)).astype(np.float32)
        return spans

    def quaternions(self) -> NDArray[Any]:
        """(N, 4) as x, y, z and w: the turn from a model that faces +z with its back to +y."""
        turns = np.stack([np.cross(self.ups, self.headings), self.ups, self.headings], axis=2).astype(float)
        return scipy.spatial.transform.Rotation.from_matrix(turns).as_quat() if len(self) else np.zeros((0, 4))

    @classmethod
    def of(cls, population: Population, species: Species) -> "Birds":
        behaviors = [known()[name] for name in species.behaviors]
        table, rows = population.with_state_of(behaviors).table, population.rows(species.name)

        def column(name: str, kind: Any = None) -> NDArray[Any]:
            # A vector is still stored by component, which spares a transpose.
            values = table[name].take(rows, axis=-1, mode="clip").astype(kind or table[name].dtype, copy=False).T
            values.flags.writeable = False
            return values

        return cls(
            ids=column("id", np.int64),
            positions=column("position"),
            velocities=column("velocity"),
            headings=column("heading"),
            ups=column("up"),
            states=column("state", np.int8),
            wing_phases=column("wing_phase"),
            efforts=column("effort"),
            settling=column("settling"),
            channels={name: column(name) for each in behaviors for name in each.state},
        )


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
        return self._box.minimum_image((self.after.positions - self.before.positions).T).T

    @property
    def beats(self) -> Scalars:
        beats = self.after.wing_phases - self.before.wing_phases
        return np.where(beats < 0, beats + BEATS_COUNTED, beats)

    @cached_property
    def positions(self) -> Rows:
        return self._box.wrapped((self.before.positions + self.share * self.moves).T).T

    @cached_property
    def headings(self) -> Rows:
        return normalize((self.before.headings + self.share * (self.after.headings - self.before.headings)).T).T

    @cached_property
    def ups(self) -> Rows:
        return normalize(
            reject((self.before.ups + self.share * (self.after.ups - self.before.ups)).T, self.headings.T),
            self.after.ups.T,
        ).T

    @cached_property
    def wing_phases(self) -> Scalars:
        return (self.before.wing_phases + self.share * self.beats) % BEATS_COUNTED


class Individual(NamedTuple):
    birds: Birds  # of its species
    row: int  # among those
    species: Species

    @property
    def position(self) -> Rows:
        """(3,) m"""
        return self.birds.positions[self.row].astype(float)  # type: ignore[no-any-return]

    @property
    def wingspan(self) -> float:
        return float(self.species.model.size * size_factor(self.birds.ids[self.row], self.species.variation))


class Units(NamedTuple):
    """Of tracks whose scale or frame rate is not known, they are the file's own."""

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
    attacks: tuple[Attack, ...] = ()  # each time so far that a hunter has reached a bird
    steering: SteeringDebug | None = None  # of the selected bird, in the step that led here
    second: "Frame | None" = None  # the same moment of the flock that this one is compared with
    route: Rows | None = None  # (R, 3) m, the whole way that the centre of recorded tracks takes
    faults: tuple[str, ...] = ()  # what has gone wrong with users' rules, as they are now defined
    units: Units = field(default_factory=Units)
    loop: Span | None = None  # that it is part of

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {len(birds):,}" for name, birds in self.species.items() if len(birds))
        return f"<Frame at {self.time:g} {self.units.time}: {counts or 'no birds'}>"

    def _repr_png_(self) -> bytes | None:
        from flock3d.api.pictures import as_png

        return as_png(self)

    @property
    def clock(self) -> float:
        """The time for what only stirs, such as leaves and sitting birds. In a loop it runs there and back."""
        if not self.loop:
            return self.time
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
        return [(self.species[name], settings) for name, settings in species_of(self.scene).items()]

    @cached_property
    def flocks(self) -> list[tuple[Birds, Species]]:
        """The species that have birds and do not hunt; failing those, the flock."""
        peaceful = [(birds, species) for birds, species in self.groups if len(birds) and not species.hunts]
        return peaceful or self.groups[:1]

    def of_flocks(self, name: str) -> NDArray[Any]:
        """One of their arrays, end to end."""
        return joined([birds for birds, _ in self.flocks], name)

    def find(self, id: int | None) -> Individual | None:
        for birds, species in self.groups:
            row = int(np.searchsorted(birds.ids, id or 0))
            if row < len(birds) and birds.ids[row] == id:
                return Individual(birds, row, species)
        return None


def joined(groups: list[Birds], name: str) -> NDArray[Any]:
    """One of the arrays of several species, end to end."""
    return getattr(groups[0], name) if len(groups) == 1 else np.concatenate([getattr(each, name) for each in groups])


def frame_of(run: RunState, second: RunState | None = None) -> Frame:
    species = {name: Birds.of(run.population, settings) for name, settings in species_of(run.scene).items()}
    frame = Frame(
        run.time,
        species,
        run.scene,
        run.world,
        run.attacks,
        run.steering,
        frame_of(second) if second else None,
        faults=tuple(fault.message for rule, fault in run.faults.items() if known().get(rule.name) is rule),
    )
    return viewed_as(frame, run.scene)


def sides(frame: Frame) -> list[Frame]:
    """The frame, and its second flock's if it has one."""
    return [frame, frame.second] if frame.second else [frame]


def viewed_as(frame: Frame, scene: Scene) -> Frame:
    """The same moment under a scene's view settings."""
    return replace(
        frame,
        scene=with_view(frame.scene, scene),
        steering=frame.steering if frame.steering and frame.steering.id == scene.look.selected else None,
        second=frame.second and viewed_as(frame.second, scene),
    )


def between(before: Frame, after: Frame, share: float) -> Frame:
    """The moment a share of the way from one step to the next, for smooth drawing."""
    if before is after:
        return after
    return replace(
        after,
        time=before.time + share * (after.time - before.time),
        species={
            name: _blend(before.species.get(name), birds, share, after.world.box)
            for name, birds in after.species.items()
        },
        second=after.second and between(before.second or after.second, after.second, share),
    )


def _blend(before: Birds | None, after: Birds, share: float, box: Box) -> Birds:
    return Blend(before, after, share, box) if before and np.array_equal(before.ids, after.ids) else after
