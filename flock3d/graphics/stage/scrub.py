"""Where hawthorn scrub stands on the flanks of the meadow's hill, between the live grass and the baked fields."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from flock3d.graphics.gl.buffers import interleave
from flock3d.graphics.stage import hill
from flock3d.graphics.view import View

# Around the crest, each is an azimuth in degrees, a radius and a spread in m, a count and the greatest height in m.
THICKETS = (
    (-80, 48, 3, 5, 5),
    (-62, 53, 2.5, 3, 7),
    (8, 51, 3, 6, 7.5),
    (26, 46, 2, 3, 4),
    (72, 50, 4, 7, 6),
    (-116, 47, 4, 7, 7),
)
MORE_THICKETS = 26  # anywhere on the flanks, but where the bundled scenes' cameras stand
CREST_MARGIN = 0.3  # m; the hill's mesh is a little lower than its formula
SIGHT_STEPS = np.linspace(0.1, 0.97, 14)  # along the way from the eye to a bush


def visible_bushes(scale: float, view: View) -> NDArray[np.float32]:
    """Rows of a root, a height, a turn, the ground's slope and a crest, the farthest first.

    The ground hides nothing by its depth, so each has the height that the crest cuts it at.
    """
    rows = bushes().copy()
    rows[:, :3] *= scale
    roots, heights = rows[:, :3], rows[:, 3]
    rows = rows[view.may_see(roots, 1.5 * heights)]
    rows = rows[np.argsort(-np.square(rows[:, :3] - view.eye).sum(axis=1))]
    offsets = rows[:, :3] - view.eye
    x, z = (view.eye[axis] + np.outer(offsets[:, axis], SIGHT_STEPS) for axis in (0, 2))
    crests = view.eye[1] + ((scale * hill.hill_height(x / scale, z / scale) - view.eye[1]) / SIGHT_STEPS).max(axis=1)
    crests -= CREST_MARGIN * scale
    is_above_crest = crests < rows[:, 1] + rows[:, 3]
    return interleave(rows[is_above_crest], crests[is_above_crest])


@cache
def bushes() -> NDArray[np.float32]:
    """Rows of a root, a height, a turn and the ground's slope, at a stage scale of 1."""
    rng = np.random.default_rng(5)
    thickets = list(THICKETS)
    for azimuth, radius in rng.uniform((0, 66), (360, 330), (MORE_THICKETS, 2)):
        is_behind_camera = 65 < azimuth < 200 and radius < 120
        thickets.append(
            (azimuth, radius + 60 * is_behind_camera, 0.05 * radius, int(rng.integers(2, 9)), 4 + radius / 28)
        )
    azimuths, radii, spreads, _, tallest = np.repeat(thickets, [count for *_, count, _ in thickets], axis=0).T
    azimuths = np.radians(azimuths) + rng.normal(0, spreads / radii)
    radii = (radii + rng.normal(0, spreads)).clip(hill.BOX_RADIUS)
    x, z = radii * np.sin(azimuths), -radii * np.cos(azimuths)
    heights = tallest * rng.uniform(0.3, 1, len(x))
    turns = rng.uniform(0, 2 * np.pi, len(x))
    return interleave(x, hill.hill_height(x, z), z, heights, turns, hill.hill_gradient(x, z))
