"""Playing a glTF file's animation once through, as scenery and cameras do. It holds still before and after."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.geometry.models.animation import Animation, Channel
from flock3d.geometry.models.rig import Rig
from flock3d.geometry.vectors import Indices, Scalars

MAX_FRAME_SECONDS = 0.1
MAX_LISTED_NAMES = 12


@dataclass(frozen=True, eq=False)
class Playback:
    """All times are in seconds since the file's first frame."""

    rig: Rig
    animation: Animation
    first_frame: float  # s, in the file

    @classmethod
    def of(cls, rig: Rig, clips: Iterable[str] = ()) -> "Playback":
        """Blender exports a clip for each object, so by default all play that conflict with no earlier one."""
        for name in set(clips) - rig.animations.keys():
            raise Flock3DError(f'it has no clip "{name}"; it has {listed(rig.animations)}')
        channels: dict[tuple[int, str], Channel] = {}
        for name in clips or rig.animations:
            own = rig.animations[name].channels
            if not own.keys() & channels.keys():
                channels |= own
            elif clips:
                raise Flock3DError(f'its clip "{name}" moves the same parts as another, so they cannot play together')
        return cls(rig, Animation(channels), first_frame_time(channels.values()))

    @cached_property
    def key_times(self) -> Scalars:
        """Ascending, from 0."""
        times = [channel.times - self.first_frame for channel in self.animation.channels.values() if channel.varies]
        return np.unique(np.concatenate([[0.0], *times]).clip(0))

    def sample_times(self, max_count: int) -> Scalars:
        """The keys and times between them, which together show the whole of the motion."""
        times = np.union1d(self.key_times, np.linspace(0, self.key_times[-1], max_count // 2))
        chosen: Scalars = times[np.unique(np.linspace(0, len(times) - 1, max_count).round().astype(int))]
        return chosen

    def node_transforms(self, nodes: Iterable[int], times: Scalars) -> NDArray[Any]:
        """From each of N nodes' space to the file's, at F times, (F, N, 4, 4)."""
        return self.rig.node_transforms(list(nodes), self.animation, self._in_file(times))

    def positions(self, vertices: Indices, times: Scalars) -> NDArray[np.float32]:
        """Of V vertices of the rig at F times, (V, F, 3)."""
        return self.rig.posed_positions(vertices, self.animation, self._in_file(times))

    def _in_file(self, times: Scalars) -> Scalars:
        return self.first_frame + np.maximum(times, 0.0)


def first_frame_time(channels: Iterable[Channel]) -> float:
    """Blender puts frame 1 one frame after time 0. Other programs put it at 0."""
    key_times = [channel.times for channel in channels]
    if not all(times[0] > 0 for times in key_times):
        return 0.0
    frame_seconds = float(np.diff(np.unique(np.concatenate([[0], *key_times]))).min(initial=np.inf))
    return frame_seconds if frame_seconds <= MAX_FRAME_SECONDS else 0.0


def listed(names: Iterable[str]) -> str:
    """For a message."""
    quoted = [f'"{name[:40]}"' for name in names]
    more = f" and {len(quoted) - MAX_LISTED_NAMES:,} more" if len(quoted) > MAX_LISTED_NAMES else ""
    return ", ".join(quoted[:MAX_LISTED_NAMES]) + more or "none"
