"""Gizmos: the proxies by which a tree, pole, obstacle, mesh or guide point is picked, outlined and dragged."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Scalars
from flock3d.graphics.lines import Lines, circle, ring, segments
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.keys import Changes, plain

HANDLE_RADIUS = 0.014  # half heights of the picture
OUTLINE_COLOR = (1.0, 0.62, 0.1)


class Handle(NamedTuple):
    """A point that is dragged to change one property of the selected gizmo."""

    position: Point
    color: tuple[float, float, float]
    is_horizontal: bool  # it moves in a horizontal plane, or else vertically
    changes_to_move: Callable[[Point], Changes]


class MeshHandles(NamedTuple):
    lift: Handle
    rotate: Handle
    scale: Handle


@dataclass(frozen=True, eq=False)
class Gizmo:
    key: str  # of its settings, such as "trees.0"
    points: dict[str, Point]  # the settings that move together, by key
    # The spheres that stand in for its shape when picking.
    centers: NDArray[np.float64]  # (S, 3) m
    radii: Scalars  # (S,) m
    is_grounded: bool = False  # it is dragged along the ground
    must_select_first: bool = False  # a drag that starts on scenery is usually meant for the camera
    handles: MeshHandles | None = None  # shown while it is selected

    @property
    def anchor(self) -> Point:
        """The point that follows the pointer in a drag."""
        point = self.handles.lift.position if self.handles else next(iter(self.points.values()))
        return point * (1, 0, 1) if self.is_grounded else point

    def changes_to_move(self, anchor: Point) -> Changes:
        return {key: plain((point + anchor - self.anchor).round(3)) for key, point in self.points.items()}

    def outline(self, camera: Camera, opacity: float) -> list[Lines]:
        """Lines round its body, and a footprint on the ground that shows how far away it is."""
        if self.handles:
            return _handle_lines(self.handles, camera, opacity)
        color = (*OUTLINE_COLOR, opacity)
        largest = int(self.radii.argmax())
        radius = max(self.radii[largest], 0.01 * camera.distance)
        x, _, z = radius * np.eye(3)
        foot = self.anchor * (1, 0, 1)
        lines = [circle(foot, x, z, color, 2), segments(foot, self.centers[0], color, 1.2)]
        is_cylinder = self.is_grounded and np.ptp(self.radii) == 0
        if is_cylinder:
            start, end = self.centers[0], self.centers[-1]
            return [*lines, segments(start, end, color, 3), circle(end, x, z, color, 2)]
        return [*lines, ring(self.centers[largest], 1.06 * radius, camera, color, 2.5)]


def _handle_lines(handles: MeshHandles, camera: Camera, opacity: float) -> list[Lines]:
    pivot = np.array([handles.lift.position[0], handles.rotate.position[1], handles.lift.position[2]])
    x, _, z = np.linalg.norm(handles.rotate.position - pivot) * np.eye(3)
    lines = [circle(pivot, x, z, (*OUTLINE_COLOR, opacity), 2)]
    for handle in handles:
        color = (*handle.color, opacity)
        radius = HANDLE_RADIUS * camera.tan_half_fov * float(np.linalg.norm(handle.position - camera.eye))
        lines += [segments(pivot, handle.position, color, 1.5), ring(handle.position, radius, camera, color, 7)]
    return lines
