import numpy as np
import pytest

from flock3d.behaviors.hunting.falcon import Phase
from tests.helpers import bits, company, degrees_between, fly, frames, norm, remembered, staged, start

FALCON = {"predators.style": "falcon", "predators.max_speed": 26, "predators.max_acceleration": 70}


def one_falcon(changes=None):
    return start({"predators.count": 1, "flock.count": 300, "dt": 1 / 30} | (changes or {}), "hunt")


def phase_of(sim):
    return Phase(remembered(sim, "hunt_phase", "predators")[0]) if sim.frame.time else Phase.CLIMBING


@pytest.fixture(scope="module")
def hunt():
    sim = one_falcon()
    return [(frame, phase_of(sim)) for frame in frames(sim, 45)]


def test_a_falcon_climbs_above_the_flock_stoops_breaks_off_and_does_it_again(hunt):
    turns = [index for index in range(1, len(hunt)) if hunt[index][1] != hunt[index - 1][1]]
    assert [hunt[index][1] for index in turns[:9]] == [Phase.STOOPING, Phase.RECOVERING, Phase.CLIMBING] * 3
    for began, ended in zip(turns[:9:3], turns[1:9:3], strict=True):
        top, bottom = hunt[began][0], hunt[ended][0]
        assert top.predators.positions[0, 1] > top.birds.positions[:, 1].mean() + 10
        assert bottom.predators.positions[0, 1] < top.predators.positions[0, 1] - 8
        assert norm(bottom.predators.velocities)[0] > 22


def test_strikes_are_counted_and_the_flock_keeps_its_size(hunt):
    strikes = [frame.strikes for frame, _ in hunt]
    assert 1 <= strikes[-1] <= 8
    assert set(np.diff(strikes)) == {0, 1}
    assert np.array_equal(hunt[-1][0].birds.ids, hunt[0][0].birds.ids)


def test_the_flock_bursts_open_round_the_attack_and_closes_again():
    def densities(flee_weight):
        """The flock at its thinnest just after a stoop, and at its densest before the next."""
        sim, counts = one_falcon({"predators.flee_weight": flee_weight}), []
        for _ in range(3):
            for phase in (Phase.STOOPING, Phase.RECOVERING):
                while phase_of(sim) != phase:
                    sim.step()
            after = [company(frame) for frame in frames(sim, 6, every=10)]
            counts.append((min(after[:8]), max(after[8:])))
        return np.mean(counts, axis=0)

    (burst, closed), (fearless, _) = densities(2), densities(0)
    assert burst < 0.7 * fearless
    assert closed > 1.3 * burst


def test_a_stoop_aims_where_the_bird_will_be():
    sim = staged([[25, -25, 0]], [[0, 0, 0]], FALCON | {"predators.flee_weight": 0})
    staging = {
        name: {"positions": birds.positions, "velocities": birds.velocities}
        for name, birds in sim.frame.species.items()
    }
    while phase_of(sim) != Phase.STOOPING:
        sim.step()
    for name, arrays in staging.items():
        sim.set_state(name, **arrays)
    frame = fly(sim, 1)
    sight_line = frame.birds.positions[0] - frame.predators.positions[0]
    course, drift = frame.predators.velocities[0], frame.birds.velocities[0]
    assert degrees_between(course - drift, sight_line) < 0.4 * degrees_between(course, sight_line)
    assert fly(sim, 1).strikes == 1


def test_a_falcon_goes_for_the_body_of_the_flock_and_not_for_a_straggler_beside_it():
    body = np.random.default_rng(1).normal(0, 2, (40, 3)) + np.array([60, -20, 0])
    stragglers = [[-10, -20, 5 * index] for index in range(8)]
    sim, picks = staged([*body, *stragglers], [[0, 0, 0]], FALCON | {"predators.patience": 1e6, "dt": 0.1}), []
    for _ in range(20):
        fly(sim, 2.1)
        picks.append(remembered(sim, "prey_id", "predators")[0])
    assert np.mean(np.array(picks) < 40) >= 0.9
    assert len(set(picks)) > 5
    assert sim.frame.strikes == 0, "it is still waiting"


def test_a_falcon_attacks_each_time_that_it_is_told_and_a_take_and_a_reset_keep_to_that(tmp_path):
    told = [{"time": 2, "set": {"predators.attack": True}}]
    sim = one_falcon({"predators.patience": 1e6, "predators.flee_weight": 0, "events": told})
    assert fly(sim, 10).strikes == 1
    assert not sim.scene.predators.attack
    sim.set("predators.attack", True)
    assert fly(sim, 10).strikes == 2
    sim.save(tmp_path / "take.toml")
    assert bits(fly(start(scene=tmp_path / "take.toml"), 20)) == bits(sim.frame)
    sim.reset()
    fly(sim, 1)
    assert phase_of(sim) == Phase.CLIMBING


def test_any_species_that_stoops_can_be_told_to():
    hobby = {"count": 1, "hunts": ["flock"], "style": "falcon", "patience": 1e6}
    sim = start({"flock.count": 20, "species.hobby": hobby})
    sim.set("species.hobby.attack", True)
    sim.step(2)
    assert remembered(sim, "hunt_phase", "hobby")[0] == Phase.STOOPING
    assert not sim.scene.get("species.hobby.attack")


def test_a_hawk_that_stays_on_its_prey_counts_a_strike_only_now_and_then():
    sim = staged([[0, 0, 3]], [[0, 0, 0]], {"predators.flee_weight": 0})
    assert 1 <= fly(sim, 6).strikes <= 3


def test_predators_after_one_bird_keep_apart():
    sim = staged([[0, 0, 300]], [[0, 0, 0], [0, 0, 0], [1, 0, 0]])
    positions = fly(sim, 4).predators.positions
    assert norm(positions - np.roll(positions, 1, axis=0)).min() > 2 * sim.scene.predators.model.size
