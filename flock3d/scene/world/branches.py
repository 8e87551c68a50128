"""Straight, tapering segments of wood: the branches of trees, poles and their posts."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import numpy as np

from flock3d.geometry.vectors import Rows, Scalars


@dataclass(frozen=True, eq=False)
class Branches:
    starts: Rows  # (M, 3) m
    ends: Rows  # (M, 3) m
    radii: Scalars  # (M,) m, at the start
    end_radii: Scalars  # (M,) m

    def __post_init__(self) -> None:
        for field in fields(self):  # they are cached, and users reach them through `frame.world`
            getattr(self, field.name).flags.writeable = False

    def __len__(self) -> int:
        return len(self.radii)

    @classmethod
    def from_table(cls, table: Iterable[Iterable[float]]) -> "Branches":
        """From rows of start x, y, z, end x, y, z, radius and end radius."""
        rows = np.array(table, np.float32).reshape(-1, 8)
        return cls(rows[:, :3], rows[:, 3:6], rows[:, 6], rows[:, 7])

    @classmethod
    def join(cls, parts: Iterable["Branches"]) -> "Branches":
        tables = [np.column_stack([part.starts, part.ends, part.radii, part.end_radii]) for part in parts]
        return cls.from_table(np.concatenate([np.empty((0, 8)), *tables]))
