"""What the bird pass needs of an instance buffer, wherever it is filled."""

from typing import Protocol

import moderngl

from flock3d.graphics.gl.draw_call import IndirectCommand
from flock3d.graphics.instancing.lod import LodParameters
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame


class Instances(Protocol):
    buffer: moderngl.Buffer  # of records; the ranges below index it
    lods: list[range]
    sprites: range
    may_be_perched: bool  # if not, contact shadows can be skipped

    def update(self, birds: Birds, species: Species, frame: Frame, parameters: LodParameters) -> None: ...

    def indirect_command(self, lod: int, vertex_count: int) -> IndirectCommand | None:
        """The command that draws a LOD's birds, if only the GPU knows how much of its range is filled."""
