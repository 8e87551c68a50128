"""The per-instance record of a bird: its layout, and packing it on the CPU.

A record holds a bird at the latest step and at the one before. The vertex shader interpolates between them, so
frames between two steps need no upload.
"""

from typing import Literal, NamedTuple, cast

import moderngl
import numpy as np
from numpy.typing import NDArray

from flock3d.geometry.vectors import Scalars
from flock3d.graphics.appearance import Paint
from flock3d.scene.creatures.creature import clip_traits, gaits
from flock3d.sim.birds import Birds, InterpolatedBirds


class Attribute(NamedTuple):
    """A vertex attribute of four components."""

    name: str
    component: Literal["f4", "i2", "u1"]
    comment: str


# Most hold a vector in xyz and a scalar in w. After a change, run `python -m scripts.shader_headers`.
ATTRIBUTES = (
    Attribute("position_span", "f4", "m; the span is 0 if hidden, and negative for a sprite that has a mesh"),
    Attribute("move_phase", "f4", "displacement since the old step, m; wingbeats so far"),
    Attribute("heading_trait", "i2", "unit heading; clip trait"),
    Attribute("up_gait", "i2", "unit up; gait / SCALAR_RANGE"),
    Attribute("old_heading_beats", "i2", "unit heading at the old step; wingbeats since then / SCALAR_RANGE"),
    Attribute("old_up_gait", "i2", "as up_gait, at the old step"),
    Attribute("paint", "u1", "square roots of RGB / MAX_PAINT and of alpha"),
)
RECORD = np.dtype([(attribute.name, attribute.component, 4) for attribute in ATTRIBUTES])

SNORM16_MAX = 32767  # stands for 1 in an "i2" component
SCALAR_RANGE = 8  # the largest gait, or number of wingbeats in a step, that fits one
MAX_PAINT = 6.0


def interpolation_ends(birds: Birds) -> tuple[Birds, Birds]:
    """The steps before and after birds that lie between two. Birds at a step are both."""
    return (birds.before, birds.after) if isinstance(birds, InterpolatedBirds) else (birds, birds)


def pack_records(birds: Birds, spans: Scalars, paint: Paint) -> NDArray[np.void]:
    """(N,) of RECORD. The GPU's counterpart is `shaders/culling/write_records.comp`."""
    before, after = interpolation_ends(birds)
    moves, beats = (birds.moves, birds.beats) if isinstance(birds, InterpolatedBirds) else (0, 0)
    scalar_unit = SNORM16_MAX / SCALAR_RANGE
    records = np.empty(len(birds), RECORD)
    for name, vectors, scalars in (
        ("position_span", after.positions, spans),
        ("move_phase", moves, after.wing_phases),
        ("heading_trait", after.headings * SNORM16_MAX, clip_traits(after) * SNORM16_MAX),
        ("up_gait", after.ups * SNORM16_MAX, gaits(after) * scalar_unit),
        ("old_heading_beats", before.headings * SNORM16_MAX, beats * scalar_unit),
        ("old_up_gait", before.ups * SNORM16_MAX, gaits(before) * scalar_unit),
    ):
        records[name][:, :3] = vectors
        records[name][:, 3] = scalars
    records["paint"] = encode_paint(paint)
    return records


def encode_paint(paint: Paint) -> NDArray[np.uint8]:
    """(N, 4) bytes. Storing square roots keeps precision in dark colours."""
    normalized = (paint / np.array([MAX_PAINT, MAX_PAINT, MAX_PAINT, 1], np.float32)).clip(0, 1)
    encoded: NDArray[np.uint8] = (255 * np.sqrt(normalized) + 0.5).astype(np.uint8)
    return encoded


def bind_records(array: moderngl.VertexArray, records: moderngl.Buffer, first: int, per_instance: bool) -> None:
    """Point a vertex array's attributes at the records from `first` on, since OpenGL 3.3 has no base instance."""
    assert RECORD.fields
    divisor = 1 if per_instance else 0
    for name, component, _ in ATTRIBUTES:
        attribute = cast(moderngl.Attribute | None, array.program.get(f"in_{name}", None))
        if attribute is not None:
            offset = first * RECORD.itemsize + RECORD.fields[name][1]
            array.bind(attribute.location, "f", records, f"4{component}", offset, RECORD.itemsize, divisor)
