"""Birds and their shadows: one instanced draw for each level of detail."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

import moderngl
import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.geometry.mesh import seen_from_afar
from flock3d.graphics import plain
from flock3d.graphics.gl.base_color import Picture
from flock3d.graphics.gl.programs import UNITS, Defines, Drawing, Shaders, interleaved, release
from flock3d.graphics.instances import RECORD, Instances, Look
from flock3d.graphics.instancing.gpu import ResidentInstances
from flock3d.graphics.passes.shadow_maps import Matrix
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import Creature, Piece
from flock3d.scene.settings.flight import Model
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, Blend
from flock3d.sim.frame import Frame

CONTACT_CORNERS = 4
POSES_ACROSS = 4096  # texels, as in bird_pose.glsl


def _read_records(array: moderngl.VertexArray, records: moderngl.Buffer, first: int, divisor: int) -> None:
    """OpenGL 3.3 cannot begin a draw at an instance, so the attributes are pointed there instead."""
    for name, (field, offset, *_) in (RECORD.fields or {}).items():
        if name in array.program:
            attribute, kind = cast(moderngl.Attribute, array.program[name]), f"{field.shape[0]}{field.base.str[1:]}"
            array.bind(
                attribute.location, "f", records, kind, first * RECORD.itemsize + offset, RECORD.itemsize, divisor
            )


def _pose_texture(gl: Context, piece: Piece) -> moderngl.Texture:
    normals = np.rint(127.5 + 127.5 * piece.pose_normals) @ np.array([1, 2**8, 2**16], np.float32)
    texels = np.zeros((-(-normals.size // POSES_ACROSS), POSES_ACROSS, 4), np.float32)
    texels.reshape(-1, 4)[: normals.size] = np.column_stack([piece.poses.reshape(-1, 3), normals.ravel()])
    texture = gl.texture(texels.shape[1::-1], 4, texels, dtype="f4")
    texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
    return texture


class _Piece:
    """One mesh on the GPU."""

    def __init__(self, gl: Context, shaders: Shaders, mesh: Piece) -> None:
        self.two_sided, self.triangles = mesh.two_sided, len(mesh.faces)
        self._vertices = gl.buffer(interleaved(mesh.uvs, mesh.colors))
        self._faces = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32))
        self.poses, self.picture = _pose_texture(gl, mesh), Picture(gl, mesh)
        inputs = (self._vertices, "", {"in_uv": 2, "in_color": 4})
        self.body, self.shadow, self.caster = (
            Drawing(shaders, *names, inputs, self._faces)
            for names in (
                ("birds/mesh", "birds/mesh"),
                ("birds/planar_shadow", "birds/planar_shadow"),
                ("birds/depth", "scenery/depth"),
            )
        )

    def release(self) -> None:
        release(self.body, self.shadow, self.caster, self.picture, self.poses, self._faces, self._vertices)


class BirdPass:
    """Draws one kind of creature."""

    def __init__(self, gl: Context, shaders: Shaders) -> None:
        self._gl, self._shaders = gl, shaders
        self._sent, self._resident = Instances(gl), ResidentInstances(gl)
        self._instances: Instances | None = None  # whichever of those has the birds
        self._sprites, self._contacts = (
            Drawing(shaders, name, name) for name in ("birds/sprite", "birds/contact_shadow")
        )
        self._settings: Model | None = None
        self._creature: Creature | None = None
        self._pieces: list[list[_Piece]] = []
        self._uniforms: dict[str, Any] = {}
        self._shadows = "none"

    def prepare(
        self, birds: Birds, species: Species, frame: Frame, camera: Camera, height: int, quality: Quality
    ) -> None:
        model = species.model
        if len(birds) and model != self._settings:
            self._settings = model  # first, so that a file that cannot be read is tried only once
            self._load(load_model(model))
        self._instances, self._shadows = None, quality.bird_shadows
        magnified = plain.magnification(frame, species, camera)
        if len(birds) and self._pieces:
            triangles = [sum(piece.triangles for piece in pieces) for pieces in self._pieces]
            look = Look(camera, height, quality, triangles, magnified * self._uniforms["longest_side"])
            instances = self._resident if self._resident.can_reach(birds) else self._sent
            instances.update(birds, species, frame, look)
            self._instances = instances
        clips = self._creature.clips if self._creature else ()
        self._uniforms |= {
            "lag": 1 - birds.share if isinstance(birds, Blend) else 0.0,
            "period": tuple(frame.world.box.period[:, 0]),
            "magnified": magnified,
            "focal_length": height / (2 * camera.spread),
            "clips": [(each.first, each.count, *each.pace(model.size, frame.clock)) for each in clips],
        }

    def cast(self, to_map: Matrix) -> None:
        for piece, level in self._drawn():
            self._render(piece.caster, piece.picture.defines, level, 3 * piece.triangles, to_map=to_map)

    def draw_shadows(self, defines: Defines) -> None:
        """On the level ground."""
        for piece, level in self._drawn(self._shadows == "coarse") if self._shadows != "none" else ():
            self._render(piece.shadow, defines, level, 3 * piece.triangles)

    def draw(self, defines: Defines) -> None:
        for piece, level in self._drawn():
            self._gl.enable_only(moderngl.DEPTH_TEST | (0 if piece.two_sided else moderngl.CULL_FACE))
            sides = {"two_sided": piece.two_sided, "mirrored": piece.picture.mirrored}
            self._render(piece.body, defines, level, 3 * piece.triangles, **sides)

    def draw_contacts(self) -> None:
        if self._instances and self._instances.some_sit and self._instances.levels[0]:
            self._render(self._contacts, (), 0, CONTACT_CORNERS, mode=moderngl.TRIANGLE_STRIP)

    def draw_sprites(self, defines: Defines, of_all: bool = False) -> None:
        if (instances := self._instances) and (rows := instances.everyone if of_all else instances.sprites):
            self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
            _read_records(self._sprites.under(defines), instances.buffer, rows.start, 0)
            self._sprites.render(defines, moderngl.POINTS, len(rows), **self._uniforms)

    def release(self) -> None:
        release(*chain(*self._pieces), self._sprites, self._contacts, self._sent, self._resident)

    def _render(self, drawing: Drawing, defines: Defines, level: int, vertices: int, **more: Any) -> None:
        assert self._instances
        rows, command = self._instances.levels[level], self._instances.command(level, vertices)
        _read_records(drawing.under(defines), self._instances.buffer, rows.start, 1)
        drawing.render(defines, vertices=vertices, instances=len(rows), command=command, **self._uniforms, **more)

    def _drawn(self, coarsely: bool = False) -> Iterator[tuple[_Piece, int]]:
        """Each level that has birds, and each piece that it is drawn with, with its textures at hand."""
        for level, rows in enumerate(self._instances.levels if self._instances else ()):
            for piece in self._pieces[-1 if coarsely and level else level] if rows else ():
                piece.poses.use(UNITS["poses"])
                piece.picture.use()
                yield piece, level

    def _load(self, creature: Creature) -> None:
        release(*chain(*self._pieces))
        self._creature = creature
        self._pieces = [[_Piece(self._gl, self._shaders, mesh) for mesh in meshes] for meshes in creature.levels]
        self._resident.vertices = [CONTACT_CORNERS, *(3 * piece.triangles for piece in chain(*self._pieces))]
        plumage, silhouette = seen_from_afar(creature.levels[:2][-1])
        self._uniforms = {
            "longest_side": max(creature.longest_side, 1),
            "plumage": plumage,
            "silhouette": silhouette,
            "translucency": 0.3 * creature.has_feathers,
            "frames": creature.levels[0][0].poses.shape[1],
        }
