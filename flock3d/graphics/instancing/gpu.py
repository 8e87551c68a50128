"""The records of birds that the gpu engine holds. They are culled, given a level of detail and packed on the GPU."""

from collections import deque
from typing import Any, cast

import moderngl
import numpy as np

from flock3d.behaviors.integrators.wings import BEATS_COUNTED
from flock3d.engine.backends.glsl.tables import DeviceTable, resident
from flock3d.engine.opengl.context import Context
from flock3d.engine.opengl.device import GROUP, Kernel, kernel_source
from flock3d.graphics.coloring import drawn_spans, instance_colors, scale_of
from flock3d.graphics.gl.programs import refill, release
from flock3d.graphics.instances import RECORD, Instances, Look, ends_of, paint_bytes, painted_by, reluctance
from flock3d.graphics.stopwatch import IN_FLIGHT
from flock3d.scene.creatures.creature import clip_traits
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds, Resident
from flock3d.sim.frame import Frame

# As in shaders/resident.glsl.
LEVELS, BINS, BLOCK = 3, 256, 64
TALLY_WORDS = BINS + LEVELS  # before its lists
COLUMNS = ("position", "heading", "up", "wing_phase", "effort", "settling", "rank")
TRAITS = np.dtype([("span", "f4"), ("clip", "f4"), ("reluctance", "f4"), ("paint", "u1", 4)])


class ResidentInstances(Instances):
    """The records begin with a dot for every bird. Then each level has as many as it has room for."""

    def __init__(self, gl: Context) -> None:
        super().__init__(gl)
        self.vertices: list[int] = []  # of everything that a level may be drawn with
        self._gl, self._kernels = gl, dict[str, Kernel]()
        self._traits, self._commands, self._tally = (gl.buffer(bytes(4 * TALLY_WORDS)) for _ in range(3))
        self._painted: tuple[Any, ...] = (None,)
        self._commanded: list[int] = []
        self._in_flight: deque[object] = deque(maxlen=IN_FLIGHT + 1)  # or the engine could reuse what is still read

    def can_reach(self, birds: Birds) -> bool:
        after = ends_of(birds)[1]
        is_near = isinstance(after, Resident) and _table_of(after).device.draws_in is self._gl
        if not is_near:
            self._in_flight.clear()
        return is_near

    def update(self, birds: Birds, species: Species, frame: Frame, look: Look) -> None:
        before, after = cast(tuple[Resident, Resident], ends_of(birds))
        before = before if _is_laid_out_alike(before, after) else after
        self._paint(after, species, frame)
        self._make_room(len(after), look)
        self.some_sit = bool(len(frame.world.perches))

        table, group = _table_of(after), after.population.group(species.name)
        roster = resident(before.population.roster, table.device)
        self._in_flight.append((before, after, roster))
        theirs = [each.memory.buffer for each in (table, _table_of(before), roster)]
        missing = [0] * (LEVELS - len(self.levels))
        uniforms = {f"{name}s": table.start_of(name) for name in COLUMNS} | {
            "first": group.start,
            "count": len(group),
            "capacity": table.size[1],
            "old_places": -1 if before.population.roster is after.population.roster else roster.start_of("place"),
            "period": table.period,
            "beats_counted": BEATS_COUNTED,
            "scale": look.scale,
            "longest_side": look.length,
            "limits": (*look.limits, *missing),
            "room": (*map(len, self.levels), *missing),
            "command_count": LEVELS * len(self.vertices),
        }
        passes = _passes(len(group))
        self._kernels = self._kernels or {name: Kernel(self._gl, kernel_source(name)) for name in passes}
        buffers = [*theirs, self._traits, self._tally, self._commands, self.buffer]
        for name, threads in passes.items():
            self._kernels[name].run(threads, buffers, **uniforms)

    def command(self, level: int, vertices: int) -> tuple[moderngl.Buffer, int]:
        return self._commands, LEVELS * self.vertices.index(vertices) + level

    def release(self) -> None:
        release(self.buffer, self._traits, self._commands, self._tally, *self._kernels.values())

    def _paint(self, birds: Resident, species: Species, frame: Frame) -> None:
        """What follows from a bird's id is sent once. A colour scale takes its arrays, at every step."""
        changes = scale_of(frame) and frame.scene.look.color_by != "species"
        wanted = (birds.population.census, painted_by(frame, species), changes and birds)
        if wanted == self._painted:
            return
        self._painted, traits = wanted, np.zeros(len(birds.population.census.ids), TRAITS)
        ranks = birds.population.members(species.name)[0]
        traits["span"][ranks], traits["clip"][ranks] = drawn_spans(birds, species), clip_traits(birds)
        traits["reluctance"][ranks] = reluctance(birds)
        traits["paint"][ranks] = paint_bytes(instance_colors(frame, birds, species))
        refill(self._traits, traits.view(np.uint8))

    def _make_room(self, count: int, look: Look) -> None:
        ends = np.cumsum([count, *np.minimum(look.room, count)]).tolist()
        self.sprites = self.everyone = range(count)
        self.levels = list(map(range, ends, ends[1:]))
        if self.buffer.size < ends[-1] * RECORD.itemsize:
            self.buffer.orphan(ends[-1] * RECORD.itemsize)
        tally_words = TALLY_WORDS + count + LEVELS * _blocks(count)
        if self._tally.size < 4 * tally_words:
            refill(self._tally, np.zeros(tally_words, np.int32))
        if self._commanded != self.vertices:
            self._commanded = self.vertices
            commands = np.zeros((LEVELS * len(self.vertices), 5), np.uint32)  # the vertices, the birds, and offsets
            commands[:, 0] = np.repeat(self.vertices, LEVELS)
            refill(self._commands, commands)


def _passes(birds: int) -> dict[str, int]:
    """The threads of each kernel, in the order in which they run."""
    return {
        "culling/build_histogram": birds,
        "culling/assign_lods": 1,
        "culling/count_blocks": _blocks(birds),
        "culling/scan_blocks": GROUP,
        "culling/write_records": birds,
    }


def _blocks(birds: int) -> int:
    return -(-birds // BLOCK)


def _table_of(birds: Resident) -> DeviceTable:
    return cast(DeviceTable, birds.population.table)


def _is_laid_out_alike(before: Birds, after: Resident) -> bool:
    if not isinstance(before, Resident) or before.population.census is not after.population.census:
        return False
    old, new = _table_of(before), _table_of(after)
    return old.device is new.device and old.firsts == new.firsts
