"""Trees, poles, obstacles and props, and their shadows."""

from typing import NamedTuple

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.foliage import card_image
from flock3d.geometry.scenery import Detail, Surface
from flock3d.geometry.vectors import Rows, box_corners
from flock3d.graphics.gl import blending
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, upload
from flock3d.graphics.gl.draw_call import DrawCall
from flock3d.graphics.gl.programs import Defines, ProgramCache
from flock3d.graphics.gl.textures import bind_textures
from flock3d.graphics.passes.contact_shade import CLOSED_OPACITY, ContactShade, Occluders, contact_shade, occluders_of
from flock3d.graphics.passes.props import PropPass
from flock3d.graphics.passes.shadow_maps import Matrix, ShadowMaps, shadow_direction
from flock3d.graphics.quality import Quality
from flock3d.graphics.stage.baked import BARK_MAP
from flock3d.graphics.stage.textures import stage_textures
from flock3d.graphics.surfaces import SURFACE_COLUMNS, surface_vertices
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.world.surfaces import scenery_surfaces
from flock3d.scene.world.world import World

LOD_MIN_PIXELS = {Detail.NEAR: 600, Detail.LAVISH: 260}  # of the largest tree's height on screen
MATERIAL_DEFINES = {"wood": "WOOD", "leaves": "LEAVES", "sprays": "SPRAYS", "obstacles": "STONE"}
MATERIAL_FLAGS = {"WOOD": moderngl.CULL_FACE, "SPRAYS": moderngl.BLEND}
OPACITIES = {"wood": CLOSED_OPACITY, "leaves": 0.9, "sprays": 0.2, "obstacles": CLOSED_OPACITY}  # of their triangles
SHADOW_REACH = 1.5  # of the box's longest side, from the origin; a moving mesh casts no shadow beyond


class _Submesh(NamedTuple):
    material: str  # a define
    first_index: int
    index_count: int


class SceneryPass:
    """The mesh is rebuilt when the world or its LOD changes, and the shadow map also when the sun or a prop moves."""

    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self.props = PropPass(gl, programs)
        self._card = BaseColorTexture(gl, np.asarray(card_image()))
        self.contact_shade: ContactShade | None = None
        self._vertices = gl.buffer(reserve=4 * sum(SURFACE_COLUMNS.values()))
        self._indices = gl.buffer(reserve=12)
        stream = VertexStream(self._vertices, SURFACE_COLUMNS)
        self._shaded = DrawCall(programs, "scenery/procedural", stream, indices=self._indices)
        self._depth = DrawCall(programs, "scenery/depth", stream, indices=self._indices)
        self._ground_shadow = DrawCall(programs, "scenery/ground_shadow")
        self._submeshes: list[_Submesh] = []
        self._bounding_points: Rows = np.zeros((0, 3))  # their convex hull roughly contains the scenery
        self.ground_shadow_bounds = (0.0, 0.0, 0.0, 0.0)
        self._mesh_key: tuple[object, ...] = ()
        self._shadow_key: tuple[object, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not len(self._bounding_points)

    def prepare(self, world: World, time: float, camera: Camera, height: int, quality: Quality) -> None:
        self.props.prepare(world, time)
        lod = _choose_lod(world, camera, height, quality)
        if (world, lod) == self._mesh_key:
            return
        surfaces = scenery_surfaces(world, lod)
        self._mesh_key = (world, lod)
        mesh = Surface.join(surfaces.values())
        upload(self._vertices, surface_vertices(mesh))
        upload(self._indices, np.ascontiguousarray(mesh.faces, np.uint32))
        self._submeshes = []
        first_index = 0
        for name, surface in surfaces.items():
            if surface.faces.size:
                self._submeshes.append(_Submesh(MATERIAL_DEFINES[name], first_index, surface.faces.size))
            first_index += surface.faces.size
        prop_corners = [box_corners(*prop.bounds.T) for prop in self.props.visible]
        prop_corners += [box_corners(*bounds) for bounds in _swept_bounds(world)]
        self._bounding_points = np.vstack([mesh.positions[::7], *prop_corners])
        if not self.is_empty:
            occluders = [occluders_of(each.positions, each.faces, OPACITIES[name]) for name, each in surfaces.items()]
            unshaded = Occluders(self._bounding_points[:1], np.zeros(1))  # for a world with only a ground in it
            self.contact_shade = contact_shade([unshaded, *occluders, *self.props.occluders()])

    def update_shadows(self, maps: ShadowMaps, to_light: Point, size: int) -> None:
        """Call this before the main passes, because it binds another framebuffer."""
        key = (*self._mesh_key, self.props.pose_key, *to_light, size)
        if self.is_empty or not self.contact_shade or key == self._shadow_key:
            return
        self._shadow_key = key
        points = self._bounding_points
        maps.set_contact_shade(self.contact_shade)
        maps.scenery.draw(size, points, to_light, self._draw_depth)
        light = shadow_direction(to_light)
        on_ground = points[:, ::2] - light[::2] * points[:, 1:2].clip(0) / light[1]
        _, corner, shade_size = self.contact_shade
        on_ground = np.vstack([on_ground, corner, corner + shade_size])
        margin = 0.03 * np.ptp(on_ground, axis=0) + 0.5
        self.ground_shadow_bounds = (*(on_ground.min(axis=0) - margin), *(on_ground.max(axis=0) + margin))

    def draw_ground_shadows(self, defines: Defines) -> None:
        if not self.is_empty:
            self._gl.enable_only(moderngl.BLEND)
            self._gl.blend_func = blending.MULTIPLY
            self._ground_shadow.draw_quads(defines, {"bounds": self.ground_shadow_bounds})
            self._gl.blend_func = blending.OVER

    def draw(self, defines: Defines) -> None:
        self._card.bind()
        if "HIGH_EFFECTS" in defines and self._submeshes:
            bind_textures({"bark": stage_textures(self._gl).tile(*BARK_MAP)})
        for material, first_index, index_count in self._submeshes:
            self._gl.enable_only(moderngl.DEPTH_TEST | MATERIAL_FLAGS.get(material, 0))
            self._shaded.draw((*defines, material), first=first_index, vertices=index_count)
        self._gl.enable_only(moderngl.DEPTH_TEST)
        self.props.draw(defines)

    def _draw_depth(self, to_map: Matrix) -> None:
        self._card.bind()
        for material, first_index, index_count in self._submeshes:
            defines = self._card.depth_defines if material == "SPRAYS" else ()
            self._depth.draw(defines, {"to_map": to_map}, first=first_index, vertices=index_count)
        self.props.draw_depth(to_map)


def _choose_lod(world: World, camera: Camera, height: int, quality: Quality) -> Detail:
    """The finest level that the quality allows, or the coarsest if every tree is small on screen."""
    angular_sizes = []
    for tree in world.trees:
        root = tree.starts[0]
        top = tree.ends[:, 1].max()
        distance = np.linalg.norm(np.add(root, (0, top / 2, 0)) - camera.eye)
        angular_sizes.append((top - root[1]) / (distance + 1e-9))
    pixels = max(angular_sizes, default=np.inf) * quality.lod_bias * height / (2 * camera.tan_half_fov)
    finest = Detail.LAVISH if quality.high_effects else Detail.NEAR
    return finest if pixels > LOD_MIN_PIXELS[finest] else Detail.FAR


def _swept_bounds(world: World) -> list[Rows]:
    """Of all the motion of each mesh, so that the shadow map stays put, but not so far that it becomes coarse."""
    reach = SHADOW_REACH * world.box.size.max()
    return [prop.bounds.clip(-reach, reach) for prop in world.visible_animated_props]
