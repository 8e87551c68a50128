"""Birds and their shadows: one instanced draw for each level of detail."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.formats.models import load_model
from flock3d.geometry.camera import Camera
from flock3d.geometry.mesh import SITTING_PITCH, Levels, Mesh, seen_from_afar
from flock3d.geometry.vectors import Scalars, length, smoothstep
from flock3d.render.gl import Context, interleaved, layout, program, refill, release
from flock3d.scene.settings.flight import Model
from flock3d.sim.flyers import State, trait
from flock3d.sim.frame import Birds

SPAN_IN_PIXELS = (60.0, 11.0)  # below these, the next level of detail is drawn
SPECK = 4.5  # pixels of span, below which a bird is a dot
VERTEX = {
    "in_position": 3,
    "in_normal": 3,
    "in_sitting_position": 3,
    "in_sitting_normal": 3,
    "in_rig": 2,
    "in_uv": 2,
    "in_color": 4,
}
INSTANCE = {"in_place": 4, "in_heading": 3, "in_up": 3, "in_pose": 4, "in_paint": 4}


class _Piece:
    """One mesh on the GPU."""

    def __init__(self, gl: Context, mesh: Mesh, programs: list[moderngl.Program], instances: moderngl.Buffer) -> None:
        arrays = (mesh.positions, mesh.normals, mesh.sitting_positions, mesh.sitting_normals, mesh.rig, mesh.uvs)
        self.two_sided = mesh.two_sided
        self.vertices = gl.buffer(interleaved(*arrays, mesh.colors))
        self.faces = gl.buffer(np.ascontiguousarray(mesh.faces, np.uint32))
        self.texture = gl.texture(mesh.texture.shape[1::-1], 4, np.ascontiguousarray(mesh.texture))
        self.texture.build_mipmaps(max_level=6)
        self.body, self.shadow = (
            gl.vertex_array(
                built,
                [layout(built, self.vertices, "", **VERTEX), layout(built, instances, "/i", **INSTANCE)],
                self.faces,
            )
            for built in programs
        )

    def release(self) -> None:
        release(self.body, self.shadow, self.texture, self.faces, self.vertices)


class BirdPass:
    """Draws one kind of creature."""

    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._programs = [program(gl, "bird"), program(gl, "bird_shadow", "darkness")]
        self._instances = [gl.buffer(reserve=72, dynamic=True) for _ in range(len(SPAN_IN_PIXELS) + 1)]
        self._speck_instances, self._speck_count, speck = gl.buffer(reserve=72, dynamic=True), 0, program(gl, "speck")
        self._specks = gl.vertex_array(speck, [layout(speck, self._speck_instances, "", **INSTANCE)])
        self._settings: Model | None = None
        self._model: Levels = ()
        self._pieces: list[list[_Piece]] = []
        self._counts: list[int] = []

    def prepare(
        self,
        birds: Birds,
        model: Model,
        cruise_speed: float,
        paint: NDArray[Any],
        scales: Scalars | float,
        camera: Camera,
        height: int,
        detail: float,
    ) -> None:
        """Upload the birds. `paint` is (N, 4), as in bird.vert; `height` is the picture's, in pixels."""
        self._counts, self._speck_count = [], 0
        if not len(birds):
            return
        if model != self._settings:
            self._settings = model
            self._load(load_model(model))
        focal_length, spans = height / (2 * camera.spread), np.broadcast_to(model.size * scales, len(birds))
        distances = length((birds.positions - camera.eye.astype(np.float32)).T) * (1 / focal_length) / spans
        slow = smoothstep(0.5 * cruise_speed, 0.1 * cruise_speed, length(birds.velocities.T))
        pose = (birds.wing_phases, birds.efforts, birds.folds, slow * (birds.states != State.FLYING))
        instances = interleaved(birds.positions, spans, birds.headings, birds.ups, *pose, paint)
        # Each bird changes at its own distance, so a flock never changes all at once.
        distances *= 0.85 + 0.3 * trait(birds.ids, 1)
        levels = np.searchsorted(detail / np.array(SPAN_IN_PIXELS), distances).clip(0, len(self._pieces) - 1)
        levels[distances > 1 / SPECK] = -1
        refill(self._speck_instances, specks := instances[levels == -1])
        self._speck_count, self._specks.program["focal_length"] = len(specks), focal_length
        for level, buffer in enumerate(self._instances[: len(self._pieces)]):
            chosen = instances[levels == level]
            refill(buffer, chosen)
            self._counts.append(len(chosen))

    def draw_shadows(self) -> None:
        for pieces, count in zip(self._pieces, self._counts, strict=False):
            for piece in pieces if count else ():
                piece.shadow.render(instances=count)

    def draw(self) -> None:
        for pieces, count in zip(self._pieces, self._counts, strict=False):
            for piece in pieces if count else ():
                self._gl.enable_only(moderngl.DEPTH_TEST | (0 if piece.two_sided else moderngl.CULL_FACE))
                self._programs[0]["two_sided"] = piece.two_sided
                piece.texture.use()
                piece.body.render(instances=count)

    def draw_specks(self) -> None:
        if self._speck_count:
            self._gl.enable_only(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.PROGRAM_POINT_SIZE)
            self._specks.render(moderngl.POINTS, self._speck_count)

    def _load(self, model: Levels) -> None:
        if model is self._model:
            return
        for piece in (piece for pieces in self._pieces for piece in pieces):
            piece.release()
        self._model = model
        self._pieces = [
            [_Piece(self._gl, mesh, self._programs, instances) for mesh in meshes]
            for meshes, instances in zip(model, self._instances, strict=False)
        ]
        self._specks.program["plumage"], self._specks.program["silhouette"] = seen_from_afar(model[:2][-1])
        for built in self._programs:
            built["sitting_pitch"] = SITTING_PITCH if model[0][0].rig.any() else 0.0
