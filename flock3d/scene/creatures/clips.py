"""Choosing which of a file's animation clips play in each gait."""

import difflib
import re
from collections.abc import Mapping

from flock3d.core.declarations import Names
from flock3d.core.errors import Flock3DError
from flock3d.geometry.models.animation import Animation
from flock3d.scene.creatures.creature import Gait

# The prefixes of a word in a clip's name, best first. The gaits choose in this order, so FLY gets what is left.
KEYWORDS = {
    Gait.GLIDE: ("glid", "soar", "coast"),
    Gait.LAND: ("land", "hover", "brak"),
    Gait.PERCH: ("perch", "sit", "idle", "rest", "stand", "survey", "look"),
    Gait.DIVE: ("dive", "diving", "stoop"),
    Gait.CROUCH: ("crouch",),
    Gait.FLY: ("fly", "flight", "flap", "swim", "wing", "run", "gallop", "walk", "move"),
}
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # in CamelCase, snake_case or UPPER CASE
BLENDER_DEFAULT_NAME = re.compile(r"Action(\.\d+)?$")
MAX_LISTED = 30  # clips named in an error


def choose_clips(animations: Mapping[str, Animation], given: Mapping[str, str | Names]) -> dict[Gait, Names]:
    """The clips that play together in each gait that has any. Those that are not `given` are guessed by their names."""
    chosen = {Gait[gait.upper()]: _resolve_names(wanted, animations, gait) for gait, wanted in given.items() if wanted}
    for gait, keywords in KEYWORDS.items():
        unused = [name for name in animations if not any(name in names for names in chosen.values())]
        candidates = _match_keywords(unused, keywords)
        if gait == Gait.FLY:
            unnamed = [name for name in unused if BLENDER_DEFAULT_NAME.search(name)]
            candidates = (candidates or unused or list(animations)) + unnamed
        if candidates:
            chosen.setdefault(gait, _without_conflicts(candidates, animations))
    return dict(sorted(chosen.items()))


def _match_keywords(names: list[str], keywords: tuple[str, ...]) -> list[str]:
    """The names with the best keyword that any has. The shortest is first: a longer one is a variant, as "Fly_Left"."""
    for keyword in keywords:
        matches = [name for name in names if any(word.lower().startswith(keyword) for word in WORD.findall(name))]
        if matches:
            return sorted(matches, key=len)
    return []


def _without_conflicts(names: list[str], animations: Mapping[str, Animation]) -> Names:
    """Drop each clip that shares a channel with an earlier one. Blender exports a separate clip for each object."""
    kept: list[str] = []
    for name in names:
        if all(animations[name].channels.keys().isdisjoint(animations[other].channels) for other in kept):
            kept.append(name)
    return tuple(kept)


def _resolve_names(wanted: str | Names, animations: Mapping[str, Animation], gait: str) -> Names:
    listed = [wanted] if isinstance(wanted, str) else wanted
    names = [_resolve_name(each, list(animations), gait) for each in listed]
    kept = _without_conflicts(names, animations)
    for name in names:
        if name not in kept:
            raise Flock3DError(f'"{name}" in clips.{gait} moves a part that an earlier clip moves; list only one')
    return kept


def _resolve_name(wanted: str, names: list[str], gait: str) -> str:
    """An exact match, or else one that differs in case or in surrounding spaces."""
    if wanted in names:
        return wanted
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    listed = ", ".join(f'"{name}"' for name in difflib.get_close_matches(wanted, names, MAX_LISTED, cutoff=0))
    advice = f"its clips are {listed}" if names else 'it has none, but can be given motion = "flap" or "swim"'
    raise Flock3DError(f'there is no clip "{wanted}" for clips.{gait}; {advice}')
