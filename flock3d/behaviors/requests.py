"""What a rule asks of its bird besides an acceleration. `Bird` collects these, and `sim/kernels/` applies them."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from flock3d.engine.values import Mask, Scalar, Vector


class TakeOff(NamedTuple):
    condition: Mask
    crouches: bool
    draw: Scalar  # in [0, 1), which sets how long it then stays in the air


class Birth(NamedTuple):
    condition: Mask
    state: dict[str, Scalar | Vector]  # where the child's differs from its parent's


@dataclass
class Requests:
    settable: Container[str]  # the state that the rule declares
    state: dict[str, Scalar | Vector] = field(default_factory=dict)
    take_off: TakeOff | None = None
    land_at_home: Mask | None = None
    removal: Mask | None = None
    births: list[Birth] = field(default_factory=list)
