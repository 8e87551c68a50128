import pytest

from tests.helpers import (
    RELEASED_MEADOW,
    bits,
    degrees_between,
    first_push,
    fly,
    frames,
    mean_over,
    norm,
    staged,
    start,
)


def distance_to_prey(frame):
    return norm(frame.birds.positions - frame.predators.positions[0]).min()


def test_a_predator_turns_toward_the_nearest_bird():
    push = first_push(staged([[20, 0, 0], [-30, 0, 0], [-31, 0, 0]], [[0, 0, 0]]), "predators")[0]
    assert push[0] > 5


def test_a_bird_flees_the_mean_position_of_the_predators_near_it():
    push = first_push(staged([[0, 0, 0]], [[3, 0, 0], [0, 3, 0], [-50, 0, 0]]))[0]
    assert degrees_between(push, [-1, -1, 0]) < 3


def test_a_predator_exactly_on_a_bird_sends_it_off():
    sim = staged([[0, 0, 0]], [[0, 0, 0]], {"predators.chase_weight": 0})
    assert distance_to_prey(fly(sim, 1)) > 2


def test_predators_are_never_flockmates():
    def bird_bits(predators):
        rules = {f"{rule}.enabled": True for rule in ("cohesion", "alignment", "separation")}
        sim = staged([[0, 0, 0], [1, 1, 0]], predators, rules | {"predators.flee_weight": 0})
        return bits(fly(sim, 1))[:5]

    assert bird_bits([[0.5, 0, 0]]) == bird_bits([[500, 0, 0]])


@pytest.mark.parametrize(("key", "sign"), [("predators.chase_weight", -1), ("predators.flee_weight", 1)])
def test_chasing_closes_the_gap_and_fleeing_opens_it(key, sign):
    def gap(weight):
        return mean_over(start({key: weight, "dt": 1 / 30}, RELEASED_MEADOW), distance_to_prey, 15, after=3)

    assert (gap(1) / gap(0)) ** sign > 1.3


def test_a_predator_has_its_own_top_speed():
    sim = staged([[0, 0, 300]], [[0, 0, 0]], {"predators.max_speed": 25})
    assert max(norm(frame.predators.velocities)[0] for frame in frames(sim, 4)) == pytest.approx(25, rel=0.01)
