"""Dragging a bird, a gizmo or a handle."""

from collections.abc import Callable

import numpy as np

from flock3d.app.editing.session import Session
from flock3d.app.input.gizmos import Gizmo, Handle
from flock3d.app.input.placing import clamp_to_box
from flock3d.app.input.selection import Selection
from flock3d.app.input.viewport import Viewport
from flock3d.scene.camera.orbit import Point
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Individual


class Drag:
    """Moves a point with the pointer: in a horizontal plane at `height`, or with None at a constant depth."""

    def __init__(self, start: Point, viewport: Viewport, height: float | None, move: Callable[[Point], None]) -> None:
        self._start = start
        self._grab_offset = viewport.project(start) - viewport.pointer
        self._height = height
        self._move = move

    def follow_pointer(self, viewport: Viewport, box: Box) -> None:
        screen_point = viewport.pointer + self._grab_offset
        if self._height is None:
            self._move(viewport.unproject_at_depth(screen_point, self._start))
        else:
            self._move(viewport.unproject_to_plane(screen_point, self._height, box))


def drag_bird(session: Session, bird: Individual, viewport: Viewport, box: Box) -> Drag:
    def move(point: Point) -> None:
        with session.undoable("moving a bird"):
            session.runner.place_bird(bird.species.name, bird.row, positions=clamp_to_box(point, box).round(3))

    return Drag(bird.position, viewport, bird.position[1] if box.flat else None, move)


def drag_gizmo(session: Session, selection: Selection, gizmo: Gizmo, viewport: Viewport, box: Box) -> Drag:
    def move(point: Point) -> None:
        selection.select(gizmo.key)
        anchor = point if gizmo.is_grounded else clamp_to_box(point, box, min_height=gizmo.radii[0])
        session.edit(gizmo.changes_to_move(anchor))

    return Drag(gizmo.anchor, viewport, 0.0 if gizmo.is_grounded else None, move)


def drag_handle(session: Session, handle: Handle, viewport: Viewport) -> Drag:
    def move(point: Point) -> None:
        if not handle.is_horizontal:
            point = _closest_on_vertical(handle.position, viewport.camera.eye, point)
        session.edit(handle.changes_to_move(point))

    return Drag(handle.position, viewport, handle.position[1] if handle.is_horizontal else None, move)


def _closest_on_vertical(base: Point, eye: Point, target: Point) -> Point:
    """The point on the vertical line through `base` that is closest to the ray from `eye` through `target`."""
    ray = (target - eye) / np.linalg.norm(target - eye)
    offset = base - eye
    rise = (offset @ ray * ray[1] - offset[1]) / max(1 - ray[1] ** 2, 0.05)  # bounded when looking straight down
    return np.array([base[0], base[1] + rise, base[2]])
