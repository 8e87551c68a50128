"""Birds and their shadows: one upload a step, and one instanced draw for each level of detail."""

from collections.abc import Iterator
from itertools import chain
from typing import cast

import moderngl
import numpy as np

from flock3d.creatures import load_model
from flock3d.creatures.creature import Clip, Creature, Piece
from flock3d.geometry.camera import Camera
from flock3d.geometry.mesh import seen_from_afar
from flock3d.graphics import plain
from flock3d.graphics.coloring import drawn_spans, instance_colors, scale_of
from flock3d.graphics.gl import UNITS, Context, interleaved, layout, program, refill, release
from flock3d.graphics.instances import RECORD, pack, sort_by_detail
from flock3d.graphics.quality import Quality
from flock3d.scene.settings.flight import Model
from flock3d.scene.settings.species import Species
from flock3d.sim.frame import Birds, Blend, Frame

POSES_ACROSS = 4096  # texels, as in bird_pose.glsl
STRAYS = 0.15  # of the camera's distance; how far it may move before the levels of detail are chosen again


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

    def __init__(self, gl: Context, mesh: Piece, programs: list[moderngl.Program]) -> None:
        self.two_sided, self.triangles = mesh.two_sided, len(mesh.faces)
        self.vertices = gl.buffer(interleaved(mesh.uvs, mesh.colors))
        self.poses = _pose_texture(gl, mesh)
        self.faces = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32))
        self.texture = gl.texture(mesh.texture.shape[1::-1], 4, np.ascontiguousarray(mesh.texture))
        self.texture.build_mipmaps(max_level=6)
        # moderngl has no mirrored repeat, so the shader folds the coordinates over a clamped texture.
        self.texture.repeat_x, self.texture.repeat_y = (wrap == "repeat" for wrap in mesh.wraps)
        self.mirrored = tuple(float(wrap == "mirror") for wrap in mesh.wraps)
        body, shadow = programs
        self.body = gl.vertex_array(body, [layout(body, self.vertices, "", in_uv=2, in_color=4)], self.faces)
        self.shadow = gl.vertex_array(shadow, [], self.faces)

    def release(self) -> None:
        release(self.body, self.shadow, self.texture, self.poses, self.faces, self.vertices)


class BirdPass:
    """Draws one kind of creature."""

    def __init__(self, gl: Context) -> None:
        self._gl, self._records = gl, gl.buffer(reserve=RECORD.itemsize, dynamic=True)
        self._programs = [program(gl, "bird"), program(gl, "bird_shadow")]
        self._sprites = gl.vertex_array(program(gl, "sprite"), [])
        self._settings: Model | None = None
        self._pieces: list[list[_Piece]] = []
        self._clips: tuple[Clip, ...] = ()
        self._counts = [0]  # of each level, and then of the sprites
        self._shadow_counts = [0]
        self._uploaded: tuple[object, ...] = ()
        self._sorted_for: Camera | None = None

    def prepare(
        self, birds: Birds, species: Species, frame: Frame, camera: Camera, height: int, quality: Quality
    ) -> None:
        model = species.model
        if len(birds) and model != self._settings:
            self._settings = model  # first, so that a file that cannot be read is tried only once
            self._load(load_model(model))
        ends = (birds.before, birds.after) if isinstance(birds, Blend) else (birds,)
        wanted = (
            *ends,
            species,
            scale_of(frame),
            frame.scene.look.stage,
            frame.steering and frame.steering.id,
            frame.scene.measures.linking_distance,
            camera.field_of_view,
            height,
            quality,
        )
        if wanted != self._uploaded or self._has_strayed(camera):
            self._uploaded, self._sorted_for, self._counts, self._shadow_counts = wanted, camera, [0], [0]
            if len(birds) and self._pieces:
                self._upload(birds, species, frame, camera, height, quality)
        for built in (*self._programs, self._sprites.program):
            built["lag"] = 1 - birds.share if isinstance(birds, Blend) else 0.0
            built["period"] = tuple(frame.world.box.period[:, 0])
            built["magnified"] = plain.magnification(frame, species, camera)
            built["focal_length"] = height / (2 * camera.spread)
        for built in self._programs if self._clips else ():
            built["clips"] = [(each.first, each.count, *each.pace(model.size, frame.time)) for each in self._clips]

    def draw_shadows(self) -> None:
        for piece, count in self._drawn(self._shadow_counts):
            piece.shadow.render(instances=count)

    def draw(self) -> None:
        for piece, count in self._drawn(self._counts):
            self._gl.enable_only(moderngl.DEPTH_TEST | (0 if piece.two_sided else moderngl.CULL_FACE))
            self._programs[0]["two_sided"] = piece.two_sided
            self._programs[0]["mirrored"] = piece.mirrored
            piece.texture.use()
            piece.body.render(instances=count)

    def draw_sprites(self) -> None:
        if self._counts[-1]:
            self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
            self._sprites.render(moderngl.POINTS, self._counts[-1])

    def release(self) -> None:
        release(*chain(*self._pieces), self._sprites, self._sprites.program, *self._programs, self._records)

    def _drawn(self, counts: list[int]) -> Iterator[tuple[_Piece, int]]:
        """Each piece that some birds are drawn with, with its poses at hand."""
        for pieces, count in zip(self._pieces, counts, strict=False):
            for piece in pieces if count else ():
                piece.poses.use(UNITS["poses"])
                yield piece, count

    def _has_strayed(self, camera: Camera) -> bool:
        before = self._sorted_for
        return before is None or bool(
            np.linalg.norm(camera.eye - before.eye) > STRAYS * min(camera.distance, before.distance)
        )

    def _upload(
        self, birds: Birds, species: Species, frame: Frame, camera: Camera, height: int, quality: Quality
    ) -> None:
        latest = birds.after if isinstance(birds, Blend) else birds
        paint, spans = instance_colors(frame, birds, species), drawn_spans(birds, species)
        triangles = [sum(piece.triangles for piece in pieces) for pieces in self._pieces]
        seen = spans * plain.magnification(frame, species, camera)
        order, counts = sort_by_detail(latest, seen, camera, height, quality.detail, triangles, quality.triangles)
        records = pack(birds, spans, paint)
        refill(self._records, records.view(np.uint8).reshape(len(birds), -1).take(order, axis=0, mode="clip"))
        self._counts, self._shadow_counts = counts.tolist(), (counts * (quality.bird_shadows != "none")).tolist()
        if quality.bird_shadows == "coarse" and len(triangles) > 2:
            self._shadow_counts[1:3] = 0, self._shadow_counts[1] + self._shadow_counts[2]
        for level, pieces in enumerate(self._pieces):
            for piece in pieces:
                _read_records(piece.body, self._records, sum(self._counts[:level]), 1)
                _read_records(piece.shadow, self._records, sum(self._shadow_counts[:level]), 1)
        _read_records(self._sprites, self._records, sum(self._counts[:-1]), 0)

    def _load(self, creature: Creature) -> None:
        release(*chain(*self._pieces))
        self._pieces = [[_Piece(self._gl, mesh, self._programs) for mesh in meshes] for meshes in creature.levels]
        self._clips = creature.clips
        self._sprites.program["plumage"], self._sprites.program["silhouette"] = seen_from_afar(creature.levels[:2][-1])
        self._programs[0]["translucency"] = 0.3 * creature.has_feathers
        for built in self._programs:
            built["frames"] = creature.levels[0][0].poses.shape[1]
