"""The plain stage, made to be legible on a projector: large dark birds on a light background."""

import numpy as np

from flock3d.behaviors.rng import trait
from flock3d.geometry.vectors import Rows
from flock3d.graphics.lines import Color, Lines, segments
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

# Display RGB.
BACKGROUND = (0.97, 0.965, 0.95)
INK = (0.07, 0.09, 0.16)
SLATE = (0.36, 0.47, 0.64)
FADED = (0.76, 0.78, 0.82)
PREDATOR_COLOR = (0.80, 0.22, 0.0)

MAX_SPAN = 1 / 27  # of the image's height, for a bird at the camera's target
SPHERE_SCALE = 0.55  # a sphere has no heading to show, and covers more than a bird of its span
FULL_SIZE_COUNT = 200  # more birds than this are drawn smaller, or they would hide one another
GRID_CELLS = 8  # along each side of the floor


def is_shown(scene: Scene) -> bool:
    return scene.look.stage == "plain"


def contrast_color(scene: Scene) -> Color:
    """The RGB that stands out against the scene's stage, plain or not."""
    return INK if is_shown(scene) else (1, 1, 1)


def bird_colors(frame: Frame, birds: Birds, species: Species) -> Rows:
    """Display RGB, (N, 3). Tones vary, to separate birds in a crowd. When one is selected, the others fade."""
    if species.hunts:
        return np.broadcast_to(PREDATOR_COLOR, (len(birds), 3))
    tones: Rows = INK + trait(birds.ids, 2)[:, None] ** 2 * np.subtract(SLATE, INK)
    if frame.steering is None:
        return tones
    is_selected = birds.ids[:, None] == frame.steering.id
    return np.where(is_selected, INK, 0.15 * tones + 0.85 * np.array(FADED))


def magnification(frame: Frame, species: Species, camera: Camera) -> float:
    """How many times this stage enlarges a species. One larger than the flock is magnified less, but stays larger."""
    if not is_shown(frame.scene):
        return 1.0
    count = sum(len(birds) for birds in frame.species.values())
    crowding = (FULL_SIZE_COUNT / max(count, FULL_SIZE_COUNT)) ** (1 / 3)
    drawn_span = MAX_SPAN * 2 * camera.tan_half_fov * camera.distance * crowding
    if species.model.path == "sphere":
        drawn_span *= SPHERE_SCALE
    _, flock = frame.flocks[0]
    flock_span = flock.model.size
    return max(drawn_span / flock_span * min(flock_span / species.model.size, 1) ** 0.5, 1.0)


def floor_grid(box: Box) -> list[Lines]:
    """A grid on the box's floor, as a cue for depth and for which way is up."""
    low = box.low[:, 0]
    high = box.high[:, 0] * (1, 0, 1)
    ticks = np.linspace(low, high, GRID_CELLS + 1)
    return [
        segments(np.where(axis, ticks, low), np.where(axis, ticks, high), (*INK, 0.13), 1.2)
        for axis in ((True, False, False), (False, False, True))
    ]
