"""Packing birds for the GPU: each as it is and as it was a step ago, sorted by level of detail."""

from itertools import pairwise
from typing import Any, NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.rng import trait
from flock3d.engine.opengl.context import Context
from flock3d.geometry.vectors import Indices, Scalars, length
from flock3d.graphics.coloring import drawn_spans, instance_colors, scale_of
from flock3d.graphics.gl.programs import refill
from flock3d.graphics.quality import Quality
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures.creature import clip_traits, gaits
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, Blend
from flock3d.sim.frame import Frame

# The inputs of `shaders/bird_instance.glsl`.
RECORD = np.dtype(
    [
        ("in_place", "f4", 4),
        ("in_move", "f4", 4),
        ("in_heading", "i2", 4),
        ("in_up", "i2", 4),
        ("in_old_heading", "i2", 4),
        ("in_old_up", "i2", 4),
        ("in_paint", "u1", 4),
    ]
)
SPAN_IN_PIXELS = (60.0, 11.0)  # below these, the next level of detail is drawn
SPRITE = 4.5  # pixels of span, below which a bird is a dot
BRIGHTEST_PAINT = 4.0  # it is stored as a square root, which keeps dark colours apart
STRAYS = 0.15  # of the camera's distance; how far it may move before the levels of detail are chosen again
UNIT = 32767
MOST_COUNTED = 8  # gaits, or beats in a step


class Look(NamedTuple):
    """What decides the levels of detail. A level with too many triangles loses its farthest birds."""

    camera: Camera
    height: int  # of the picture, pixels
    quality: Quality
    triangles: list[int]  # of a bird at each level
    length: float  # of its longest side as it is drawn, in wingspans

    @property
    def limits(self) -> list[float]:
        """For each level, the least that a bird is too small for: one over its length in pixels."""
        finer = [min(self.quality.detail / pixels, 1 / SPRITE) for pixels in SPAN_IN_PIXELS[: len(self.triangles) - 1]]
        return [*finer, 1 / SPRITE]

    @property
    def room(self) -> list[int]:
        """How many birds each level can have."""
        return [max(self.quality.triangles // len(self.triangles) // cost, 1) for cost in self.triangles]

    @property
    def scale(self) -> float:
        """From distance in wingspans to smallness."""
        return 2 * self.camera.spread / self.height / self.length


class Instances:
    """The records of birds that the processor has, which it sorts and sends."""

    def __init__(self, gl: Context) -> None:
        self.buffer = gl.buffer(reserve=RECORD.itemsize, dynamic=True)
        self.levels: list[range] = []  # the records of each
        self.sprites = self.everyone = range(0)
        self.some_sit = False
        self._sent: tuple[object, ...] = ()
        self._sorted_for: Camera | None = None

    def update(self, birds: Birds, species: Species, frame: Frame, look: Look) -> None:
        camera, ends = look.camera, ends_of(birds)
        wanted = (*ends, painted_by(frame, species), camera.field_of_view, look.height, look.quality, look.triangles)
        if wanted == self._sent and not self._has_strayed(camera):
            return
        self._sent, self._sorted_for, spans = wanted, camera, drawn_spans(birds, species)
        order, counts = sort_by_detail(ends[1], spans, look)
        records = pack(birds, spans, instance_colors(frame, birds, species))
        refill(self.buffer, records.view(np.uint8).reshape(len(birds), -1).take(order, axis=0, mode="clip"))
        *self.levels, self.sprites = (range(*each) for each in pairwise([0, *counts.cumsum().tolist()]))
        self.everyone, self.some_sit = range(len(birds)), bool(ends[1].settling.max() > 1)

    def command(self, level: int, vertices: int) -> tuple[moderngl.Buffer, int] | None:
        """For drawing a level with so many vertices, if the GPU alone knows how many birds that has."""
        return None

    def release(self) -> None:
        self.buffer.release()

    def _has_strayed(self, camera: Camera) -> bool:
        before = self._sorted_for
        return before is None or bool(
            np.linalg.norm(camera.eye - before.eye) > STRAYS * min(camera.distance, before.distance)
        )


def ends_of(birds: Birds) -> tuple[Birds, Birds]:
    return (birds.before, birds.after) if isinstance(birds, Blend) else (birds, birds)


def painted_by(frame: Frame, species: Species) -> tuple[object, ...]:
    """All that decides their size and paint, but for the birds themselves."""
    look, own = frame.scene.look, (species.model.size, species.variation, species.leader.mode, species.hunts)
    return (
        *own,
        scale_of(frame),
        look.stage,
        frame.steering and frame.steering.id,
        frame.scene.measures.linking_distance,
    )


def reluctance(birds: Birds) -> Scalars:
    """A factor on smallness. Each bird changes level at its own distance, so a flock never does all at once."""
    factors: Scalars = 0.85 + 0.3 * trait(birds.ids, 1)
    return factors


def paint_bytes(paint: NDArray[Any]) -> NDArray[np.uint8]:
    shares = (paint / np.array([BRIGHTEST_PAINT] * 3 + [1], np.float32)).clip(0, 1)
    return (255 * np.sqrt(shares) + 0.5).astype(np.uint8)  # type: ignore[no-any-return]


def sort_by_detail(birds: Birds, spans: Scalars, look: Look) -> tuple[Indices, Indices]:
    """An order for the birds, and how many in it are of each level, and then sprites."""
    smallness = length(birds.positions.T - look.camera.eye.astype(np.float32)[:, None]) / spans
    smallness *= look.scale * reluctance(birds)
    levels, taken = np.zeros(len(birds), np.uint8), 0
    for limit, room in zip(look.limits, look.room, strict=True):
        most = taken + room
        if np.count_nonzero(smallness < limit) > most:
            limit = np.partition(smallness, most)[most]
        levels += smallness >= limit
        taken = int(np.count_nonzero(smallness < limit))
    return np.argsort(levels, kind="stable"), np.bincount(levels, minlength=len(look.triangles) + 1)


def pack(birds: Birds, spans: Scalars, paint: NDArray[Any]) -> NDArray[Any]:
    """(N,) records. Of a blend, both ends are packed, and the shader mixes them."""
    before, after = ends_of(birds)
    moves, beats = (birds.moves, birds.beats) if isinstance(birds, Blend) else (0, 0)
    records = np.empty(len(birds), RECORD)
    for name, vectors, numbers in (
        ("in_place", after.positions, spans),
        ("in_move", moves, after.wing_phases),
        ("in_heading", after.headings * UNIT, clip_traits(after) * UNIT),
        ("in_old_heading", before.headings * UNIT, beats * (UNIT / MOST_COUNTED)),
        ("in_up", after.ups * UNIT, gaits(after) * (UNIT / MOST_COUNTED)),
        ("in_old_up", before.ups * UNIT, gaits(before) * (UNIT / MOST_COUNTED)),
    ):
        records[name][:, :3], records[name][:, 3] = vectors, numbers
    records["in_paint"] = paint_bytes(paint)
    return records
