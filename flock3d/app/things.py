"""The things that can be picked and moved by hand: trees, poles, obstacles and heading positions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.camera import Camera, Point
from flock3d.geometry.vectors import Scalars
from flock3d.graphics.lines import Lines, circle, ring, segments
from flock3d.scene.keys import Changes, plain
from flock3d.scene.settings import Scene

CROWN = (0.66, 0.33)  # of a tree's height: the middle of its crown, and its radius
MOST_BALLS = 60  # along a pillar or a pole
SELECTED_COLOR = (1.0, 0.62, 0.1)


@dataclass(frozen=True, eq=False)
class Thing:
    key: str  # of its table, such as "trees.0"
    points: dict[str, Point]  # by key, the settings that move together; the first is its anchor
    centers: NDArray[Any]  # (B, 3) m, of balls that fill its body
    radii: Scalars  # (B,) m
    stands: bool = False  # on the ground, and slides along it
    # A drag that starts on a tree is more often meant for the camera.
    is_selected_first: bool = False

    @property
    def anchor(self) -> Point:
        return next(iter(self.points.values())) * (1, not self.stands, 1)

    def moved_to(self, anchor: Point) -> Changes:
        return {key: plain((point + anchor - self.anchor).round(3)) for key, point in self.points.items()}

    def outline(self, camera: Camera, opacity: float) -> list[Lines]:
        """Its body, and its spot on the ground, which shows how far away it is."""
        color, widest = (*SELECTED_COLOR, opacity), int(self.radii.argmax())
        x, _, z = max(self.radii[widest], 0.01 * camera.distance) * np.eye(3)
        spot = self.anchor * (1, 0, 1)
        lines = [circle(spot, x, z, color, 2), segments(spot, self.centers[0], color, 1.2)]
        if self.stands and np.ptp(self.radii) == 0:
            return [
                *lines,
                segments(self.centers[0], self.centers[-1], color, 3),
                circle(self.centers[-1], x, z, color, 2),
            ]
        return [*lines, ring(self.centers[widest], 1.06 * x[0], camera, color, 2.5)]


def things_in(scene: Scene) -> dict[str, Thing]:
    """By key."""
    things = []
    for table in ["goal", *(f"species.{name}.goal" for name in scene.species)] if scene.look.guides else []:
        goal = scene.get(table)
        if goal.weight and not any(goal.direction):
            things.append(Thing(table, _points(scene, table, "position"), np.array([goal.position]), np.zeros(1)))
    for index, obstacle in enumerate(scene.obstacles):
        key, (x, _, z), stands = f"obstacles.{index}", obstacle.center, obstacle.shape == "pillar"
        start, end = ((x, 0, z), (x, obstacle.height, z)) if stands else (obstacle.center,) * 2
        things.append(Thing(key, _points(scene, key, "center"), *_rod(start, end, obstacle.radius), stands))
    for index, tree in enumerate(scene.trees):
        key, crown = f"trees.{index}", np.add(tree.position, (0, CROWN[0] * tree.height, 0))
        centers, radii = _rod(tree.position, crown, 0.04 * tree.height)
        radii[-1] = CROWN[1] * tree.height
        things.append(Thing(key, _points(scene, key, "position"), centers, radii, True, True))
    for index, pole in enumerate(scene.poles):
        key = f"poles.{index}"
        things.append(Thing(key, _points(scene, key, "start", "end"), *_rod(pole.start, pole.end, 0.1), True, True))
    return {thing.key: thing for thing in things}


def _points(scene: Scene, table: str, *names: str) -> dict[str, Point]:
    return {f"{table}.{name}": np.array(scene.get(f"{table}.{name}")) for name in names}


def _rod(start: Any, end: Any, radius: float) -> tuple[NDArray[Any], Scalars]:
    count = min(1 + int(np.linalg.norm(np.subtract(end, start)) / radius), MOST_BALLS)
    return np.linspace(start, end, count), np.full(count, radius)
