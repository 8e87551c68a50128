"""What colour each bird is. The scales can be read with any common colour blindness."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from flock3d.behaviors.columns import State
from flock3d.behaviors.rng import trait
from flock3d.geometry.vectors import Scalars, length
from flock3d.graphics import plain
from flock3d.scene.settings.species import Species, species_of
from flock3d.scene.settings.view import COLORINGS
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame
from flock3d.sim.proximity import Crowd

# Stops of the viridis map, whose lightness rises steadily.
RISING = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")
# Dark, blue, light, orange and dark again: a loop along the axis that red-green colour blindness spares.
LOOP = ("#2a2438", "#2f74d0", "#f2f0ea", "#e07b18", "#2a2438")
# From Okabe and Ito's palette.
STATES = ("#0072b2", "#f0e442", "#d55e00", "#cc79a7")
GROUPS = ("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#f0e442", "#d55e00", "#f2f0ea", "#2a2438")
SPECIES = (
    *("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#d55e00", "#56b4e9", "#f0e442", "#f2f0ea", "#2a2438"),
    # So many cannot all be told apart with colour blindness.
    *("#882255", "#44dd99", "#999933", "#332288", "#ffaabb", "#663300", "#aa44dd", "#888888", "#225522"),
)
LEADER_COLOR = "#ffc21a"
LEADER_SCALE = 1.8
CROWD = 3  # neighbours, whose mean distance is the measure of crowding
ROOMIEST = 5.0  # wingspans
USUAL_SHADE = 0.8  # of paint, in bird.vert


@dataclass(frozen=True)
class Scale:
    title: str
    colors: tuple[str, ...]
    labels: tuple[str, ...]  # evenly along the colours
    steps: bool = False  # the colours are classes and do not blend

    def at(self, shares: Scalars) -> NDArray[Any]:
        """Display RGB from 0 to 1, (N, 3), at shares of the way along."""
        stops = np.array([ImageColor.getrgb(color) for color in self.colors]) / 255
        places = shares * (len(stops) - 1)
        places = np.rint(places) if self.steps else places
        return np.column_stack([np.interp(places, range(len(stops)), channel) for channel in stops.T])


def scale_of(frame: Frame) -> Scale | None:
    by, flocks = frame.scene.look.color_by, [species for _, species in frame.flocks]
    if by == "species":
        # A species with no birds keeps its place, so that the others keep their colours.
        colors = dict(zip(species_of(frame.scene), SPECIES, strict=False))
        names = tuple(species.name for _, species in _colored(frame))
        return Scale("species", tuple(colors[name] for name in names), names, steps=True)
    if by not in COLORINGS:
        return Scale(by.replace("_", " "), RISING, tuple(f"{end:g}" for end in _channel_range(frame)))
    return {
        "speed": Scale(f"speed, {frame.units.speed}", RISING, tuple(f"{speed:.3g}" for speed in _speed_range(flocks))),
        "heading": Scale("heading", LOOP, ("-z", "-x", "+z", "+x", "-z")),
        "crowding": Scale(
            f"crowding: distance to the {CROWD} nearest",
            RISING,
            (f"{ROOMIEST * flocks[0].model.size:.2g} {frame.units.length}", "0"),
        ),
        "state": Scale("state", STATES, tuple(state.name.lower().replace("_", " ") for state in State), steps=True),
        "group": Scale("group, from the largest", GROUPS, (*"123456", "rest", "sits"), steps=True),
    }.get(by)


@lru_cache(maxsize=2)  # each species and the trails ask in turn, on each side
def display_colors(frame: Frame) -> dict[str, NDArray[Any]]:
    """Each bird's colour on the scale, (N, 3), for the species that do not keep their plumage."""
    scale, groups = scale_of(frame), _colored(frame)
    if scale is None or not groups:
        return {}
    colors = np.split(scale.at(_shares(frame).clip(0, 1)), np.cumsum([len(birds) for birds, _ in groups]))
    return {species.name: own for (_, species), own in zip(groups, colors, strict=False)}


def plumage(birds: Birds) -> NDArray[Any]:
    """Paint, (N, 4), that leaves each bird its own plumage, a little lighter or darker and warmer or cooler."""
    tone, warmth = 0.8 + 0.4 * trait(birds.ids, 2), 0.3 * (trait(birds.ids, 3) - 0.5)
    return np.column_stack([tone * (1 + warmth), tone * (1 + 0.5 * warmth), tone * (1 - 0.5 * warmth), 0 * tone])


def instance_colors(frame: Frame, birds: Birds, species: Species) -> NDArray[Any]:
    """Each bird's paint, (N, 4)."""
    colors = display_colors(frame).get(species.name)
    paint = plumage(birds) if colors is None else _paint(colors)
    if colors is None and plain.is_shown(frame.scene):
        paint = _paint(plain.colors(frame, birds, species))
    if species.leader.mode != "off" and colors is None:
        paint[:1] = _paint(np.array([ImageColor.getrgb(LEADER_COLOR)]) / 255)
    return paint


def drawn_spans(birds: Birds, species: Species) -> Scalars:
    """(N,) m. A leader is drawn larger than it is."""
    spans = birds.wingspans(species)
    spans[:1] *= 1 if species.leader.mode == "off" else LEADER_SCALE
    return spans


def _paint(colors: NDArray[Any]) -> NDArray[Any]:
    """Undoes to_display of stage.glsl, so that a bird has the colour that the legend shows."""
    squared = np.minimum(colors, 0.97) ** 2
    return np.column_stack([squared * np.sqrt(0.62 / (1 - squared**2)) / USUAL_SHADE, np.ones(len(colors))])


def _colored(frame: Frame) -> list[tuple[Birds, Species]]:
    """Hunters keep their plumage, unless the colours are about them too."""
    by = frame.scene.look.color_by
    if by == "species":
        return [(birds, species) for birds, species in frame.groups if len(birds)] or frame.flocks
    return frame.flocks if by in COLORINGS else [group for group in frame.groups if by in group[0].channels]


def _shares(frame: Frame) -> Scalars:
    """Of the way along the scale, for the birds that are coloured, end to end."""
    by, groups, box = frame.scene.look.color_by, _colored(frame), frame.world.box
    if by == "species":
        return np.repeat(np.linspace(0, 1, len(groups)), [len(birds) for birds, _ in groups])
    if by not in COLORINGS:
        return np.interp(_channel(frame), _channel_range(frame), (0, 1))
    states = frame.of_flocks("states")
    shares: Scalars = states / (len(State) - 1)
    if by == "speed":
        least, most = _speed_range([species for _, species in groups])
        shares = (length(frame.of_flocks("velocities").T) - least) / max(most - least, 1e-6)
    elif by == "heading":
        x, _, z = frame.of_flocks("headings").T
        shares = 0.5 + np.arctan2(x, z) / (2 * np.pi)
    elif by == "crowding" and len(states):
        distances = Crowd(frame.of_flocks("positions"), box).distances(CROWD)
        shares = 1 - distances.mean(axis=1) / (ROOMIEST * groups[0][1].model.size)
    elif by == "group":
        shares, airborne = np.ones(len(states)), states != State.PERCHED
        if airborne.any():
            ranks = Crowd(frame.of_flocks("positions")[airborne], box).groups(frame.scene.measures.linking_distance)
            shares[airborne] = ranks.clip(max=len(GROUPS) - 2) / (len(GROUPS) - 1)
    return shares


def _speed_range(flocks: list[Species]) -> tuple[float, float]:
    return min(each.min_speed for each in flocks), max(each.max_speed for each in flocks)


def _channel(frame: Frame) -> Scalars:
    """A vector is shown by its length."""
    arrays = [birds.channels[frame.scene.look.color_by] for birds, _ in _colored(frame)]
    return np.concatenate([np.zeros(0), *(length(each.T) if each.ndim > 1 else each for each in arrays)])


def _channel_range(frame: Frame) -> tuple[float, float]:
    """From 0 to 1, or out to round numbers, so that the scale seldom changes."""
    values = _channel(frame)
    values = values[np.isfinite(values)]
    below, above = (_rounded_up(float(extreme)) for extreme in (-values.min(initial=0), values.max(initial=1)))
    return -below or 0.0, above


def _rounded_up(number: float) -> float:
    if number <= 0:
        return 0.0
    decade = 10 ** np.floor(np.log10(max(number, 1)))
    return float(next(step * decade for step in (1, 2, 5, 10) if step * decade >= number))
