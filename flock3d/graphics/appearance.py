"""The paint and the size that each bird is drawn with.

Paint is linear RGBA. With alpha 0 it tints the model's plumage, and with alpha 1 it replaces it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.rng import trait
from flock3d.geometry.vectors import Rows, Scalars
from flock3d.graphics import plain
from flock3d.graphics.color_scales import display_colors, palette_of, scale_of
from flock3d.graphics.film import to_radiance
from flock3d.graphics.palettes import display_rgb
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

Paint = NDArray[np.floating[Any]]  # (N, 4)

LEADER_SCALE = 1.8
PAINT_SHADE = 0.8  # the typical factor by which the shaders shade paint
BRIGHTEST_PAINT = 0.96  # display RGB


def shows_plumage(frame: Frame, species: Species) -> bool:
    """Whether no bird of a species has its colours replaced by paint."""
    return scale_of(frame) is None and not plain.is_shown(frame.scene) and species.leader.mode == "off"


def bird_paint(frame: Frame, birds: Birds, species: Species) -> Paint:
    colors = display_colors(frame).get(species.name)
    if colors is not None:
        return _solid_paint(colors)
    if plain.is_shown(frame.scene):
        paint = _solid_paint(plain.bird_colors(frame, birds, species))
    else:
        paint = _plumage_tint(birds)
    if species.leader.mode != "off":
        paint[:1] = _solid_paint(np.array([display_rgb(palette_of(frame).leader)]))
    return paint


def drawn_spans(birds: Birds, species: Species) -> Scalars:
    """(N,) m. The leader, which is the first bird, is drawn larger than it is."""
    spans = birds.wingspans(species)
    if species.leader.mode != "off":
        spans[:1] *= LEADER_SCALE
    return spans


def magnification(frame: Frame, species: Species, camera: Camera) -> float:
    """How many times life size a species is drawn."""
    return species.model.display_scale * plain.magnification(frame, species, camera)


def appearance_key(frame: Frame, species: Species) -> tuple[object, ...]:
    """A cache key: everything that paint and size depend on, other than the birds themselves."""
    return (
        species.model.size,
        species.model.display_scale,
        species.variation,
        species.leader.mode,
        species.hunts,
        scale_of(frame),
        frame.scene.look.stage,
        frame.hidden_ids,
        frame.steering.id if frame.steering else None,
        frame.scene.measures.linking_distance,
    )


def _plumage_tint(birds: Birds) -> Paint:
    """Each bird is a little lighter or darker, and warmer or cooler."""
    brightness = 0.8 + 0.4 * trait(birds.ids, 2)
    warmth = 0.3 * (trait(birds.ids, 3) - 0.5)
    red = brightness * (1 + warmth)
    green = brightness * (1 + 0.5 * warmth)
    blue = brightness * (1 - 0.5 * warmth)
    return np.column_stack([red, green, blue, np.zeros_like(brightness)])


def _solid_paint(colors: Rows) -> Paint:
    """Invert the filmic curve and shading, so that a bird appears in the display RGB that the legend shows."""
    linear = to_radiance(np.minimum(colors, BRIGHTEST_PAINT))
    return np.column_stack([linear / PAINT_SHADE, np.ones(len(colors))])
