"""The description of a generated model: its parts at each level of detail, its skeleton and its clips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import ArrayLike, NDArray
from PIL import Image

Array = NDArray[Any]
Point = tuple[float, float, float]
Points = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Part:
    positions: Array  # (V, 3)
    uvs: Array  # (V, 2), with v up
    faces: Array  # (F, 3)
    weights: Mapping[str, ArrayLike] = field(default_factory=dict)  # skin weights by bone, each (V,) or one number
    morphs: Mapping[str, Array] = field(default_factory=dict)  # absolute positions by morph target, each (V, 3)
    normals: Array | None = None  # (V, 3) of any length; by default those of its faces


class Bone(NamedTuple):
    parent: str | None
    joint: Point  # in the bind pose, in the model's space


class BonePose(NamedTuple):
    """A bone's transform about its joint, relative to the bind pose."""

    rotation: Point = (0, 0, 0)  # degrees about x, then y, then z
    translation: Point = (0, 0, 0)
    scale: Point = (1, 1, 1)


class Pose(NamedTuple):
    bones: Mapping[str, BonePose]
    morphs: Mapping[str, float] = {}  # weights


class Clip(NamedTuple):
    poses: Sequence[Pose]  # evenly spaced round a loop
    seconds: float  # 0 for a still
    is_wingbeat: bool = False


@dataclass(frozen=True)
class Model:
    levels: Sequence[Sequence[Part]]  # of detail, finest first; the last of several has vertex colours
    texture: Image.Image
    skeleton: Mapping[str, Bone] = field(default_factory=dict)
    clips: Mapping[str, Clip] = field(default_factory=dict)
    is_fitted: bool = True  # it is centred and has a span of 1, so the loader leaves it as it is
    texture_format: str = "png"
    texture_options: Mapping[str, int] = field(default_factory=dict)  # for Pillow's encoder
