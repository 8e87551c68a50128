"""What the world's animation gives a step: tables for its kernels, and the poses of the colliders that move.

They are baked for a window of steps at a time, which the compiled step can run through without Python.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.distance_fields import FIELDS, THREATS
from flock3d.engine.table import Array, Table
from flock3d.geometry.models.poses import Poses
from flock3d.scene.world.animated_props import MAX_PART_SPEED, AnimatedProp
from flock3d.scene.world.distance_fields import WorldFields, world_fields
from flock3d.scene.world.props import Prop
from flock3d.scene.world.world import World

WINDOW_STEPS = 128

Columns = dict[str, NDArray[Any]]  # each (steps, rows) or (steps, rows, 3)


class TableSequence(NamedTuple):
    like: Table
    data: Array  # (WINDOW_STEPS, components, capacity)

    @classmethod
    def of(cls, columns: Columns) -> "TableSequence":
        like = Table.of(**{name: values[0].T for name, values in columns.items()})
        data = np.zeros((WINDOW_STEPS, *like.size), like.data.dtype)
        for name, values in columns.items():
            dtype, offset = like.dtypes[name], like.offsets[name]
            components = data[:, offset : offset + dtype.components, : like.count].view(dtype.scalar)
            components[:] = np.atleast_3d(values).swapaxes(1, 2)
        return cls(like, data)


class ColliderMotion(NamedTuple):
    """Of a prop's P colliders, at the start of each step of a window, and at the end of the last."""

    poses: Poses
    is_cut: NDArray[np.bool_]  # (WINDOW_STEPS, P), in each step


@dataclass(frozen=True, eq=False)
class AnimationWindow:
    world: World
    dt: float  # s
    first_step: int

    def table(self, name: str, step: int) -> Table:
        like, data = self.sequence(name)
        return like.with_data(data[step - self.first_step])

    def sequence(self, name: str) -> TableSequence:
        """`name` is FIELDS, THREATS or the value of a `follow`."""
        if name not in self._sequences:
            self._sequences[name] = TableSequence.of(self._columns(name))
        return self._sequences[name]

    @cached_property
    def motions(self) -> dict[AnimatedProp, ColliderMotion]:
        """Of those that concern birds."""
        motions = {}
        for prop in filter(lambda each: each.concerns_birds, self.world.animated_props):
            poses = prop.collider_poses(self._times)
            speeds = np.linalg.norm(np.diff(poses.origins, axis=0), axis=2) / self.dt
            motions[prop] = ColliderMotion(poses, speeds > MAX_PART_SPEED)
        return motions

    @cached_property
    def _sequences(self) -> dict[str, TableSequence]:
        return {}

    @property
    def _times(self) -> NDArray[Any]:
        return (self.first_step + np.arange(WINDOW_STEPS + 1)) * self.dt

    def _columns(self, name: str) -> Columns:
        world = self.world
        fields = world_fields(world)
        if name == FIELDS:
            still = _held({key: fields.grids[key][..., : fields.grids.count].T for key in fields.grids.dtypes})
            return _joined([still, *(self._grids(prop, fields) for prop in world.avoided_animated_props)])
        if name == THREATS:
            return _joined([self._threat(prop, fields) for prop in world.threats])
        return {"position": world.followed[name].positions(self._times[:-1])[:, None]}

    def _grids(self, prop: AnimatedProp, fields: WorldFields) -> Columns:
        origins, rotations, scales = (each[:-1] for each in self.motions[prop].poses)
        parts = fields.rows_of(prop.asset.colliders)
        axes = {f"{axis}_axis": rotations[..., index] for index, axis in enumerate("xyz")}
        return _held(parts) | axes | {"position": origins, "cell": scales * parts["cell"]}

    def _threat(self, prop: Prop | AnimatedProp, fields: WorldFields) -> Columns:
        """A field, with its `startle`, and the `velocity` and angular velocity, `spin`, of its centre in the step."""
        if isinstance(prop, Prop):
            grids = _held(fields.placed_rows(prop))
            velocities = spins = np.zeros((WINDOW_STEPS, 1, 3))
        else:
            grids = self._grids(prop, fields)
            (origins, rotations, _), is_cut = self.motions[prop]
            rates = ~is_cut[..., None] / self.dt
            velocities = rates * np.diff(origins, axis=0)
            # Half the sum of each axis crossed with its next value is the sine of the turn, along its axis.
            spins = rates * np.cross(rotations[:-1], rotations[1:], axis=-2).sum(axis=-1) / 2
        ones = np.ones(velocities.shape[:2])
        settings = {"startle": prop.settings.startle * ones, "is_solid": prop.settings.avoid * ones}
        return grids | settings | {"velocity": velocities, "spin": spins}


def window_at(world: World, dt: float, step: int) -> AnimationWindow:
    return _window(world, dt, step - step % WINDOW_STEPS)


_window = lru_cache(maxsize=4)(AnimationWindow)


def _held(rows: Columns) -> Columns:
    """The same rows at every step."""
    return {name: np.broadcast_to(values, (WINDOW_STEPS, *values.shape)) for name, values in rows.items()}


def _joined(groups: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([each[name] for each in groups], axis=1) for name in groups[0]}
