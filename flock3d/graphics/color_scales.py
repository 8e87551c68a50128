"""Colouring birds by a quantity, as `look.color_by` asks."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.state_names import COLORINGS
from flock3d.engine.vectors import length
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.graphics import plain
from flock3d.graphics.palettes import OUTDOOR, PLAIN, Palette, display_rgb
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame
from flock3d.sim.proximity import ProximityIndex

GROUP_LABELS = (*"123456", "rest", "sits")
CROWDING_NEIGHBORS = 3  # crowding is the mean distance to this many
MAX_CROWDING_DISTANCE = 5.0  # wingspans, at the scale's dark end


@dataclass(frozen=True)
class ColorScale:
    title: str
    colors: tuple[str, ...]
    labels: tuple[str, ...]  # evenly spaced along the colours
    categorical: bool = False  # the colours are classes, and are not interpolated

    def sample(self, fractions: Scalars) -> Rows:
        """Display RGB from 0 to 1, (N, 3), at fractions of the way along the scale, (N,)."""
        stops = np.array([display_rgb(color) for color in self.colors])
        indices = fractions * (len(stops) - 1)
        if self.categorical:
            indices = np.rint(indices)
        return np.column_stack([np.interp(indices, range(len(stops)), channel) for channel in stops.T])


def palette_of(frame: Frame) -> Palette:
    return PLAIN if plain.is_shown(frame.scene) else OUTDOOR


def scale_of(frame: Frame) -> ColorScale | None:
    """None if the birds keep their plumage."""
    color_by = frame.scene.look.color_by
    palette = palette_of(frame)
    if color_by not in COLORINGS:  # the state of a user's rule
        return ColorScale(
            color_by.replace("_", " "), palette.sequential, tuple(f"{end:g}" for end in _channel_range(frame))
        )
    match color_by:
        case "species":
            # A species with no birds keeps its slot, so that the others keep their colours.
            colors = dict(zip(frame.scene.all_species, palette.species, strict=False))
            names = tuple(species.name for _, species in _colored_species(frame))
            return ColorScale("species", tuple(colors[name] for name in names), names, categorical=True)
        case "speed":
            labels = tuple(f"{speed:.3g}" for speed in _speed_range(frame))
            return ColorScale(f"speed, {frame.units.speed}", palette.sequential, labels)
        case "heading":
            return ColorScale("heading", palette.cyclic, ("-z", "-x", "+z", "+x", "-z"))
        case "crowding":
            labels = (f"{_max_crowding_distance(frame):.2g} {frame.units.length}", "0")
            return ColorScale(f"crowding: distance to the {CROWDING_NEIGHBORS} nearest", palette.sequential, labels)
        case "state":
            labels = tuple(state.name.lower().replace("_", " ") for state in State)
            return ColorScale("state", palette.states, labels, categorical=True)
        case "group":
            return ColorScale("group, from the largest", palette.groups, GROUP_LABELS, categorical=True)
    return None


@lru_cache(maxsize=2)  # each species and the trails ask in turn, for each side of a split view
def display_colors(frame: Frame) -> dict[str, Rows]:
    """Each bird's display RGB, (N, 3), by species. Species that keep their plumage are absent."""
    scale = scale_of(frame)
    groups = _colored_species(frame)
    if scale is None or not groups:
        return {}
    colors = scale.sample(np.nan_to_num(_fractions(frame)).clip(0, 1))  # NaN is a blank in tracks
    by_species = np.split(colors, np.cumsum([len(birds) for birds, _ in groups]))
    return {species.name: rows for (_, species), rows in zip(groups, by_species, strict=False)}


def _colored_species(frame: Frame) -> list[tuple[Birds, Species]]:
    """Predators keep their plumage, unless the colouring is by species or by a state that they have."""
    color_by = frame.scene.look.color_by
    if color_by == "species":
        return [(birds, species) for birds, species in frame.groups if len(birds)] or frame.flocks
    if color_by in COLORINGS:
        return frame.flocks
    return [(birds, species) for birds, species in frame.groups if color_by in birds.channels]


def _fractions(frame: Frame) -> Scalars:
    """How far along the scale each coloured bird is, with the species concatenated. Not yet clipped to [0, 1]."""
    color_by = frame.scene.look.color_by
    if color_by not in COLORINGS:
        return np.interp(_channel_values(frame), _channel_range(frame), (0, 1))
    fractions: Scalars
    match color_by:
        case "species":
            counts = [len(birds) for birds, _ in _colored_species(frame)]
            fractions = np.repeat(np.linspace(0, 1, len(counts)), counts)
        case "speed":
            low, high = _speed_range(frame)
            fractions = (length(frame.of_flocks("velocities").T) - low) / max(high - low, 1e-6)
        case "heading":
            x, _, z = frame.of_flocks("headings").T
            fractions = 0.5 + np.arctan2(x, z) / (2 * np.pi)
        case "crowding":
            fractions = _crowding_fractions(frame)
        case "group":
            fractions = _group_fractions(frame)
        case _:
            fractions = frame.of_flocks("states") / (len(State) - 1)
    return fractions


def _crowding_fractions(frame: Frame) -> Scalars:
    positions = frame.of_flocks("positions")
    if not len(positions):
        return np.zeros(0)
    distances = ProximityIndex(positions, frame.world.box).distances(CROWDING_NEIGHBORS)
    fractions: Scalars = 1 - distances.mean(axis=1) / _max_crowding_distance(frame)
    return fractions


def _group_fractions(frame: Frame) -> Scalars:
    """The last colour is for perched birds, and the one before it for all the smaller groups."""
    is_airborne = frame.of_flocks("states") != State.PERCHED
    fractions = np.ones(len(is_airborne))
    if is_airborne.any():
        airborne = ProximityIndex(frame.of_flocks("positions")[is_airborne], frame.world.box)
        ranks = airborne.groups(frame.scene.measures.linking_distance)
        fractions[is_airborne] = ranks.clip(max=len(GROUP_LABELS) - 2) / (len(GROUP_LABELS) - 1)
    return fractions


def _max_crowding_distance(frame: Frame) -> float:
    _, flock = frame.flocks[0]
    return MAX_CROWDING_DISTANCE * flock.model.size


def _speed_range(frame: Frame) -> tuple[float, float]:
    flocks = [species for _, species in frame.flocks]
    if any(each.is_particle for each in flocks):  # which have no limits
        return 0.0, _nice_ceiling(float(length(frame.of_flocks("velocities").T).max(initial=0)))
    return min(each.min_speed for each in flocks), max(each.max_speed for each in flocks)


def _channel_values(frame: Frame) -> Scalars:
    """The rule state that the birds are coloured by. A vector is shown by its length."""
    arrays = [birds.channels[frame.scene.look.color_by] for birds, _ in _colored_species(frame)]
    return np.concatenate([np.zeros(0), *(length(each.T) if each.ndim > 1 else each for each in arrays)])


def _channel_range(frame: Frame) -> tuple[float, float]:
    """From 0 to 1, widened to round numbers where the values need it, so that the scale seldom changes."""
    values = _channel_values(frame)
    values = values[np.isfinite(values)]
    lowest = float(values.min(initial=0))
    highest = float(values.max(initial=1))
    return -_nice_ceiling(-lowest) if lowest < 0 else 0.0, _nice_ceiling(highest)


def _nice_ceiling(number: float) -> float:
    """The first of 1, 2, 5, 10, 20, 50, … that is at least the number."""
    decade = 10 ** np.floor(np.log10(max(number, 1)))
    return float(next(step * decade for step in (1, 2, 5, 10) if step * decade >= number))
