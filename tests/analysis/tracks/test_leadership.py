"""Who leads whom, against chance."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import flock3d

RATE, SAMPLES = 30, 400  # Hz, and in a record


def wandering(rng, fish):
    """(fish, 2 * SAMPLES): headings, rad. All circle a tank the same way, so any two correlate at some lag."""
    swerves = lfilter([1], [1, -0.8], rng.normal(0, 0.02, (fish, 2 * SAMPLES)))
    return lfilter([1], [1, -0.99], swerves) + 0.02 * np.arange(2 * SAMPLES)


def links(headings, lost=0.0):
    """The delay in samples, by leader and follower. A share of the fixes may be lost."""
    fish, frames = np.indices(headings.shape).reshape(2, -1)
    x, y = (np.cumsum(part(headings), axis=1).ravel() for part in (np.cos, np.sin))
    table = pd.DataFrame({"t": frames / RATE, "id": fish, "x": x, "y": y})
    found = flock3d.load_tracks(table.sample(frac=1 - lost, random_state=0).sort_index()).leaders()
    return {(int(link.leader), int(link.follower)): link.delay * RATE for link in found.itertuples()}


def test_fish_that_ignore_each_other_have_a_link_in_at_most_one_trial_of_twenty():
    rng = np.random.default_rng(1)
    assert sum(bool(links(wandering(rng, 6)[:, :SAMPLES])) for _ in range(20)) <= 1


@pytest.mark.parametrize("lost", [0, 0.02])
def test_followers_are_found_among_strangers_whichever_comes_first(lost):
    rng = np.random.default_rng(2)
    headings = wandering(rng, 8)
    headings[5], headings[1] = np.roll(headings[2], 4), np.roll(headings[6], 7)
    jittery = headings[:, -SAMPLES:] + rng.normal(0, 0.02, (8, SAMPLES))
    assert links(jittery, lost) == pytest.approx({(2, 5): 4, (6, 1): 7}, abs=0.5)


def test_a_follower_whose_track_is_shifted_in_time_is_none():
    rng = np.random.default_rng(3)
    for leader in wandering(rng, 5):
        assert not links(np.array([leader[:SAMPLES], leader[150 : 150 + SAMPLES] - 0.02 * 150]))


def test_a_close_follower_is_found_in_a_record_that_is_short_for_its_delay():
    leader = wandering(np.random.default_rng(4), 1)[0]
    assert links(np.array([leader[15:315], leader[:300]])) == pytest.approx({(0, 1): 15}, abs=0.5)
