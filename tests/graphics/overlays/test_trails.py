import numpy as np

from flock3d.graphics.overlays.trails import Trails
from tests.helpers import CALM, frames, norm, start


def test_a_trail_is_as_long_as_asked_and_never_crosses_a_wrapped_box():
    sim = start(CALM | {"look.trails": 2, "world.boundary": "wrap"}, positions=[[0, 13, 0]], velocities=[[8, 0, 0]])
    trails = Trails()
    for frame in frames(sim, 4):
        trails.observe(frame)
    lines = np.vstack(trails.lines(sim.frame))
    lengths = norm(lines[:, 3:6] - lines[:, :3])[lines[:, 9] > 0]
    assert 13 < lengths.sum() <= 16
    sim.reset()
    trails.observe(sim.frame)
    assert norm(np.diff(np.vstack(trails.lines(sim.frame))[:, :6].reshape(-1, 2, 3), axis=1)).max() == 0
