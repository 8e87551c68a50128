"""glTF's keyframe animations: reading, interpolating and merging them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pygltflib
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from flock3d.core.errors import Flock3DError
from flock3d.geometry.models.gltf_data import GltfDocument
from flock3d.geometry.vectors import Scalars

IDENTITY_TRS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


@dataclass(frozen=True, eq=False)
class Channel:
    """The keyframes of one property of one node."""

    times: Scalars  # (K,) s
    keys: NDArray[Any]  # (K, width); for a cubic spline (K, 3, width): in-tangent, value and out-tangent
    interpolation: str

    @property
    def varies(self) -> bool:
        """Exporters also write channels that hold one value throughout."""
        has_tangents = self.interpolation == "CUBICSPLINE" and len(self.keys) > 1 and self.keys[:, ::2].any()
        return bool(has_tangents or (self.keys != self.keys[0]).any())

    def sample(self, times: Scalars, is_rotation: bool = False) -> NDArray[Any]:
        """The values at F times, (F, width). Rotations are quaternions, and are interpolated by slerp."""
        previous = (np.searchsorted(self.times, times, side="right") - 1).clip(0)
        following = np.minimum(previous + 1, len(self.times) - 1)
        interval = (self.times[following] - self.times[previous])[:, None]
        t = ((times - self.times[previous])[:, None] / interval.clip(1e-9)).clip(0, 1)
        if self.interpolation == "STEP":
            t = np.zeros_like(t)
        before, after = self.keys[previous], self.keys[following]
        values: NDArray[Any]
        if self.interpolation == "CUBICSPLINE":
            tangent_term = interval * t * (1 - t) * ((1 - t) * before[:, 2] - t * after[:, 0])
            values = before[:, 1] + t**2 * (3 - 2 * t) * (after[:, 1] - before[:, 1]) + tangent_term
        elif is_rotation:
            start, end = Rotation.from_quat(before), Rotation.from_quat(after)
            values = (start * Rotation.from_rotvec(t * (start.inv() * end).as_rotvec())).as_quat()
        else:
            values = before + t * (after - before)
        return values


@dataclass(frozen=True, eq=False)
class _LoopedChannel(Channel):
    """A channel of a short animation that loops while a longer one plays."""

    start: float  # s, of the short animation
    seconds: float  # its duration
    rate: float  # a playback speed near 1, chosen so that a whole number of loops fits

    def sample(self, times: Scalars, is_rotation: bool = False) -> NDArray[Any]:
        return super().sample(self.start + self.rate * (times - self.start) % self.seconds, is_rotation)


@dataclass(frozen=True, eq=False)
class Animation:
    channels: dict[tuple[int, str], Channel]  # by node and property
    start: float = 0.0  # s
    seconds: float = 0.0
    is_wingbeat: bool = False  # play it once per wingbeat, however long it is in the file


REST_POSE = Animation({})  # the pose in which the file was saved


def merge_animations(animations: list[Animation]) -> Animation:
    """Merge animations that share no channel. The result lasts as long as the longest, and the others loop in it."""
    longest = max(animations, key=lambda each: each.seconds)
    channels: dict[tuple[int, str], Channel] = {}
    for each in animations:
        if not each.seconds or (each.start, each.seconds) == (longest.start, longest.seconds):
            channels |= each.channels
            continue
        rate = round(longest.seconds / each.seconds) * each.seconds / longest.seconds
        for key, channel in each.channels.items():
            channels[key] = _LoopedChannel(**vars(channel), start=each.start, seconds=each.seconds, rate=rate)
    return replace(longest, channels=channels)


def read_animations(document: GltfDocument) -> dict[str, Animation]:
    """The animations that move a node, by name. One with no name or a duplicate name gets its number."""
    animations: dict[str, Animation] = {}
    for number, stored in enumerate(document.tree.animations, 1):
        animation = _read_animation(stored, document)
        if animation:
            name = stored.name or f"clip {number}"
            animations[f"{name} {number}" if name in animations else name] = animation
    return animations


def read_channel(sampler: pygltflib.AnimationSampler, document: GltfDocument) -> Channel:
    times = document.read_accessor(sampler.input)[:, 0].astype(float)
    keys = document.read_accessor(sampler.output)
    if not (np.isfinite(times).all() and np.isfinite(keys).all()):
        raise Flock3DError("a key of an animation is not a finite number")
    shape = (len(times), 3, -1) if sampler.interpolation == "CUBICSPLINE" else (len(times), -1)
    return Channel(times, keys.reshape(shape), sampler.interpolation)


def _read_animation(stored: pygltflib.Animation, document: GltfDocument) -> Animation | None:
    channels = {}
    for each in stored.channels or ():
        if each.target.node is not None and each.target.path in (*IDENTITY_TRS, "weights"):
            channels[each.target.node, each.target.path] = read_channel(stored.samplers[each.sampler], document)
    if not channels:
        return None
    start = min(channel.times[0] for channel in channels.values())
    end = max(channel.times[-1] for channel in channels.values())
    return Animation(channels, float(start), float(end - start), is_wingbeat=stored.extras == {"wingbeat": True})
