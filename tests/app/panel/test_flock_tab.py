import pytest

from tests.app.conftest import SIZE
from tests.helpers import RULES, bits


def test_predators_come_and_go_and_the_rules_stay(user):
    user.click("Cohesion")
    for count in (1, 0):
        user.click("+ Predators")
        assert (user.scene.predators.count, user.scene.alignment.enabled) == (count, False)


def test_the_everyday_controls_are_in_view_without_scrolling(user):
    everyday = [
        "flock.count",
        "predators.count",
        *(f"{rule}.{name}" for rule in RULES for name in ("weight", "radius")),
    ]
    assert max(user.places[label][3] for label in everyday) < SIZE[1]


@pytest.mark.parametrize(
    ("title", "rules", "predators"),
    [*((rule.capitalize(), [rule], 0) for rule in RULES), ("All three", RULES, 2)],
)
def test_a_preset_shows_just_its_rules(user, title, rules, predators):
    user.session.change({"predators.count": 2, "cohesion.weight": 0})
    user.click(title)
    assert [rule for rule in RULES if user.scene.get(rule).enabled * user.scene.get(rule).weight] == list(rules)
    assert user.scene.predators.count == predators


def test_a_new_seed_restarts_another_flight_and_restore_undoes_everything(user):
    user.press("p")
    user.press("r")
    opening = user.session.runner.frame
    user.click("Cohesion")
    user.click("Time and seed##section")
    user.click("New seed")
    assert user.session.runner.frame.time == 0
    assert bits(user.session.runner.frame) != bits(opening)
    user.click("Restore scene")
    assert (user.scene, bits(user.session.runner.frame)) == (opening.scene, bits(opening))
