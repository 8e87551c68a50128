import numpy as np
import pytest

from flock3d.behaviors.flocking.cohesion import COHESION_GAIN
from flock3d.sim.frame import interpolate_frames
from tests.helpers import (
    CALM,
    corrections,
    first_push,
    fly,
    mean_over,
    norm,
    only,
    polarization,
    spacing,
    start,
    tracks,
)


def lone_bird(boundary):
    return start(CALM | {"world.boundary": boundary}, positions=[[27.9, 13, 0]], velocities=[[8, 0, 0]])


def test_a_bird_comes_back_in_at_the_other_side_of_a_wrapped_box_and_flies_on_out_of_an_open_one():
    assert fly(lone_bird("wrap"), 1).birds.positions[0] == pytest.approx([-20.1, 13, 0], abs=1e-3)
    assert fly(lone_bird("open"), 1).birds.positions[0] == pytest.approx([35.9, 13, 0], abs=1e-3)


def test_a_bird_is_not_drawn_streaking_across_a_wrapped_box():
    sim = lone_bird("wrap")
    before = sim.frame
    sim.step()
    drawn = [interpolate_frames(before, sim.frame, share).birds.positions[0, 0] for share in (0.25, 0.5, 0.9)]
    assert drawn == pytest.approx([27.933, 27.967, -27.98], abs=1e-3)


@pytest.mark.parametrize("changes", [{}, {"perception.neighbors": "nearest"}, {"engine": "numpy"}], ids=str)
def test_birds_see_each_other_across_the_seam(changes):
    settings = CALM | only("cohesion") | {"world.boundary": "wrap"} | changes
    sim = start(settings, positions=[[27, 13, 0], [-27, 13, 0]], velocities=[[0, 0, 8]] * 2)
    assert first_push(sim)[:, 0] == pytest.approx([2 * COHESION_GAIN, -2 * COHESION_GAIN], abs=0.01)


def test_a_flock_made_flat_keeps_to_one_plane_and_still_turns_from_walls_and_obstacles():
    sim = start(
        {"flock.count": 60, "predators.count": 1, "obstacles": [{"center": [0, 15, 0], "radius": 5}], "dt": 1 / 30}
    )
    sim.set({"world.flat": True, "goal.weight": 1, "goal.position": [0, 25, 0]})
    fly(sim, 2)
    held = corrections(sim)
    positions = tracks(sim, 15)
    assert (positions[..., 1] == 13).all()
    assert sim.frame.predators.positions[0, 1] == 13
    assert corrections(sim) == held


@pytest.mark.parametrize("region", ["box", "ball"])
def test_birds_start_in_the_region_and_at_the_velocity_given(region):
    birds = start(
        {"start": {"region": region, "center": [5, 9, -3], "size": [10, 4, 20], "velocity": [0, 1, 6]}}
    ).frame.birds
    shares = (birds.positions - (5, 9, -3)) / (5, 2, 10)
    reach = norm(shares) if region == "ball" else np.abs(shares).max(axis=1)
    assert reach.max() <= 1
    assert np.mean(reach < 0.5 ** (1 / 3)) == pytest.approx(0.5, abs=0.08), "evenly"
    assert (birds.velocities == (0, 1, 6)).all()


def test_over_eight_seeds_boids_is_ordered_and_gathered_and_the_control_is_not():
    def measures(scene):
        runs = [start({"seed": seed, "dt": 1 / 20}, scene) for seed in range(1, 9)]
        return np.mean([(mean_over(sim, polarization, 12, after=18), spacing(sim.frame)) for sim in runs], axis=0)

    (order, gap), (control_order, control_gap) = measures("boids"), measures("control")
    assert order > 0.7
    assert control_order < 0.2
    assert gap < 0.6 * control_gap
