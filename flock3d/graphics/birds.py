"""The birds of one species, and their shadows: one instanced draw for each mesh of each level of detail (LOD)."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import mean_color
from flock3d.graphics.appearance import drawn_spans, magnification, shows_plumage
from flock3d.graphics.bird_mesh import BirdMesh
from flock3d.graphics.gl.base_color import BaseColorTexture
from flock3d.graphics.gl.buffers import VertexStream, release, upload
from flock3d.graphics.gl.draw_call import QUAD_VERTICES, DrawCall, Uniforms
from flock3d.graphics.gl.programs import TEXTURE_UNITS, Defines, ProgramCache
from flock3d.graphics.instancing.cpu import CpuInstances
from flock3d.graphics.instancing.gpu import GpuInstances
from flock3d.graphics.instancing.lod import LodParameters, sort_by_lod
from flock3d.graphics.instancing.motion import MOTION_ATTRIBUTES, motion_records
from flock3d.graphics.instancing.protocol import Instances
from flock3d.graphics.instancing.record import bind_records, interpolation_ends
from flock3d.graphics.passes.coverage import MIN_BIRDS, CoveragePass
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.graphics.quality import Quality
from flock3d.graphics.silhouettes import measure_silhouettes
from flock3d.graphics.view import View
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import Creature, Piece
from flock3d.scene.settings.model import Model
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, InterpolatedBirds
from flock3d.sim.frame import Frame

WING_TRANSLUCENCY = 0.3


def _clip_uniform(creature: Creature, species: Species, frame: Frame) -> list[tuple[float, ...]]:
    return [(clip.first, clip.count, *clip.pace(species.model.size, frame.clock)) for clip in creature.clips]


class BirdPass:
    def __init__(self, gl: Context, programs: ProgramCache) -> None:
        self._gl = gl
        self._programs = programs
        self._cpu_instances = CpuInstances(gl)
        self._gpu_instances = GpuInstances(gl)
        self._instances: Instances | None = None  # whichever of the two is in use; None if there is nothing to draw
        self._sprites = DrawCall(programs, "birds/sprite")
        self._contact_shadows = DrawCall(programs, "birds/contact_shadow")
        self._motions = gl.buffer(reserve=4 * sum(MOTION_ATTRIBUTES.values()), dynamic=True)
        points = VertexStream(self._motions, MOTION_ATTRIBUTES)
        self._sprite_aovs = DrawCall(programs, "aovs/bird_sprite", points, fragment_shader="aovs/surface")
        self._lod_parameters: LodParameters | None = None  # of the last `prepare`
        self._coverage = CoveragePass(gl, programs)
        self.silhouettes = np.zeros((1, 1, 1), np.float32)
        self._silhouette_texture = gl.texture3d((1, 1, 1), 1)
        self._model_key: tuple[Model, bool] | None = None  # the arguments of `load_model`
        self._creature: Creature | None = None
        self._base_colors: dict[object, BaseColorTexture] = {}  # levels share them
        self._meshes: list[list[BirdMesh]] = []  # by LOD
        self.uniforms: dict[str, object] = {}
        self._shadow_quality = "none"

    def prepare(self, birds: Birds, species: Species, frame: Frame, view: View, quality: Quality) -> None:
        """Load the model if it has changed, and update the instance buffer."""
        model_key = (species.model, quality.high_effects)
        if len(birds) and model_key != self._model_key:
            self._model_key = model_key  # set first, so that an unreadable file is tried only once
            creature = load_model(*model_key)
            if creature is not self._creature:
                self.load(creature)
        self._instances = None
        self._shadow_quality = quality.bird_shadows
        self._coverage.clear()
        if self._creature is None:
            return
        longest_side = max(self._creature.longest_side, 1)
        scale = magnification(frame, species, view.camera)
        triangles = [sum(mesh.triangles for mesh in meshes) for meshes in self._meshes]
        self._lod_parameters = LodParameters(view.camera, view.size[1], quality, triangles, scale * longest_side)
        self.uniforms |= {"magnification": scale, "clips": _clip_uniform(self._creature, species, frame)}
        is_on_the_cpu = not self._gpu_instances.can_read(birds)
        if len(birds) >= MIN_BIRDS and is_on_the_cpu and not quality.high_effects and shows_plumage(frame, species):
            birds = self._coverage.take_far_birds(birds, species, frame, longest_side, self.silhouettes, view)
        if not len(birds):
            return

        instances = self._choose_instances(birds)
        instances.update(birds, species, frame, self._lod_parameters)
        self._instances = instances
        self.uniforms |= {
            "lag": 1 - birds.share if isinstance(birds, InterpolatedBirds) else 0.0,
            "period": tuple(frame.world.box.period[:, 0]),
        }

    def draw(self, defines: Defines) -> None:
        for mesh, lod in self._meshes_to_draw():
            culling = 0 if mesh.two_sided else moderngl.CULL_FACE
            self._gl.enable_only(moderngl.DEPTH_TEST | culling)
            material = {"two_sided": mesh.two_sided, "mirrored_repeat": mesh.base_color.mirrored_repeat}
            self._draw_lod(mesh.shaded, defines, lod, mesh.vertex_count, material)

    def draw_depth(self, to_map: Matrix) -> None:
        """Draw into a shadow map."""
        for mesh, lod in self._meshes_to_draw():
            self._draw_lod(mesh.depth, mesh.base_color.depth_defines, lod, mesh.vertex_count, {"to_map": to_map})

    def draw_planar_shadows(self, defines: Defines) -> None:
        if self._shadow_quality != "none":
            for mesh, lod in self._meshes_to_draw(coarse=self._shadow_quality == "coarse"):
                self._draw_lod(mesh.planar_shadow, defines, lod, mesh.vertex_count, {})

    def draw_contact_shadows(self) -> None:
        """Only birds at the finest LOD get one."""
        if self._instances and self._instances.may_be_perched and self._instances.lods[0]:
            self._draw_lod(self._contact_shadows, (), 0, QUAD_VERTICES, {}, moderngl.TRIANGLE_STRIP)

    def draw_far(self, view: View, defines: Defines) -> None:
        """The birds that are too small for a mesh."""
        self._coverage.draw(view, defines, self.uniforms)
        if self._instances and self._instances.sprites:
            records = self._instances.sprites
            self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
            self._silhouette_texture.use(TEXTURE_UNITS["silhouettes"])
            bind_records(self._sprites.vertex_array(defines), self._instances.buffer, records.start, per_instance=False)
            self._sprites.draw(defines, self.uniforms, mode=moderngl.POINTS, vertices=len(records))

    def draw_aovs(
        self, birds: Birds, species: Species, frame: Frame, later: Frame, later_camera: Camera, uniforms: Uniforms
    ) -> None:
        """The birds that were last prepared, with their motion up to a later frame."""
        if not (self._creature and self._lod_parameters):
            return
        later_species = later.scene.all_species.get(species.name, species)
        uniforms = {
            **self.uniforms,
            **uniforms,
            "later_magnification": magnification(later, later_species, later_camera),
            "later_clips": _clip_uniform(self._creature, later_species, later),
        }
        records = motion_records(birds, species, frame, later)
        order, counts = sort_by_lod(interpolation_ends(birds)[1], drawn_spans(birds, species), self._lod_parameters)
        *lods, sprites = (records[rows[frame.shows(birds.ids[rows])]] for rows in np.split(order, counts.cumsum()[:-1]))
        for meshes, instances in zip(self._meshes, lods, strict=True):
            upload(self._motions, instances)
            for mesh in meshes:
                mesh.bind_textures()
                self._gl.enable_only(moderngl.DEPTH_TEST | (0 if mesh.two_sided else moderngl.CULL_FACE))
                material = {"mirrored_repeat": mesh.base_color.mirrored_repeat}
                mesh.aovs.draw(uniforms={**uniforms, **material}, instances=len(instances))
        upload(self._motions, sprites)
        self._gl.enable_only(moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
        self._silhouette_texture.use(TEXTURE_UNITS["silhouettes"])
        self._sprite_aovs.draw(("SPRITE",), uniforms, mode=moderngl.POINTS, vertices=len(sprites))

    def release(self) -> None:
        release(*chain(*self._meshes), *self._base_colors.values())
        release(self._sprites, self._contact_shadows, self._coverage)
        release(self._sprite_aovs, self._motions)
        release(self._silhouette_texture, self._cpu_instances, self._gpu_instances)

    def load(self, creature: Creature) -> None:
        release(*chain(*self._meshes), *self._base_colors.values())
        self._creature = creature
        self._base_colors = {}
        self._meshes = [list(map(self._upload, level)) for level in creature.levels]
        self._gpu_instances.vertex_counts = [QUAD_VERTICES, *(mesh.vertex_count for mesh in chain(*self._meshes))]
        sprite_lod = min(1, len(creature.levels) - 1)
        self.uniforms = {
            "plumage": mean_color(creature.levels[sprite_lod]),
            "translucency": WING_TRANSLUCENCY if creature.has_feathers else 0.0,
            "frame_count": creature.levels[0][0].poses.shape[1],
        }
        self.silhouettes = measure_silhouettes(self._gl, creature, partial(self._draw_silhouettes, sprite_lod))
        release(self._silhouette_texture)
        self._silhouette_texture = self._gl.texture3d(self.silhouettes.shape[::-1], 1, self.silhouettes, dtype="f4")

    def _upload(self, piece: Piece) -> BirdMesh:
        key = (id(piece.texture), piece.wraps)
        if key not in self._base_colors:
            self._base_colors[key] = BaseColorTexture(self._gl, piece.texture, piece.wraps)
        return BirdMesh(self._gl, self._programs, piece, self._base_colors[key], self._motions)

    def _draw_silhouettes(self, lod: int, uniforms: Uniforms, count: int) -> None:
        for mesh in self._meshes[lod]:
            mesh.bind_textures()
            mesh.silhouette.draw(mesh.base_color.depth_defines, {**self.uniforms, **uniforms}, instances=count)

    def _choose_instances(self, birds: Birds) -> Instances:
        if self._gpu_instances.can_read(birds):
            return self._gpu_instances
        self._gpu_instances.drop_birds()
        return self._cpu_instances

    def _meshes_to_draw(self, coarse: bool = False) -> Iterator[tuple[BirdMesh, int]]:
        """Yield each mesh of each LOD that has birds, with its textures bound.

        With `coarse`, all birds but those at LOD 0 get the coarsest meshes.
        """
        if not self._instances:
            return
        for lod, records in enumerate(self._instances.lods):
            if records:
                for mesh in self._meshes[-1 if coarse and lod > 0 else lod]:
                    mesh.bind_textures()
                    yield mesh, lod

    def _draw_lod(
        self,
        call: DrawCall,
        defines: Defines,
        lod: int,
        vertex_count: int,
        uniforms: Uniforms,
        mode: int = moderngl.TRIANGLES,
    ) -> None:
        assert self._instances
        records = self._instances.lods[lod]
        bind_records(call.vertex_array(defines), self._instances.buffer, records.start, per_instance=True)
        call.draw(
            defines,
            {**self.uniforms, **uniforms},
            mode=mode,
            vertices=vertex_count,
            instances=len(records),
            indirect=self._instances.indirect_command(lod, vertex_count),
        )
