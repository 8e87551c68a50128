"""A paved square, and a car that drives across it along x."""

import numpy as np
import pygltflib as gltf
import trimesh
from PIL import Image
from scipy.spatial.transform import Rotation

from flock3d.geometry.mesh import Mesh, area_normals, convex_hull, merge_meshes, plain_mesh
from flock3d.io.exports.glb.meshes import MeshBuilder
from flock3d.io.exports.gltf_writing import GlbWriter
from scripts.models.model import Array, Model, Part

SQUARE_SIDE = 12.0  # m
SLABS_PER_TILE = 8
SLAB_SIDE = 0.5  # m
SLAB_PIXELS = 16

SPEED = 15.0  # m/s
SECONDS = 6.0  # it passes the origin halfway
FPS = 24
WHEEL_RADIUS = 0.33  # m
WHEEL_CENTERS = [(x, WHEEL_RADIUS, z) for x in (-1.3, 1.3) for z in (-0.8, 0.8)]
PAINT, GLASS, RUBBER, STEEL = (0.42, 0.03, 0.025), (0.02, 0.028, 0.035), (0.015, 0.015, 0.015), (0.45, 0.45, 0.47)
# Each is a convex hull, mirrored in z. The rows are x, y and z, m.
BODY = [(-2.0, 0.22, 0.8), (2.0, 0.22, 0.8), (-2.1, 0.55, 0.78), (2.15, 0.5, 0.72), (-1.7, 0.6, 0.88), (1.7, 0.6, 0.88)]
SHOULDER = [(-1.95, 0.92, 0.74), (0.9, 0.92, 0.8), (1.95, 0.76, 0.68)]
CABIN = [(-1.8, 0.9, 0.72), (0.95, 0.9, 0.76), (-1.25, 1.38, 0.6), (0.2, 1.38, 0.6)]
ROOF = [(-1.3, 1.37, 0.62), (0.25, 1.37, 0.62), (-1.1, 1.44, 0.5), (0.0, 1.44, 0.5)]


def square() -> Model:
    corners = SQUARE_SIDE / 2 * np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)])
    part = Part(corners, corners[:, ::2] / (SLABS_PER_TILE * SLAB_SIDE), np.array([(0, 1, 2), (0, 2, 3)]))
    return Model([[part]], _paving(), is_fitted=False)


def car_glb() -> bytes:
    """The node "Car" carries the body, and four wheels that roll."""
    file = GlbWriter()
    meshes = MeshBuilder(file)
    animation = gltf.Animation(name="drive")
    times = np.arange(round(SECONDS * FPS) + 1) / FPS
    travel = SPEED * (times - SECONDS / 2)
    key_times = file.accessor(times)
    rolling = file.accessor(Rotation.from_rotvec(np.outer(-travel / WHEEL_RADIUS, (0, 0, 1))).as_quat())

    wheel = meshes.add_static("wheel", [_wheel()])
    wheels = [
        file.add_node(gltf.Node(name=f"Wheel {number}", mesh=wheel, translation=list(center)))
        for number, center in enumerate(WHEEL_CENTERS, 1)
    ]
    for node in wheels:
        file.animate(animation, node, "rotation", key_times, rolling)
    shell = [_mirrored_hull(BODY + SHOULDER, PAINT), _mirrored_hull(CABIN, GLASS), _mirrored_hull(ROOF, PAINT)]
    car = file.add_node(gltf.Node(name="Car", mesh=meshes.add_static("body", shell), children=wheels))
    file.animate(animation, car, "translation", key_times, file.accessor(np.outer(travel, (1, 0, 0))))
    file.tree.animations.append(animation)
    return file.finished()


def _paving() -> Image.Image:
    rng = np.random.default_rng(1)
    slabs = np.kron(rng.normal(1, 0.05, (SLABS_PER_TILE,) * 2), np.ones((SLAB_PIXELS,) * 2))
    slabs[::SLAB_PIXELS] *= 0.7
    slabs[:, ::SLAB_PIXELS] *= 0.7
    grain = rng.normal(1, 0.025, slabs.shape)
    return Image.fromarray(((slabs * grain)[..., None] * (158, 152, 142)).astype(np.uint8))


def _wheel() -> Mesh:
    tyre = trimesh.creation.cylinder(WHEEL_RADIUS, 0.22, sections=20).triangles
    spokes = [trimesh.creation.box(size).triangles for size in ((0.42, 0.09, 0.24), (0.09, 0.42, 0.24))]
    return merge_meshes([_faceted(tyre, RUBBER), *(_faceted(each, STEEL) for each in spokes)])


def _mirrored_hull(half: list[tuple[float, float, float]], color: tuple[float, ...]) -> Mesh:
    points = np.vstack([half, np.multiply(half, (1, 1, -1))])
    return _faceted(points[convex_hull(points)], color)


def _faceted(corners: Array, color: tuple[float, ...]) -> Mesh:
    """From triangles, (T, 3, 3)."""
    faces = np.arange(corners.size // 3).reshape(-1, 3)
    mesh = plain_mesh(corners.reshape(-1, 3), area_normals(corners).repeat(3, axis=0), faces)
    mesh.colors[:, :3] = color
    return mesh
