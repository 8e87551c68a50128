"""The camera operator, who follows the framing with a lag: a quick pan, and a slow dolly.

The lag is integrated over simulated time in fixed ticks, so it hardly depends on which frames are drawn.
"""

import math
from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.graphics.framing import Framing, forward_of, framed_camera
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.settings.view import CameraSettings

TICK_SECONDS = 0.05
REMEMBERED_TICKS = 12_000  # for rewinding
MAX_GAP_SECONDS = 2.0  # between frames; after a longer one the operator starts afresh
# Time constants, s.
REACTION = 0.55
PAN = 0.55
DOLLY = 4.0
BACK_AWAY = 0.75
CLOSE_IN = 6.5
# The dolly is twice as quick when it has fallen behind by these shares of the distance.
SIDE_LEASH = 0.22
DEPTH_LEASH = 0.45

Pose = NDArray[np.float64]  # (4,) a framing's centre and its distance, m


class _State(NamedTuple):
    time: float  # s
    wanted: Pose
    noticed: Pose  # after the reaction time, which smooths the start of every move
    held: Pose
    stand: Point  # the centre of the framing that the eye is placed for


class Operator:
    def __init__(self) -> None:
        self._ticks: deque[_State] = deque(maxlen=REMEMBERED_TICKS)
        self._latest: _State | None = None  # at the last frame, which may be between ticks

    def camera(self, settings: CameraSettings, framing: Framing, time: float) -> Camera:
        wanted = np.append(framing.center, settings.distance or framing.distance)
        forward = forward_of(settings)
        while self._ticks and self._ticks[-1].time > time:
            self._ticks.pop()
            self._latest = None
        if not self._ticks or time <= 0 or time - self._ticks[-1].time > MAX_GAP_SECONDS:
            self._ticks.append(_State(time, wanted, wanted, wanted, wanted[:3]))
            self._latest = None

        seen = self._latest or self._ticks[-1]
        first_tick, last_tick = (math.floor(each / TICK_SECONDS + 1e-6) for each in (self._ticks[-1].time, time))
        for tick in range(first_tick + 1, last_tick + 1):
            tick_time = min(tick * TICK_SECONDS, time)
            share = (tick_time - seen.time) / max(time - seen.time, 1e-9)
            wanted_then = seen.wanted + share * (wanted - seen.wanted)
            self._ticks.append(_advanced(self._ticks[-1], wanted_then, tick_time, forward))
        self._latest = state = _advanced(self._ticks[-1], wanted, time, forward)
        return framed_camera(settings, Framing(state.held[:3], state.held[3]), state.stand)


def _advanced(state: _State, wanted: Pose, time: float, forward: Point) -> _State:
    def share(time_constant: float) -> float:
        return -math.expm1((state.time - time) / time_constant)

    noticed = state.noticed + share(REACTION) * ((state.wanted + wanted) / 2 - state.noticed)
    pan = share(PAN) * (noticed[:3] - state.held[:3])
    center = state.held[:3] + pan

    # The eye stays put while the subject comes or goes, and then makes up the difference.
    distance = state.held[3] + pan @ forward
    excess = distance / noticed[3] - 1
    lag = CLOSE_IN / (1 + min(excess / DEPTH_LEASH, 1) ** 2) if excess > 0 else BACK_AWAY
    distance = max(distance + share(lag) * (noticed[3] - distance), noticed[3] / 2)

    aside = center - state.stand
    aside -= (aside @ forward) * forward
    strain = math.hypot(*aside) / (SIDE_LEASH * distance)
    stand = center - (1 - share(DOLLY / (1 + strain**4))) * aside
    return _State(time, wanted, noticed, np.append(center, distance), stand)
