"""Building the gizmos of a scene."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from flock3d.app.input.gizmos import Gizmo
from flock3d.app.input.mesh_gizmo import mesh_gizmo
from flock3d.geometry.vectors import Scalars
from flock3d.scene.camera.orbit import Point
from flock3d.scene.settings import Scene
from flock3d.scene.world.props import Prop
from flock3d.scene.world.world import World

# As fractions of a tree's height.
CROWN_HEIGHT = 0.66
CROWN_RADIUS = 0.33
TRUNK_RADIUS = 0.04
POLE_RADIUS = 0.1  # m
MAX_CAPSULE_SPHERES = 60


def gizmo_inputs(scene: Scene, world: World, time: float) -> tuple[object, ...]:
    """Everything that `build_gizmos` reads, as a cache key."""
    guides = (scene.look.guides, scene.goal, scene.curve, scene.formation, scene.species, scene.marks)
    playheads = (prop.playhead(time) for prop in world.animated_props)
    return (*guides, scene.obstacles, scene.trees, scene.poles, scene.meshes, world, *playheads)


def build_gizmos(scene: Scene, world: World, time: float) -> dict[str, Gizmo]:
    """All gizmos, by key."""
    gizmos = [*_guides(scene, world), *_obstacles(scene), *_trees(scene), *_poles(scene), *_meshes(scene, world, time)]
    return {gizmo.key: gizmo for gizmo in gizmos}


def _guides(scene: Scene, world: World) -> Iterator[Gizmo]:
    """The points that attract birds. A species has its own only where it overrides the scene's table."""
    if scene.look.guides is False:
        return
    for key, setting in _guide_points(scene, ""):
        yield _point_gizmo(scene, key, setting)
    for index, mark in enumerate(scene.marks):
        center = world.box.on_plane(mark.position)
        yield Gizmo(f"marks.{index}", {f"marks.{index}.position": center}, center[None], np.zeros(1))
    for name, overrides in scene.species.items():
        prefix = f"species.{name}."
        for key, setting in _guide_points(scene, prefix):
            if key.split(".")[0] in overrides:
                yield _point_gizmo(scene, prefix + key, prefix + setting)


def _guide_points(scene: Scene, prefix: str) -> Iterator[tuple[str, str]]:
    """Yield each guide's key and the key of its position, both relative to `prefix`."""
    goal, curve, formation = (scene.get(prefix + table) for table in ("goal", "curve", "formation"))
    if goal.weight and not (any(goal.direction) or goal.follow):
        yield "goal", "goal.position"
    if formation.figure:
        yield "formation", "formation.center"
    if curve.file.lower().endswith(".svg"):
        yield "curve", "curve.center"
    if not curve.file:
        for index in range(len(curve.points)):
            yield f"curve.points.{index}", f"curve.points.{index}"


def _point_gizmo(scene: Scene, key: str, setting: str) -> Gizmo:
    position = np.array(scene.get(setting))
    return Gizmo(key, {setting: position}, position[None], np.zeros(1))


def _obstacles(scene: Scene) -> Iterator[Gizmo]:
    for index, obstacle in enumerate(scene.obstacles):
        key = f"obstacles.{index}"
        is_pillar = obstacle.shape == "pillar"
        x, _, z = obstacle.center
        if is_pillar:
            centers, radii = _capsule((x, 0, z), (x, obstacle.height, z), obstacle.radius)
        else:
            centers, radii = _capsule(obstacle.center, obstacle.center, obstacle.radius)
        yield Gizmo(key, _points(scene, key, "center"), centers, radii, is_grounded=is_pillar)


def _trees(scene: Scene) -> Iterator[Gizmo]:
    for index, tree in enumerate(scene.trees):
        key = f"trees.{index}"
        crown = np.add(tree.position, (0, CROWN_HEIGHT * tree.height, 0))
        centers, radii = _capsule(tree.position, crown, TRUNK_RADIUS * tree.height)
        radii[-1] = CROWN_RADIUS * tree.height
        yield Gizmo(key, _points(scene, key, "position"), centers, radii, is_grounded=True, must_select_first=True)


def _poles(scene: Scene) -> Iterator[Gizmo]:
    for index, pole in enumerate(scene.poles):
        key = f"poles.{index}"
        centers, radii = _capsule(pole.start, pole.end, POLE_RADIUS)
        yield Gizmo(key, _points(scene, key, "start", "end"), centers, radii, is_grounded=True, must_select_first=True)


def _meshes(scene: Scene, world: World, time: float) -> Iterator[Gizmo]:
    """The world may lag behind the scene, so it supplies only the assets. A mesh that it lacks has no gizmo yet."""
    animated = {prop.settings.path: prop for prop in world.animated_props}
    for index, mesh in enumerate(scene.meshes):
        asset = world.mesh_assets.get(mesh.path)
        if mesh.animate and mesh.path in animated:
            moving = animated[mesh.path].asset
            asset = moving.still or moving.bounding_boxes(time - scene.start_of(mesh))
        if asset:
            yield mesh_gizmo(f"meshes.{index}", Prop(mesh, asset, world.box))


def _points(scene: Scene, table: str, *names: str) -> dict[str, Point]:
    return {f"{table}.{name}": np.array(scene.get(f"{table}.{name}")) for name in names}


def _capsule(start: ArrayLike, end: ArrayLike, radius: float) -> tuple[NDArray[np.float64], Scalars]:
    """The centres and radii of spheres that fill a capsule."""
    first, last = np.asarray(start, float), np.asarray(end, float)
    count = min(1 + int(np.linalg.norm(last - first) / radius), MAX_CAPSULE_SPHERES)
    return np.linspace(first, last, count), np.full(count, radius)
