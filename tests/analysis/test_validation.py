"""Quick versions of what docs/validation.md reports."""

import re

import numpy as np

from scripts.validation import couzin, starlings, trials
from scripts.validation.__main__ import PAGE


def test_the_zones_give_the_four_phases():
    assert couzin.in_phase(couzin.phases([11], (160, 180))) == [1, 1, 1, 1]


def test_one_radius_gives_a_torus_on_the_way_up_and_a_parallel_group_on_the_way_down():
    _, measured = couzin.loop([11], [2, 6, 2], lasts=80)
    polarization, milling = (measured[name][::2, 0] for name in couzin.NAMES)
    assert polarization[0] < 0.35 < 0.65 < polarization[1]
    assert milling[1] < 0.35 < 0.65 < milling[0]


def test_the_murmuration_is_near_the_starlings_figures():
    measured = starlings.calm([500, 2000], [11], (20, 80))
    for name, (_, _, low, high) in starlings.REPORTED.items():
        leeway = (high - low) / 2  # for one short run
        assert name == "tilt" or low - leeway < measured[name].mean() < high + leeway, name
    assert measured["correlation_length"][1] > 1.2 * measured["correlation_length"][0]


def test_under_attack_a_fixed_radius_makes_more_groups_than_the_nearest_seven():
    nearest, fixed, _ = starlings.attacked([11, 12], 1, (25, 45))["group_count"].mean(axis=1)
    assert fixed > 1.5 * nearest


def test_a_figure_outside_its_range_is_shown_as_a_miss_and_the_page_counts_them():
    assert trials.judged(np.array([1.0, 3.0]), 0, 2) == "2.00 ± 1.41"
    assert trials.judged(np.array([1.0, 3.0]), 0, 1.9) == "**2.00 ± 1.41, miss**"
    page = PAGE.read_text("utf-8")
    assert int(re.search(r"there are (\d+)", page)[1]) == page.count(", miss**")
