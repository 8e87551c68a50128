"""The things that can be picked and moved by hand: trees, poles, obstacles, meshes, and what directs the flock."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.geometry.vectors import Scalars
from flock3d.graphics.lines import Lines, circle, ring, segments
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.keys import Changes, plain
from flock3d.scene.settings import Scene
from flock3d.scene.world.props import Prop
from flock3d.scene.world.world import World

CROWN = (0.66, 0.33)  # of a tree's height: the middle of its crown, and its radius
MOST_BALLS = 60  # along a pillar or a pole
HANDLE = 0.014  # half heights of the picture
SELECTED_COLOR = (1.0, 0.62, 0.1)


class Handle(NamedTuple):
    place: Point
    color: tuple[float, float, float]
    slides: bool  # on the level; else straight up and down
    moved_to: Callable[[Point], Changes]


@dataclass(frozen=True, eq=False)
class Thing:
    key: str  # of its table, such as "trees.0"
    points: dict[str, Point]  # by key, the settings that move together; the first is its anchor
    centers: NDArray[Any]  # (B, 3) m, of balls that fill its body
    radii: Scalars  # (B,) m
    stands: bool = False  # on the ground, and slides along it
    # A drag that starts on a tree is more often meant for the camera.
    is_selected_first: bool = False
    handles: tuple[Handle, ...] = ()  # shown while it is selected

    @property
    def anchor(self) -> Point:
        point = self.handles[0].place if self.handles else next(iter(self.points.values()))
        return point * (1, not self.stands, 1)

    def moved_to(self, anchor: Point) -> Changes:
        return {key: plain((point + anchor - self.anchor).round(3)) for key, point in self.points.items()}

    def outline(self, camera: Camera, opacity: float) -> list[Lines]:
        """Its body, and its spot on the ground, which shows how far away it is."""
        color, widest = (*SELECTED_COLOR, opacity), int(self.radii.argmax())
        if self.handles:
            return self._handle_lines(camera, opacity)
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

    def _handle_lines(self, camera: Camera, opacity: float) -> list[Lines]:
        middle = np.array([self.handles[0].place[0], self.handles[1].place[1], self.handles[0].place[2]])
        x, _, z = np.linalg.norm(self.handles[1].place - middle) * np.eye(3)
        lines = [circle(middle, x, z, (*SELECTED_COLOR, opacity), 2)]
        for place, color, *_ in self.handles:
            size = HANDLE * camera.spread * float(np.linalg.norm(place - camera.eye))
            lines += [segments(middle, place, (*color, opacity), 1.5), ring(place, size, camera, (*color, opacity), 7)]
        return lines


def things_in(scene: Scene, world: World) -> dict[str, Thing]:
    """By key. The world has the meshes' shapes."""
    things = []
    for owner in ["", *(f"species.{name}." for name in scene.species)] if scene.look.guides else []:
        things += [each for each in _directions(scene, owner) if not owner or _is_its_own(scene, each.key)]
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
    shapes = {prop.settings.path: prop.shape for prop in world.props}
    for index, mesh in enumerate(scene.meshes):
        if mesh.path in shapes:
            things.append(_mesh(f"meshes.{index}", Prop(mesh, shapes[mesh.path], world.box)))
    return {thing.key: thing for thing in things}


def _directions(scene: Scene, owner: str) -> Iterator[Thing]:
    """The points that a species is drawn to. `owner` begins their keys."""

    def dot(key: str, setting: str) -> Thing:
        place = np.array(scene.get(owner + setting))
        return Thing(owner + key, {owner + setting: place}, place[None], np.zeros(1))

    goal, curve, formation = (scene.get(owner + table) for table in ("goal", "curve", "formation"))
    if goal.weight and not any(goal.direction):
        yield dot("goal", "goal.position")
    if formation.figure:
        yield dot("formation", "formation.center")
    if curve.file.lower().endswith(".svg"):
        yield dot("curve", "curve.center")
    for index in () if curve.file else range(len(curve.points)):
        yield dot(f"curve.points.{index}", f"curve.points.{index}")


def _is_its_own(scene: Scene, key: str) -> bool:
    """Or else a species has it from the scene, and moves with that."""
    _, name, table, *_ = key.split(".")
    return table in scene.species[name]


def _mesh(key: str, prop: Prop) -> Thing:
    """Its handles lift it, turn it and resize it. The last two act about its foot, wherever its origin is."""
    settings, (low, high), origin = prop.settings, prop.bounds.T, np.array(prop.settings.position)
    own_low, own_high = prop.shape.bounds
    foot = prop.to_world(prop.shape.middle)[:, 0] * (1, 0, 1) + (0, max(low[1], 0), 0)
    reach = min(
        0.5 * settings.scale * float(np.linalg.norm(np.sort(own_high - own_low)[:2])), 0.4 * prop.box.size[0, 0]
    )
    top, yaw = np.array([foot[0], high[1] + 0.15 * reach, foot[2]]), np.radians(settings.rotation[1])
    ahead, aside = reach * np.array([(np.sin(yaw), 0, np.cos(yaw)), (np.cos(yaw), 0, -np.sin(yaw))])

    def lifted(point: Point) -> Changes:
        return {f"{key}.position": (origin + point - top).round(3)}

    def turned(point: Point) -> Changes:
        turn = Rotation.from_euler("y", round(np.degrees(np.arctan2(*(point - foot)[::2]) - yaw)), degrees=True)
        x, y, z = settings.rotation
        rotation = [x, round((y + turn.as_rotvec(degrees=True)[1]) % 360, 3), z]
        if z:  # which is applied after the turn about y
            rotation = (
                (turn * Rotation.from_euler("xyz", settings.rotation, degrees=True))
                .as_euler("xyz", degrees=True)
                .round(3)
            )
        return {f"{key}.rotation": rotation, f"{key}.position": (foot + turn.apply(origin - foot)).round(3)}

    def resized(point: Point) -> Changes:
        scale = float(f"{np.clip(settings.scale * max(np.linalg.norm(point - foot) / reach, 0.05), 1e-6, 1e4):.3g}")
        return {f"{key}.scale": scale, f"{key}.position": (foot + (origin - foot) * scale / settings.scale).round(3)}

    handles = (
        Handle(top, (0.45, 0.85, 0.35), False, lifted),
        Handle(foot + ahead, (0.3, 0.6, 1.0), True, turned),
        Handle(foot + aside, (1.0, 0.35, 0.3), True, resized),
    )
    centers = prop.to_world(prop.shape.samples).T
    radii = np.full(len(centers), 0.045 * settings.scale * np.linalg.norm(own_high - own_low))
    return Thing(key, {f"{key}.position": origin}, centers, radii, True, True, handles)


def _points(scene: Scene, table: str, *names: str) -> dict[str, Point]:
    return {f"{table}.{name}": np.array(scene.get(f"{table}.{name}")) for name in names}


def _rod(start: Any, end: Any, radius: float) -> tuple[NDArray[Any], Scalars]:
    count = min(1 + int(np.linalg.norm(np.subtract(end, start)) / radius), MOST_BALLS)
    return np.linspace(start, end, count), np.full(count, radius)
