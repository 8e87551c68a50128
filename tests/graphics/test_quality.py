import numpy as np

from flock3d.graphics.quality import HIGH, LOW, MEDIUM, QUALITY_LEVELS, Governor
from flock3d.scene.camera.orbit import Camera
from tests.helpers import start

EMPTY = {"flock.count": 0, "look.guides": False}


def test_only_high_quality_smooths_edges(render):
    frame = start(EMPTY | {"obstacles": [{"center": [0, 500, 0]}], "look.clouds": 0}).frame
    camera = Camera(np.array([0.0, 500, 0]), 12, 0, -60, 45)

    def blended_pixels(quality):
        pixels = render(frame, camera, quality=quality)
        blueness = pixels[..., 2] - pixels[..., 0]
        return ((blueness > 15) & (blueness < 0.8 * blueness[0, 0])).sum()

    assert blended_pixels(HIGH) > 100
    assert blended_pixels(MEDIUM) == blended_pixels(LOW) == 0


def levels_used(costs, frames, controller):
    """The quality level of each frame, when each level takes so many seconds to draw."""
    used = []
    for _ in range(frames):
        used.append(QUALITY_LEVELS.index(controller.quality))
        controller.observe(costs[used[-1]])
    return np.array(used)


def test_auto_quality_settles_on_the_best_that_is_fast_enough_and_comes_back_up():
    controller = Governor()
    assert set(levels_used([0.2, 0.09, 0.04, 0.02, 0.01], 300, controller)[20:]) == {3}
    assert levels_used([0.004] * 5, 300, controller)[-1] == 0


def test_auto_quality_leaves_room_for_the_rest_of_a_frame_but_does_not_give_up_everything_for_it():
    costs = [0.1, 0.022, 0.015, 0.011, 0.007]

    def settled(other_seconds):
        controller = Governor()
        for _ in range(50):
            controller.observe(costs[QUALITY_LEVELS.index(controller.quality)], other_seconds)
        return QUALITY_LEVELS.index(controller.quality)

    assert [settled(other_seconds) for other_seconds in (0.005, 0.015, 0.2)] == [1, 2, 3]


def test_auto_quality_ignores_a_spike_and_does_not_flicker_between_two_levels():
    controller = Governor()
    for seconds in [0.005, 0.005, 1.0] * 9:
        controller.observe(seconds)
    assert controller.quality is HIGH
    used = levels_used([0.03, 0.005, 0.005, 0.005, 0.005], 60 * 60, controller)
    assert np.count_nonzero(np.diff(used)) < 14
