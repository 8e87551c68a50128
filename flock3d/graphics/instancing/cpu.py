"""The instance buffer for birds in main memory, which are sorted by LOD, packed and uploaded."""

from itertools import pairwise

import numpy as np

from flock3d.engine.opengl.context import Context
from flock3d.graphics.appearance import appearance_key, bird_paint, drawn_spans
from flock3d.graphics.gl.buffers import upload
from flock3d.graphics.instancing.lod import LodParameters, sort_by_lod
from flock3d.graphics.instancing.record import RECORD, interpolation_ends, pack_records
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

MAX_CAMERA_DRIFT = 0.15  # of its distance to the target; when it has moved farther, LODs are chosen again


class CpuInstances:
    def __init__(self, gl: Context) -> None:
        self.buffer = gl.buffer(reserve=RECORD.itemsize, dynamic=True)
        self.lods: list[range] = []
        self.sprites = range(0)
        self.may_be_perched = False
        self._uploaded_key: tuple[object, ...] = ()
        self._sorted_for: Camera | None = None

    def update(self, birds: Birds, species: Species, frame: Frame, parameters: LodParameters) -> None:
        camera = parameters.camera
        before, after = interpolation_ends(birds)
        view = (camera.field_of_view, parameters.image_height, parameters.quality, parameters.triangles)
        key = (before, after, appearance_key(frame, species), view)
        if key == self._uploaded_key and not self._has_drifted(camera):
            return
        self._uploaded_key = key
        self._sorted_for = camera

        spans = drawn_spans(birds, species)
        order, counts = sort_by_lod(after, spans, parameters)
        # A hidden bird keeps its place in the triangle budget, so that no other's LOD changes.
        records = pack_records(birds, spans * frame.shows(birds.ids), bird_paint(frame, birds, species))
        # Gathering rows of bytes, without a bounds check, is much faster than indexing a structured array.
        record_bytes = records.view(np.uint8).reshape(len(birds), -1)
        upload(self.buffer, record_bytes.take(order, axis=0, mode="clip"))
        *self.lods, self.sprites = (range(start, stop) for start, stop in pairwise([0, *counts.cumsum().tolist()]))
        self.may_be_perched = bool(after.settling.max() > 1)

    def indirect_command(self, lod: int, vertex_count: int) -> None:
        return None

    def release(self) -> None:
        self.buffer.release()

    def _has_drifted(self, camera: Camera) -> bool:
        previous = self._sorted_for
        if previous is None:
            return True
        moved = float(np.linalg.norm(camera.eye - previous.eye))
        return moved > MAX_CAMERA_DRIFT * min(camera.distance, previous.distance)
