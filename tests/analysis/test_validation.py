"""Quick versions of what docs/validation.md reports."""

import re

import numpy as np
import pytest

import flock3d
from scripts.validation import couzin, markdown, starlings, turns
from scripts.validation.__main__ import PAGE
from tests.helpers import CALM, MIDAIR, NO_RULES, ROOMY, start


def test_the_zones_give_the_four_phases():
    assert couzin.count_seeds_in_phase(couzin.run_phases([11], (160, 180))) == [1, 1, 1, 1]


def test_one_radius_gives_a_torus_on_the_way_up_and_a_parallel_group_on_the_way_down():
    measured = couzin.run_hysteresis([11], [2, 6, 2], seconds_each=80)
    polarization, milling = (measured[name][::2, 0] for name in couzin.ORDER_PARAMETERS)
    assert polarization[0] < 0.35 < 0.65 < polarization[1]
    assert milling[1] < 0.35 < 0.65 < milling[0]


def test_the_murmuration_is_near_the_starlings_figures():
    measured = starlings.run_undisturbed([1000, 4000], [11], (20, 80))
    for name, (_, _, low, high) in starlings.REPORTED.items():
        tolerance = (high - low) / 2  # for one short run
        assert low - tolerance < measured[name].mean() < high + tolerance, name
    assert measured["correlation_length"][1] > 1.2 * measured["correlation_length"][0]


def test_under_attack_a_fixed_radius_makes_more_groups_than_the_nearest_seven():
    results = starlings.run_attacks([11, 12], 1, (25, 45), ["nearest 7", "within 1.6 m"])
    nearest, fixed = results["group_count"].mean(axis=1)
    assert fixed > 1.5 * nearest


@pytest.mark.parametrize(("own_radii", "expected"), [(True, 1), (False, 0)], ids=["parallel", "equal"])
def test_the_measure_of_a_turn_tells_parallel_paths_from_equal_ones(own_radii, expected):
    @flock3d.behavior
    def circle(bird):
        radius = np.hypot(bird.position.x, bird.position.z) if own_radii else 30
        return bird.speed**2 / radius * flock3d.vec(-bird.heading.z, 0, bird.heading.x)

    radii = np.arange(25, 36.0)
    changes = CALM | ROOMY | NO_RULES | {"flock.realism": 0, "behaviors.circle": {}}
    velocities = np.outer(radii / 3 if own_radii else np.full(len(radii), 10), [0, 0, 1])
    sim = start(changes, positions=MIDAIR + np.outer(radii, [1, 0, 0]), velocities=velocities)
    assert turns.turn_geometry(sim) == pytest.approx((expected, expected), abs=0.05)


def test_a_figure_outside_its_range_is_shown_as_a_miss_and_the_page_counts_them():
    assert markdown.compare_with_range(np.array([1.0, 3.0]), 0, 2) == "2.00 ± 1.41"
    assert markdown.compare_with_range(np.array([1.0, 3.0]), 0, 1.9) == "**2.00 ± 1.41, miss**"
    page = PAGE.read_text("utf-8")
    assert int(re.search(r"there are (\d+)", page)[1]) == page.count(", miss**")
