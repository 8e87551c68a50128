"""Putting things down under the pointer, and taking a hunter away."""

import numpy as np

from flock3d.app.editing.new_items import new_item
from flock3d.app.editing.session import Session
from flock3d.app.input.viewport import View
from flock3d.app.notices import Notice
from flock3d.scene.camera.orbit import Point
from flock3d.scene.keys import with_changes
from flock3d.scene.settings.species import PREDATORS
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Individual

LARGEST_BALL = 0.15  # its diameter, as a share of the picture's height; an open world's box says nothing of its scale


def within(box: Box, point: Point, clearance: float) -> Point:
    """The nearest point that is so many metres above the ground, and inside a box that has sides."""
    point = point if box.boundary == "open" else point.clip(box.low[:, 0], box.high[:, 0])
    return np.maximum(point, (-np.inf, clearance, -np.inf))


def can_move_one_bird(session: Session) -> bool:
    """Both flocks take the move, so they must have the same birds."""
    compare = session.scene.compare
    differ = compare.enabled and (session.tunes_second or any(key.endswith(".count") for key in compare.set))
    return not (differ or session.is_replay)


def put_down(session: Session, tool: str, view: View) -> str | None:
    """Returns the new thing's key. What flies or floats goes as far away as the point that the camera looks at."""
    scene, box, table = session.tuned, session.runner.latest.world.box, f"{tool}s"
    in_the_air = view.as_deep_as(view.camera.target, view.pointer)
    if box.flat:
        in_the_air = view.on_level(float(box.center[1, 0]), view.pointer, box)
    if table == PREDATORS:
        with session.notices.catching(), session.history.step("the new predator"):
            with_changes(scene, more := {"predators.count": scene.predators.count + 1})
            session.tune(more)
            if can_move_one_bird(session):
                session.runner.place_bird(PREDATORS, -1, positions=within(box, in_the_air, 1).round(3))
        return None
    item = dict(new_item(scene, table))
    on_ground = view.on_level(0, view.pointer, box)
    if tool == "tree":
        sees_the_floor = np.allclose(view.camera.project([on_ground])[0], view.pointer, atol=1e-3)
        item["position"] = (on_ground if sees_the_floor else within(box, in_the_air, 0) * (1, 0, 1)).round(2)
        if np.abs(view.camera.project([item["position"]])[0]).max() > 2:
            session.notices.current = Notice("The tree stands on the ground, outside the picture.", brief=True)
    else:
        item["radius"] = min(
            item["radius"], max(round(LARGEST_BALL * view.camera.distance * view.camera.spread, 2), 0.01)
        )
        item["center"] = within(box, on_ground if in_the_air[1] < 0 else in_the_air, item["radius"]).round(2)
    session.tune({table: [*scene.get(table), item]})
    return f"{table}.{len(scene.get(table))}"


def remove_hunter(session: Session, hunter: Individual) -> None:
    """A smaller count takes the youngest away, so first this one takes over the youngest's flight."""
    birds, name = hunter.birds, hunter.species.name
    with session.history.step("removing a predator"):
        if can_move_one_bird(session):
            session.runner.place_bird(name, hunter.row, positions=birds.positions[-1], velocities=birds.velocities[-1])
        table = f"species.{name}" if name in session.tuned.species else name
        session.tune({f"{table}.count": len(birds) - 1, "look.selected": None})
