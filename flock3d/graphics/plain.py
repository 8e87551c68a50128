"""The plain stage, for the back row of a class: dark birds, drawn large, on a light ground."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.behaviors.rng import trait
from flock3d.graphics.lines import Lines, segments
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame

# Display RGB.
PAPER = (0.97, 0.965, 0.95)
INK = (0.07, 0.09, 0.16)
SLATE = (0.36, 0.47, 0.64)
FADED = (0.76, 0.78, 0.82)
HUNTER = (0.80, 0.22, 0.0)
LARGEST_SPAN = 1 / 27  # of the picture's height, for a bird at the camera's target
MARKERS = 0.55  # of that; a ball has no heading to show, and covers more
FEW = 200  # birds; more are drawn smaller, or they would hide one another
SQUARES = 8  # along each side of the floor


def is_shown(scene: Scene) -> bool:
    return scene.look.stage == "plain"


def pen(scene: Scene) -> tuple[float, float, float]:
    """The colour that stands out on a scene's stage."""
    return INK if is_shown(scene) else (1, 1, 1)


def colors(frame: Frame, birds: Birds, species: Species) -> NDArray[Any]:
    """(N, 3). Their tones differ, so that birds show apart in a crowd. All fade behind a selected one's arrows."""
    if species.hunts:
        return np.broadcast_to(HUNTER, (len(birds), 3))
    tones: NDArray[Any] = INK + trait(birds.ids, 2)[:, None] ** 2 * np.subtract(SLATE, INK)
    if frame.steering is None:
        return tones
    return np.where(birds.ids[:, None] == frame.steering.id, INK, 0.15 * tones + 0.85 * np.array(FADED))


def magnification(frame: Frame, species: Species, camera: Camera) -> float:
    """How many times life size a species is drawn. The others grow less than the flock, but stay the larger."""
    if not is_shown(frame.scene):
        return 1.0
    count, usual = sum(map(len, frame.species.values())), frame.flocks[0][1].model.size
    wanted = LARGEST_SPAN * 2 * camera.spread * camera.distance * (FEW / max(count, FEW)) ** (1 / 3)
    wanted *= MARKERS if species.model.path == "sphere" else 1
    return max(wanted / usual * min(usual / species.model.size, 1) ** 0.5, 1.0)


def floor(box: Box) -> list[Lines]:
    """A grid, which shows the way up and the depth."""
    low, high = box.low[:, 0], box.high[:, 0] * (1, 0, 1)
    steps = np.linspace(low, high, SQUARES + 1)
    return [
        segments(np.where(across, steps, low), np.where(across, steps, high), (*INK, 0.13), 1.2)
        for across in ((True, False, False), (False, False, True))
    ]
