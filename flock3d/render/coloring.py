"""What colour each bird is. The scales can be read with any common colour blindness."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from flock3d.analysis.groups import Crowd
from flock3d.geometry.vectors import Scalars, length
from flock3d.sim.flyers import State, trait
from flock3d.sim.frame import Birds, Frame

# Stops of the viridis map, whose lightness rises steadily.
RISING = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")
# Dark, blue, light, orange and dark again: a loop along the axis that red-green colour blindness spares.
LOOP = ("#2a2438", "#2f74d0", "#f2f0ea", "#e07b18", "#2a2438")
# From Okabe and Ito's palette.
STATES = ("#0072b2", "#f0e442", "#d55e00", "#cc79a7")
GROUPS = ("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#f0e442", "#d55e00", "#f2f0ea", "#2a2438")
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
    flock = frame.scene.flock
    return {
        "speed": Scale("speed, m/s", RISING, (f"{flock.min_speed:.3g}", f"{flock.max_speed:.3g}")),
        "heading": Scale("heading", LOOP, ("-z", "-x", "+z", "+x", "-z")),
        "crowding": Scale(
            f"crowding: distance to the {CROWD} nearest", RISING, (f"{ROOMIEST * flock.model.size:.2g} m", "0")
        ),
        "state": Scale("state", STATES, tuple(state.name.lower().replace("_", " ") for state in State), steps=True),
        "group": Scale("group, from the largest", GROUPS, (*"123456", "rest", "sits"), steps=True),
    }.get(frame.scene.look.color_by)


def display_colors(frame: Frame) -> NDArray[Any] | None:
    """Each bird's colour on the scale, (N, 3), or None for plumage."""
    scale = scale_of(frame)
    return None if scale is None else scale.at(_shares(frame))


def plumage(birds: Birds) -> NDArray[Any]:
    """Paint, (N, 4), that leaves each bird its own plumage, a little lighter or darker and warmer or cooler."""
    tone, warmth = 0.8 + 0.4 * trait(birds.ids, 2), 0.3 * (trait(birds.ids, 3) - 0.5)
    return np.column_stack([tone * (1 + warmth), tone * (1 + 0.5 * warmth), tone * (1 - 0.5 * warmth), 0 * tone])


def dress(frame: Frame) -> tuple[NDArray[Any], Scalars]:
    """Each bird's paint, (N, 4), and how much larger than its model it is drawn, (N,)."""
    colors, scales = display_colors(frame), np.ones(len(frame.birds), np.float32)
    paint = plumage(frame.birds) if colors is None else _paint(colors)
    if frame.scene.leader.mode != "off":
        scales[:1] = LEADER_SCALE
        paint[:1] = _paint(np.array([ImageColor.getrgb(LEADER_COLOR)]) / 255) if colors is None else paint[:1]
    return paint, scales


def _paint(colors: NDArray[Any]) -> NDArray[Any]:
    """Undoes to_display of stage.glsl, so that a bird has the colour that the legend shows."""
    squared = np.minimum(colors, 0.97) ** 2
    return np.column_stack([squared * np.sqrt(0.62 / (1 - squared**2)) / USUAL_SHADE, np.ones(len(colors))])


def _shares(frame: Frame) -> Scalars:
    birds, flock, by = frame.birds, frame.scene.flock, frame.scene.look.color_by
    shares: Scalars = birds.states / (len(State) - 1)
    if by == "speed":
        shares = (length(birds.velocities.T) - flock.min_speed) / max(flock.max_speed - flock.min_speed, 1e-6)
    elif by == "heading":
        shares = 0.5 + np.arctan2(birds.headings[:, 0], birds.headings[:, 2]) / (2 * np.pi)
    elif by == "crowding" and len(birds):
        distances = Crowd(birds.positions, frame.world.box).distances(CROWD)
        shares = 1 - distances.mean(axis=1) / (ROOMIEST * flock.model.size)
    elif by == "group":
        shares, airborne = np.ones(len(birds)), birds.states != State.PERCHED
        if airborne.any():
            groups = Crowd(birds.positions[airborne], frame.world.box).groups(frame.scene.measures.linking_distance)
            shares[airborne] = groups.clip(max=len(GROUPS) - 2) / (len(GROUPS) - 1)
    return shares.clip(0, 1)
