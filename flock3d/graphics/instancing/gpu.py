"""The instance buffer for birds that the gpu engine holds. The kernels in `shaders/culling/` fill it in place."""

from collections import deque
from itertools import pairwise
from typing import cast

import numpy as np

from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD
from flock3d.engine.backends.glsl.tables import DeviceTable, resident
from flock3d.engine.layouts.gpu import WORKGROUP_SIZE
from flock3d.engine.opengl.context import Context
from flock3d.engine.opengl.device import Kernel, kernel_source
from flock3d.graphics.appearance import appearance_key, bird_paint, drawn_spans
from flock3d.graphics.color_scales import scale_of
from flock3d.graphics.frame_timer import IN_FLIGHT
from flock3d.graphics.gl.buffers import release, upload
from flock3d.graphics.gl.draw_call import IndirectCommand
from flock3d.graphics.instancing.lod import LodParameters, lod_jitter
from flock3d.graphics.instancing.record import RECORD, encode_paint, interpolation_ends
from flock3d.scene.creatures.creature import clip_traits
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, DeviceBirds
from flock3d.sim.engines import engine_errors
from flock3d.sim.frame import Frame

# All of these are shared with the kernels. After a change, run `python -m scripts.shader_headers`.
LOD_COUNT = 3
BIN_COUNT = 256  # of the histogram of sizes on screen
BLOCK_SIZE = 64  # birds, in the prefix sum
STORAGE_BUFFERS = ("table", "old_table", "old_index", "traits", "scratch", "commands", "records")  # by binding
COLUMNS = ("position", "heading", "up", "wing_phase", "effort", "settling", "rank")  # read from the engine's table
TRAITS = np.dtype([("span", "f4"), ("is_shown", "f4"), ("clip_trait", "f4"), ("lod_jitter", "f4"), ("paint", "u4")])
# Birds in each bin, largest first; and one past each LOD's last bin.
HISTOGRAM = np.dtype([("counts", "i4", BIN_COUNT), ("lod_ends", "i4", LOD_COUNT)])
# OpenGL's DrawElementsIndirectCommand.
DRAW_COMMAND = np.dtype(
    [(name, "u4") for name in ("vertex_count", "instance_count", "first_index", "base_vertex", "base_instance")]
)


class GpuInstances:
    """The buffer starts with a sprite record for every bird. Then each LOD has a range as long as its capacity."""

    def __init__(self, gl: Context) -> None:
        self.buffer = gl.buffer(reserve=RECORD.itemsize, dynamic=True)
        self.lods: list[range] = []
        self.sprites = range(0)
        self.may_be_perched = False
        self.vertex_counts: list[int] = []  # every count that `indirect_command` may be asked for
        self._gl = gl
        self._kernels: dict[str, Kernel] = {}
        self._traits = gl.buffer(reserve=TRAITS.itemsize)
        self._traits_key: tuple[object, ...] = ()
        self._scratch = gl.buffer(bytes(HISTOGRAM.itemsize))
        self._commands = gl.buffer(reserve=DRAW_COMMAND.itemsize)
        self._commands_key: list[int] = []
        # Holding these stops the engine from reusing memory that queued frames still read.
        self._in_flight: deque[object] = deque(maxlen=IN_FLIGHT + 1)

    def can_read(self, birds: Birds) -> bool:
        """Whether the birds are in GPU memory that this context can see."""
        _, after = interpolation_ends(birds)
        return isinstance(after, DeviceBirds) and _table_of(after).device.draws_in is self._gl

    def drop_birds(self) -> None:
        """Let the engine free the birds of recent frames, when this buffer is no longer the one in use."""
        self._in_flight.clear()

    @engine_errors()
    def update(self, birds: Birds, species: Species, frame: Frame, parameters: LodParameters) -> None:
        before, after = cast(tuple[DeviceBirds, DeviceBirds], interpolation_ends(birds))
        if not _has_same_layout(before, after):
            before = after
        self._upload_traits(after, species, frame)
        self._allocate(len(after), parameters)
        self._upload_commands()
        self.may_be_perched = len(frame.world.perches) > 0
        self._dispatch(before, after, species, parameters)

    def indirect_command(self, lod: int, vertex_count: int) -> IndirectCommand:
        return IndirectCommand(self._commands, LOD_COUNT * self.vertex_counts.index(vertex_count) + lod)

    def release(self) -> None:
        release(self.buffer, self._traits, self._commands, self._scratch, *self._kernels.values())

    def _upload_traits(self, birds: DeviceBirds, species: Species, frame: Frame) -> None:
        """Traits follow from a bird's id, so they are sent once. A colour scale makes them change at every step."""
        all_ranks = birds.population.ranks
        paint_varies = scale_of(frame) is not None and frame.scene.look.color_by != "species"
        key = (all_ranks, appearance_key(frame, species), birds if paint_varies else None)
        if key == self._traits_key:
            return
        ranks, _ = birds.population.members(species.name)
        traits = np.zeros(len(all_ranks.ids), TRAITS)
        traits["span"][ranks] = drawn_spans(birds, species)
        traits["is_shown"][ranks] = frame.shows(birds.ids)
        traits["clip_trait"][ranks] = clip_traits(birds)
        traits["lod_jitter"][ranks] = lod_jitter(birds)
        paint_bytes = np.ascontiguousarray(encode_paint(bird_paint(frame, birds, species)))
        traits["paint"][ranks] = paint_bytes.view(np.uint32)[:, 0]
        upload(self._traits, traits.view(np.uint8))
        self._traits_key = key

    def _allocate(self, count: int, parameters: LodParameters) -> None:
        ends = np.cumsum([count, *np.minimum(parameters.capacities, count)]).tolist()
        self.sprites = range(count)
        self.lods = [range(start, stop) for start, stop in pairwise(ends)]
        record_bytes = ends[-1] * RECORD.itemsize
        if self.buffer.size < record_bytes:
            self.buffer.orphan(record_bytes)
        # After the histogram come a word for each bird, and one for each LOD of each block.
        scratch_bytes = HISTOGRAM.itemsize + 4 * (count + LOD_COUNT * _block_count(count))
        if self._scratch.size < scratch_bytes:
            upload(self._scratch, np.zeros(scratch_bytes, np.uint8))

    def _upload_commands(self) -> None:
        """One for each vertex count at each LOD. A kernel fills in their instance counts."""
        if self._commands_key != self.vertex_counts:
            self._commands_key = self.vertex_counts
            commands = np.zeros(LOD_COUNT * len(self.vertex_counts), DRAW_COMMAND)
            commands["vertex_count"] = np.repeat(self.vertex_counts, LOD_COUNT)
            upload(self._commands, commands.view(np.uint8))

    def _dispatch(self, before: DeviceBirds, after: DeviceBirds, species: Species, parameters: LodParameters) -> None:
        table = _table_of(after)
        rows = after.population.group(species.name)
        old_index = resident(before.population.id_index, table.device)
        self._in_flight.append((before, after, old_index))
        rows_have_moved = before.population.id_index is not after.population.id_index
        unused_lods = [0] * (LOD_COUNT - len(self.lods))
        uniforms = {
            **{f"{name}_column": table.word_offset(name) for name in COLUMNS},
            "old_rows_column": old_index.word_offset("place") if rows_have_moved else -1,
            "first_row": rows.start,
            "bird_count": len(rows),
            "capacity": table.size[1],
            "period": table.period,
            "wing_phase_period": WING_PHASE_PERIOD,
            "metric_scale": parameters.metric_scale,
            "longest_side": parameters.longest_side,
            "lod_limits": (*parameters.limits, *unused_lods),
            "lod_capacities": (*map(len, self.lods), *unused_lods),
            "command_count": LOD_COUNT * len(self.vertex_counts),
        }
        buffers = {
            "table": table.memory.buffer,
            "old_table": _table_of(before).memory.buffer,
            "old_index": old_index.memory.buffer,
            "traits": self._traits,
            "scratch": self._scratch,
            "commands": self._commands,
            "records": self.buffer,
        }
        bindings = [buffers[name] for name in STORAGE_BUFFERS]
        for name, threads in (
            ("build_histogram", len(rows)),
            ("assign_lods", 1),
            ("count_blocks", _block_count(len(rows))),
            ("scan_blocks", WORKGROUP_SIZE),
            ("write_records", len(rows)),
        ):
            if name not in self._kernels:
                self._kernels[name] = Kernel(self._gl, kernel_source(f"culling/{name}"))
            self._kernels[name].run(threads, bindings, **uniforms)


def _block_count(birds: int) -> int:
    return (birds + BLOCK_SIZE - 1) // BLOCK_SIZE


def _table_of(birds: DeviceBirds) -> DeviceTable:
    return cast(DeviceTable, birds.population.table)


def _has_same_layout(before: Birds, after: DeviceBirds) -> bool:
    """Whether the kernels can read both steps: the same birds and the same columns, on one device."""
    if not isinstance(before, DeviceBirds) or before.population.ranks is not after.population.ranks:
        return False
    old = _table_of(before)
    new = _table_of(after)
    return old.device is new.device and old.offsets == new.offsets
