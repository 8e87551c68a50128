"""flock3d's own tracks play in the scene, and on the clock, that they were made in."""

from pathlib import Path

import numpy as np
import pytest

from flock3d import load_scene
from flock3d.app.filming import film
from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay
from tests.helpers import fly, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_own_tracks_play_in_their_own_scene_with_their_predators(flock3d):
    flock3d("run meadow --birds 5 --seconds 1 --fps 10 -o t.csv")
    played, flown = Replay(open_scene("t.csv")).frame_at(0.55), fly(start({"flock.count": 5}, "meadow"), 0.55)
    assert played.scene.trees == flown.scene.trees
    for group in ("birds", "predators"):
        assert getattr(played, group).positions == pytest.approx(getattr(flown, group).positions, abs=0.01)


@pytest.mark.parametrize("camera", ['file = "c.glb"', "keyframes = [{time = 0}, {time = 2, yaw = 90}]"])
def test_a_shot_from_its_tracks_is_the_same_shot(flock3d, camera):
    """The tracks begin a second into the scene, in which the wind blows and a sphere moves."""
    if "file" in camera:
        flock3d("run boids --birds 1 --set dt=0.2 --set camera.mode=orbit --seconds 2 --fps 5 -o c.glb")
    Path("s.toml").write_text(f"""
        dt = 0.1
        flock.count = 6
        aerodynamics.wind = [3, 0, 0]
        obstacles = [{{center = [20, 5, 0]}}]
        events = [{{time = 0.8, over = 1, set = {{"obstacles.0.center" = [20, 9, 0]}}}}]
        camera.{camera}
    """)
    flock3d("run s.toml --start 1 --seconds 0.5 --fps 10 -o t.npz")
    times = np.arange(5) / 10
    direct, again = (
        film(scene, at, lambda _: 16 / 9, lambda _: None)
        for scene, at in ((load_scene("s.toml"), 1 + times), (open_scene("t.npz"), times))
    )
    for (flown, [seen]), (played, [seen_again]) in zip(direct, again, strict=True):
        assert np.hstack(list(seen_again.pose.values())) == pytest.approx(np.hstack(list(seen.pose.values())), abs=1e-4)
        assert (played.clock, played.scene.obstacles) == (pytest.approx(flown.clock), flown.scene.obstacles)
        for name in ("positions", "headings", "ups", "wing_phases", "efforts", "settling"):
            assert getattr(played.birds, name) == pytest.approx(getattr(flown.birds, name), abs=1e-5)
