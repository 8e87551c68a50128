"""Placing trees, obstacles and predators under the pointer, and removing a hunter."""

from typing import Literal

import numpy as np

from flock3d.app.editing.new_items import new_item
from flock3d.app.editing.session import Session
from flock3d.app.input.viewport import Viewport
from flock3d.app.notifications import Lifetime
from flock3d.scene.camera.orbit import Point
from flock3d.scene.keys import Changes, with_changes
from flock3d.scene.settings.species import PREDATORS
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Individual

Tool = Literal["tree", "obstacle", "predator"]

# A fraction of the picture's height. The box alone is no guide to size, since an open world's can be of any scale.
MAX_OBSTACLE_DIAMETER = 0.15


def place(session: Session, tool: Tool, viewport: Viewport) -> str | None:
    """Add what a tool makes, under the pointer. Returns the key of its gizmo, if it has one."""
    box = session.runner.latest.world.box
    if tool == "tree":
        return _append(session, "trees", _tree(session, viewport, box))
    if tool == "obstacle":
        return _append(session, "obstacles", _obstacle(session, viewport, box))
    _add_predator(session, clamp_to_box(_point_in_air(viewport, box), box, min_height=1))
    return None


def remove_hunter(session: Session, hunter: Individual) -> None:
    """Lowering a count removes the newest bird, so this one first takes that bird's position and velocity."""
    birds = hunter.birds
    name = hunter.species.name
    with session.undoable("removing a predator"):
        if can_place_birds(session):
            session.runner.place_bird(name, hunter.row, positions=birds.positions[-1], velocities=birds.velocities[-1])
        table = f"species.{name}" if name in session.edited_scene.species else name
        session.edit({f"{table}.count": len(birds) - 1, "look.selected": None})


def can_place_birds(session: Session) -> bool:
    """Placing a bird applies to both flocks, so it needs them to have the same birds."""
    compare = session.scene.compare
    may_differ = compare.enabled and (session.edits_second or any(key.endswith(".count") for key in compare.set))
    return not (may_differ or session.is_replay)


def clamp_to_box(point: Point, box: Box, min_height: float = 0) -> Point:
    """The nearest point that is at least `min_height` above the ground, and inside the box unless that is open."""
    if box.boundary != "open":
        point = point.clip(box.low[:, 0], box.high[:, 0])
    return np.maximum(point, (-np.inf, min_height, -np.inf))


def _point_in_air(viewport: Viewport, box: Box) -> Point:
    """The point under the pointer at the depth of the camera's target, or in the plane of a flat world."""
    if box.flat:
        return viewport.unproject_to_plane(viewport.pointer, float(box.center[1, 0]), box)
    return viewport.unproject_at_depth(viewport.pointer, viewport.camera.target)


def _tree(session: Session, viewport: Viewport, box: Box) -> Changes:
    position = viewport.unproject_to_plane(viewport.pointer, 0, box)
    points_at_floor = np.allclose(viewport.project(position), viewport.pointer, atol=1e-3)
    if not points_at_floor:
        position = clamp_to_box(_point_in_air(viewport, box), box) * (1, 0, 1)
    position = position.round(2)
    if np.abs(viewport.project(position)).max() > 2:
        session.notifications.show("The tree stands on the ground, outside the picture.", Lifetime.TIMED)
    return {**new_item(session.edited_scene, "trees"), "position": position}


def _obstacle(session: Session, viewport: Viewport, box: Box) -> Changes:
    obstacle = new_item(session.edited_scene, "obstacles")
    camera = viewport.camera
    max_radius = max(round(MAX_OBSTACLE_DIAMETER * camera.distance * camera.tan_half_fov, 2), 0.01)
    radius = min(obstacle["radius"], max_radius)
    center = _point_in_air(viewport, box)
    if center[1] < 0:
        center = viewport.unproject_to_plane(viewport.pointer, 0, box)
    return {**obstacle, "radius": radius, "center": clamp_to_box(center, box, min_height=radius).round(2)}


def _append(session: Session, table: str, item: Changes) -> str:
    items = session.edited_scene.get(table)
    session.edit({table: [*items, item]})
    return f"{table}.{len(items)}"


def _add_predator(session: Session, position: Point) -> None:
    scene = session.edited_scene
    changes = {"predators.count": scene.predators.count + 1}
    with session.notifications.catching_errors(), session.undoable("the new predator"):
        with_changes(scene, changes)  # at the limit, fail before an existing predator is moved
        session.edit(changes)
        if can_place_birds(session):
            session.runner.place_bird(PREDATORS, -1, positions=position.round(3))
