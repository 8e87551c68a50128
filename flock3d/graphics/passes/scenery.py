"""Trees, poles, obstacles and meshes, and their shadows."""

from typing import NamedTuple

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.scenery import Detail, Surface
from flock3d.graphics.gl.programs import Defines, Drawing, Shaders, interleaved, refill
from flock3d.graphics.passes.props import PropPass
from flock3d.graphics.passes.shadow_maps import Matrix, ShadowMap, corners_of, lifted
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.world.surfaces import surfaces_of
from flock3d.scene.world.world import World

FINE_FROM = {Detail.NEAR: 330, Detail.LAVISH: 110}  # pixels of a tree's height
MATERIALS = {"wood": "WOOD", "leaves": "LEAVES", "obstacles": "STONE"}


class _Range(NamedTuple):
    material: str
    first: int  # corner
    corners: int


class Scenery:
    """The meshes are rebuilt only when the world changes, and the shadows only when it or the sun does."""

    def __init__(self, gl: Context, shaders: Shaders) -> None:
        self._vertices, self._faces = gl.buffer(reserve=48), gl.buffer(reserve=12)
        inputs = (self._vertices, "", {"in_position": 3, "in_normal": 3, "in_color": 4, "in_grain": 2})
        self._solid, self._caster = (
            Drawing(shaders, name, name, inputs, self._faces) for name in ("scenery/procedural", "scenery/depth")
        )
        self._shade, self.props = (
            Drawing(shaders, "scenery/ground_shadow", "scenery/ground_shadow"),
            PropPass(gl, shaders),
        )
        self._ranges: list[_Range] = []
        self._outline = np.zeros((0, 3))  # points that hold it all between them
        self._patch = (0.0, 0.0, 0.0, 0.0)
        self.built: tuple[object, ...] = ()
        self._mapped: tuple[object, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not len(self._outline)

    def prepare(self, world: World, camera: Camera, height: int, quality: Quality) -> None:
        detail = _detail(world, camera, height, quality)
        if (world, detail) == self.built:
            return
        self.built, surfaces = (world, detail), surfaces_of(world, detail)
        whole, sizes = Surface.join(surfaces.values()), [each.faces.size for each in surfaces.values()]
        refill(self._vertices, interleaved(whole.positions, whole.normals, whole.colors, whole.grain))
        refill(self._faces, np.ascontiguousarray(whole.faces, np.uint32))
        firsts = (np.cumsum(sizes) - sizes).tolist()
        self._ranges = [
            _Range(MATERIALS[name], *each) for name, *each in zip(surfaces, firsts, sizes, strict=True) if each[1]
        ]
        self.props.prepare(world.props)
        self._outline = np.vstack([whole.positions[::7], *(corners_of(prop.bounds) for prop in self.props.shown)])

    def map_shadows(self, shadows: ShadowMap, to_light: Point, size: int) -> None:
        """Call before the picture is begun, since it draws elsewhere."""
        if self.is_empty or (wanted := (*self.built, *to_light, size)) == self._mapped:
            return
        self._mapped, sun = wanted, lifted(to_light)
        shadows.draw(size, self._outline, to_light, self._cast)
        flat = self._outline[:, ::2] - sun[::2] * self._outline[:, 1:2].clip(0) / sun[1]
        margin = 0.03 * np.ptp(flat, axis=0) + 0.5
        self._patch = (*(flat.min(axis=0) - margin), *(flat.max(axis=0) + margin))

    def draw_shadows(self, defines: Defines) -> None:
        """On the level ground."""
        if not self.is_empty:
            self._shade.render(defines, moderngl.TRIANGLE_STRIP, 4, patch_of_ground=self._patch)

    def draw(self, defines: Defines) -> None:
        for material, first, corners in self._ranges:
            self._solid.render((*defines, material), vertices=corners, first=first)
        self.props.draw(defines)

    def _cast(self, to_map: Matrix) -> None:
        for _, first, corners in self._ranges:
            self._caster.render((), vertices=corners, first=first, to_map=to_map)
        self.props.cast(to_map)


def _detail(world: World, camera: Camera, height: int, quality: Quality) -> Detail:
    tops = [(wood.starts[0], wood.ends[:, 1].max()) for wood in world.trees]
    sizes = [
        (top - foot[1]) / (np.linalg.norm(np.add(foot, (0, top / 2, 0)) - camera.eye) + 1e-9) for foot, top in tops
    ]
    finer = Detail.LAVISH if quality.lavish else Detail.NEAR
    pixels = max(sizes, default=np.inf) * quality.detail * height / (2 * camera.spread)
    return finer if pixels > FINE_FROM[finer] else Detail(finer - 1)
