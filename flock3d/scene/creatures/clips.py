"""Choosing a creature's clips, and baking them into frames."""

import difflib
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.core.declarations import Names
from flock3d.core.errors import Flock3DError
from flock3d.geometry.mesh import Mesh
from flock3d.geometry.models.rig import SAVED_POSE, Animation, Rig
from flock3d.geometry.vectors import Scalars, smoothstep
from flock3d.scene.creatures.creature import Gait

# What a word of a clip's name may begin with, the best first.
WORDS = {
    Gait.DIVE: "dive diving stoop",
    Gait.GLIDE: "glid soar coast",
    Gait.FLY: "fly flight flap swim wing run gallop walk move",
    Gait.LAND: "land hover brak",
    Gait.PERCH: "perch sit idle rest stand survey look",
    Gait.CROUCH: "crouch",
}
UNNAMED = re.compile(r"Action(\.\d+)?$")  # as Blender names an object's clip, unless it is told otherwise
MOST_LISTED = 30
FRAMES_A_SECOND = 30
FRAMES = (16, 128)  # the fewest and the most, of a clip that moves
BODY = 0.06  # spans to each side of the spine, of a model that flaps by bending
SWIMMING_STROKE = 0.5  # s

Frames = NDArray[Any]  # (V, F, 3)


class Motion(NamedTuple):
    """One loop."""

    pose: Callable[[Mesh, Scalars], Frames]  # at shares of the way round it
    seconds: float = 0.0  # 0 for a still
    is_wingbeat: bool = False

    @property
    def frames_wanted(self) -> int:
        return int(np.clip(FRAMES_A_SECOND * self.seconds, *FRAMES)) if self.seconds else 1


STILL = Motion(lambda mesh, shares: mesh.positions[:, None].repeat(len(shares), axis=1))


def chosen_clips(animations: Mapping[str, Animation], given: Mapping[str, str | Names]) -> dict[Gait, Names]:
    """The clips that play together in each gait that has any. Those that are not `given` are told by their names."""
    chosen = {Gait[gait.upper()]: _named(wanted, animations, gait) for gait, wanted in given.items() if wanted}
    for gait in (Gait.GLIDE, Gait.LAND, Gait.PERCH, Gait.DIVE, Gait.CROUCH, Gait.FLY):
        free = [name for name in animations if not any(name in names for names in chosen.values())]
        # A short name is the plain clip, and a longer one a variant, such as "Fly_Left".
        by_word = ([name for name in sorted(free, key=len) if _has_word(name, word)] for word in WORDS[gait].split())
        fitting = next(filter(None, by_word), [])
        if gait == Gait.FLY:
            fitting = (fitting or free or [*animations]) + [name for name in free if UNNAMED.search(name)]
        if fitting:
            chosen.setdefault(gait, _compatible(fitting, animations))
    return dict(sorted(chosen.items()))


def played(rig: Rig, animation: Animation) -> Motion:
    """A clip that travels is played on the spot."""
    some, ends = np.arange(0, rig.count, rig.count // 2000 + 1), animation.start + np.array([0, animation.seconds])
    travel = np.diff(rig.posed(some, animation, ends).mean(axis=0), axis=0)

    def pose(mesh: Mesh, shares: Scalars) -> Frames:
        sources, owners = np.unique(mesh.sources, return_inverse=True)
        points = rig.posed(sources, animation, animation.start + animation.seconds * shares) - shares[:, None] * travel
        frames: Frames = mesh.positions[:, None] + (points - rig.posed(sources, SAVED_POSE, np.zeros(1)))[owners]
        return frames

    return Motion(pose, animation.seconds, animation.is_wingbeat)


def _flap(mesh: Mesh, shares: Scalars) -> Frames:
    """With no joints to go by, a wave runs out along each side."""
    x, y, z = mesh.positions.T[:, :, None]
    reach = (np.abs(x) - BODY).clip(0)
    angle = 0.65 * np.sin(2 * np.pi * shares - 2 * reach) * smoothstep(0, 0.2, reach)
    return np.stack([x + np.sign(x) * reach * (np.cos(angle) - 1), y + reach * np.sin(angle), z + 0 * angle], axis=2)


def _swim(mesh: Mesh, shares: Scalars) -> Frames:
    """A wave runs from head to tail, and grows on the way."""
    back = (1 - mesh.positions[:, 2:]) / 2  # 0 at the snout and 1 at the tail, of the longest that a model is
    sway = (0.03 - 0.1 * back + 0.27 * back**2) * np.sin(2 * np.pi * (shares - 0.9 * back))
    frames: Frames = mesh.positions[:, None] + sway[:, :, None] * (1, 0, 0)
    return frames


MOTIONS = {"flap": Motion(_flap, 0.2, is_wingbeat=True), "swim": Motion(_swim, SWIMMING_STROKE)}


def _has_word(name: str, beginning: str) -> bool:
    return any(word.lower().startswith(beginning) for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


def _compatible(names: list[str], animations: Mapping[str, Animation]) -> Names:
    """The first, and each further one that shares no channel with those before. Blender gives each object its own."""
    kept: list[str] = []
    for name in names:
        if all(animations[name].channels.keys().isdisjoint(animations[other].channels) for other in kept):
            kept.append(name)
    return tuple(kept)


def _named(wanted: str | Names, animations: Mapping[str, Animation], gait: str) -> Names:
    listed = [wanted] if isinstance(wanted, str) else wanted
    names = [_matching(each, list(animations), gait) for each in listed]
    kept = _compatible(names, animations)
    if clashing := [name for name in names if name not in kept]:
        raise Flock3DError(f'"{clashing[0]}" in clips.{gait} moves a part that a clip before it moves; list only one')
    return kept


def _matching(wanted: str, names: list[str], gait: str) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    listed = ", ".join(f'"{name}"' for name in difflib.get_close_matches(wanted, names, MOST_LISTED, 0))
    has = f"its clips are {listed}" if names else 'it has none, but can be given motion = "flap" or "swim"'
    raise Flock3DError(f'there is no clip "{wanted}" for clips.{gait}; {has}')
