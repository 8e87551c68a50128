"""Birds and their shadows: one upload a step, and one instanced draw for each level of detail."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

import moderngl
import numpy as np

from flock3d.creatures import load_model
from flock3d.creatures.creature import Creature, Piece
from flock3d.geometry.camera import Camera
from flock3d.geometry.mesh import seen_from_afar
from flock3d.graphics import plain
from flock3d.graphics.coloring import drawn_spans, instance_colors, scale_of
from flock3d.graphics.gl import UNITS, Context, Defines, Drawing, Shaders, interleaved, refill, release
from flock3d.graphics.instances import RECORD, pack, sort_by_detail
from flock3d.graphics.pictures import Picture
from flock3d.graphics.quality import Quality
from flock3d.graphics.shadows import Matrix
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

    def __init__(self, gl: Context, shaders: Shaders, mesh: Piece) -> None:
        self.two_sided, self.triangles = mesh.two_sided, len(mesh.faces)
        self._vertices = gl.buffer(interleaved(mesh.uvs, mesh.colors))
        self._faces = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32))
        self.poses, self.picture = _pose_texture(gl, mesh), Picture(gl, mesh)
        inputs = (self._vertices, "", {"in_uv": 2, "in_color": 4})
        self.body, self.shadow, self.caster = (
            Drawing(shaders, *names, inputs, self._faces)
            for names in (("bird", "bird"), ("bird_shadow", "bird_shadow"), ("bird_caster", "caster"))
        )

    def release(self) -> None:
        release(self.body, self.shadow, self.caster, self.picture, self.poses, self._faces, self._vertices)


class BirdPass:
    """Draws one kind of creature."""

    def __init__(self, gl: Context, shaders: Shaders) -> None:
        self._gl, self._shaders, self._records = gl, shaders, gl.buffer(reserve=RECORD.itemsize, dynamic=True)
        self._sprites, self._contacts = (Drawing(shaders, name, name) for name in ("sprite", "contact"))
        self._settings: Model | None = None
        self._creature: Creature | None = None
        self._pieces: list[list[_Piece]] = []
        self._uniforms: dict[str, Any] = {}
        self._counts = [0]  # of each level, and then of the sprites
        self._shadow_counts = [0]
        self._some_sit = False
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
        clips = self._creature.clips if self._creature else ()
        self._uniforms |= {
            "lag": 1 - birds.share if isinstance(birds, Blend) else 0.0,
            "period": tuple(frame.world.box.period[:, 0]),
            "magnified": plain.magnification(frame, species, camera),
            "focal_length": height / (2 * camera.spread),
            "clips": [(each.first, each.count, *each.pace(model.size, frame.clock)) for each in clips],
        }

    def cast(self, to_map: Matrix) -> None:
        for piece, rows in self._drawn(self._counts):
            self._render(piece.caster, piece.picture.defines, rows, to_map=to_map)

    def draw_shadows(self, defines: Defines) -> None:
        """On the level ground."""
        for piece, rows in self._drawn(self._shadow_counts):
            self._render(piece.shadow, defines, rows)

    def draw(self, defines: Defines) -> None:
        for piece, rows in self._drawn(self._counts):
            self._gl.enable_only(moderngl.DEPTH_TEST | (0 if piece.two_sided else moderngl.CULL_FACE))
            self._render(piece.body, defines, rows, two_sided=piece.two_sided, mirrored=piece.picture.mirrored)

    def draw_contacts(self) -> None:
        if self._some_sit and self._counts[0]:
            self._render(self._contacts, (), range(self._counts[0]), mode=moderngl.TRIANGLE_STRIP, vertices=4)

    def draw_sprites(self, defines: Defines, of_all: bool = False) -> None:
        if rows := range(0 if of_all else sum(self._counts[:-1]), sum(self._counts)):
            self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
            _read_records(self._sprites.under(defines), self._records, rows.start, 0)
            self._sprites.render(defines, moderngl.POINTS, len(rows), **self._uniforms)

    def release(self) -> None:
        release(*chain(*self._pieces), self._sprites, self._contacts, self._records)

    def _render(self, drawing: Drawing, defines: Defines, rows: range, **more: Any) -> None:
        _read_records(drawing.under(defines), self._records, rows.start, 1)
        drawing.render(defines, instances=len(rows), **self._uniforms, **more)

    def _drawn(self, counts: list[int]) -> Iterator[tuple[_Piece, range]]:
        """Each piece that some of the records are drawn with, with its textures at hand."""
        for level, (pieces, count) in enumerate(zip(self._pieces, counts, strict=False)):
            for piece in pieces if count else ():
                piece.poses.use(UNITS["poses"])
                piece.picture.use()
                yield piece, range(sum(counts[:level]), sum(counts[: level + 1]))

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
        seen = spans * plain.magnification(frame, species, camera) * self._uniforms["longest_side"]
        order, counts = sort_by_detail(latest, seen, camera, height, quality.detail, triangles, quality.triangles)
        records = pack(birds, spans, paint)
        refill(self._records, records.view(np.uint8).reshape(len(birds), -1).take(order, axis=0, mode="clip"))
        self._counts, self._shadow_counts = counts.tolist(), (counts * (quality.bird_shadows != "none")).tolist()
        if quality.bird_shadows == "coarse" and len(triangles) > 2:
            self._shadow_counts[1:3] = 0, self._shadow_counts[1] + self._shadow_counts[2]
        self._some_sit = bool(latest.settling.max() > 1)

    def _load(self, creature: Creature) -> None:
        release(*chain(*self._pieces))
        self._creature = creature
        self._pieces = [[_Piece(self._gl, self._shaders, mesh) for mesh in meshes] for meshes in creature.levels]
        plumage, silhouette = seen_from_afar(creature.levels[:2][-1])
        self._uniforms = {
            "longest_side": max(creature.longest_side, 1),
            "plumage": plumage,
            "silhouette": silhouette,
            "translucency": 0.3 * creature.has_feathers,
            "frames": creature.levels[0][0].poses.shape[1],
        }
