"""The birds of one species at one moment, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from flock3d.behaviors.columns import LINEAGE, State
from flock3d.behaviors.rng import size_factor
from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD
from flock3d.engine.table import Table, center_of
from flock3d.engine.vectors import normalize, reject
from flock3d.geometry.vectors import Indices, Rows, Scalars
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.sim.engines import engine_errors
from flock3d.sim.population import Population

# The column of a population that each array is taken from.
ARRAYS = {
    "positions": "position",
    "velocities": "velocity",
    "headings": "heading",
    "ups": "up",
    "states": "state",
    "wing_phases": "wing_phase",
    "efforts": "effort",
    "settling": "settling",
}


class Overview(NamedTuple):
    """The summary of some birds that the camera and the panel need for every picture."""

    center: Rows  # (3,) m
    velocity: Rows  # (3,) m/s, their mean
    perched: int


@dataclass(frozen=True, eq=False)
class Birds:
    """The birds of one species, in id order. The arrays are read-only."""

    ids: Indices  # (N,)
    positions: Rows  # (N, 3) m
    velocities: Rows  # (N, 3) m/s
    headings: Rows  # (N, 3) unit, where the beak points
    ups: Rows  # (N, 3) unit, where the back points
    states: Indices  # (N,) values of State
    wing_phases: Scalars  # (N,) wingbeats so far, from 0 up to WING_PHASE_PERIOD
    efforts: Scalars  # (N,) 0 gliding to 1 flapping hardest
    settling: Scalars  # (N,) from 0 in flight through each Settling
    channels: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # (N,) or (N, 3): users' state, and any `parent`

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Birds: {len(self):,}>"

    def subset(self, rows: Indices) -> "Birds":
        arrays = {name: getattr(self, name)[rows] for name in ("ids", *ARRAYS)}
        return Birds(**arrays, channels={name: values[rows] for name, values in self.channels.items()})

    def matched_to(self, later: "Birds") -> "Birds":
        """With the ids of later birds. Those that are not yet here are as they are then."""
        rows = np.searchsorted(self.ids, later.ids).clip(max=len(self) - 1)
        newcomers = self.ids[rows] != later.ids
        arrays = {name: getattr(self, name)[rows] for name in ARRAYS}
        for name, values in arrays.items():
            values[newcomers] = getattr(later, name)[newcomers]
        return Birds(later.ids, **arrays, channels=later.channels)

    def empty(self) -> "Birds":
        return self.subset(np.zeros(0, int))

    def overview(self, box: Box) -> Overview:
        if not len(self):
            return Overview(np.zeros(3), np.zeros(3), 0)
        center = center_of(self.positions.T, box.period)
        perched = np.count_nonzero(self.states == State.PERCHED)
        return Overview(center[:, 0].astype(float), self.velocities.mean(axis=0, dtype=float), int(perched))

    def wingspans(self, species: Species) -> Scalars:
        """(N,) m"""
        spans: Scalars = (species.model.size * size_factor(self.ids, species.variation)).astype(np.float32)
        return spans

    def quaternions(self) -> NDArray[Any]:
        """(N, 4) as x, y, z and w: the rotation of a model that faces +z with its back to +y."""
        rotations = np.stack([np.cross(self.ups, self.headings), self.ups, self.headings], axis=2).astype(float)
        return scipy.spatial.transform.Rotation.from_matrix(rotations).as_quat() if len(self) else np.zeros((0, 4))


def birds_of(population: Population, species: Species) -> Birds:
    is_on_a_gpu = population.table.device and population.group(species.name)
    return DeviceBirds(population, species) if is_on_a_gpu else _gather(population, species)


def _gather(population: Population, species: Species, which: Indices | slice = slice(None)) -> Birds:
    rows = population.rows(species.name, which)
    _, ids = population.members(species.name)
    arrays = {name: _read_column(population.table, column, rows) for name, column in ARRAYS.items()}
    return Birds(
        ids if isinstance(which, slice) else ids[which], **arrays, channels=_channels(population, species, rows)
    )


def _channels(population: Population, species: Species, rows: Indices) -> dict[str, NDArray[Any]]:
    rules = species.user_rules
    table = population.with_state_of(rules).table
    names = [*(name for each in rules for name in each.state), *(LINEAGE if population.has_births else ())]
    return {name: _read_column(table, name, rows) for name in names}


def _read_column(table: Table, column: str, rows: Indices) -> NDArray[Any]:
    """(N,) or (N, 3), read-only. A vector is a transposed view, which saves a copy."""
    values = table.take(column, rows).T
    values = values.astype(np.int8) if column == "state" else values
    values.flags.writeable = False
    return values


class DeviceBirds(Birds):
    """Birds that are on a GPU, in a table that no later step changes. An array is fetched when it is first read."""

    population: Population
    _species: Species
    _overview: Overview
    _subsets: dict[bytes, Birds]

    @engine_errors()
    def __init__(self, population: Population, species: Species) -> None:
        """The overview is taken now, or the window would have to wait for the GPU to end the next step."""
        table = population.table
        group = population.group(species.name)
        perched = (State.PERCHED.value, State.PERCHED.value)
        center, velocity = (table.mean(name, [group])[:, 0].astype(float) for name in ("position", "velocity"))
        overview = Overview(center, velocity, table.count_within(group, state=perched))
        ids = population.members(species.name)[1]
        table.finish()
        vars(self).update(ids=ids, population=population, _species=species, _overview=overview, _subsets={})

    @engine_errors()
    def __getattr__(self, name: str) -> Any:
        if name not in (*ARRAYS, "channels"):
            raise AttributeError(name)
        population = self.population
        rows = population.rows(self._species.name)
        found = (
            _channels(population, self._species, rows)
            if name == "channels"
            else _read_column(population.table, ARRAYS[name], rows)
        )
        return vars(self).setdefault(name, found)

    @engine_errors()
    def subset(self, rows: Indices) -> Birds:
        if rows.tobytes() not in self._subsets:
            self._subsets[rows.tobytes()] = _gather(self.population, self._species, rows)
        return self._subsets[rows.tobytes()]

    def overview(self, box: Box) -> Overview:
        return self._overview


class InterpolatedBirds(Birds):
    """Birds between two steps. The renderer interpolates on the GPU, so the arrays here are computed only on demand.

    Velocities, states, efforts and channels are the later step's.
    """

    before: Birds
    after: Birds
    share: float
    _box: Box

    def __init__(self, before: Birds, after: Birds, share: float, box: Box) -> None:
        vars(self).update(before=before, after=after, share=share, _box=box)

    def __getattr__(self, name: str) -> Any:
        if name not in ("ids", *ARRAYS, "channels"):
            raise AttributeError(name)
        return getattr(self.after, name)

    def subset(self, rows: Indices) -> Birds:
        return InterpolatedBirds(self.before.subset(rows), self.after.subset(rows), self.share, self._box)

    def at(self, share: float) -> "InterpolatedBirds":
        """The same birds at another moment between the two steps."""
        return InterpolatedBirds(self.before, self.after, share, self._box)

    def overview(self, box: Box) -> Overview:
        before, after = self.before.overview(box), self.after.overview(box)
        move = box.minimum_image((after.center - before.center)[:, None])[:, 0]
        return after._replace(center=after.center - (1 - self.share) * move)

    @property
    def moves(self) -> Rows:
        """(N, 3) m, over the whole step."""
        return self._box.minimum_image((self.after.positions - self.before.positions).T).T

    @property
    def beats(self) -> Scalars:
        """(N,) wingbeats, over the whole step."""
        beats = self.after.wing_phases - self.before.wing_phases
        return np.where(beats < 0, beats + WING_PHASE_PERIOD, beats)

    @cached_property
    def positions(self) -> Rows:
        return self._box.wrapped((self.before.positions + self.share * self.moves).T).T

    @cached_property
    def headings(self) -> Rows:
        blended = self.before.headings + self.share * (self.after.headings - self.before.headings)
        headings: Rows = normalize(blended.T).T
        return headings

    @cached_property
    def ups(self) -> Rows:
        blended = self.before.ups + self.share * (self.after.ups - self.before.ups)
        ups: Rows = normalize(reject(blended.T, self.headings.T), self.after.ups.T).T
        return ups

    @cached_property
    def wing_phases(self) -> Scalars:
        return (self.before.wing_phases + self.share * self.beats) % WING_PHASE_PERIOD
