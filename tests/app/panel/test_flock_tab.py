import pytest

import flock3d
from flock3d.app.panel.status import status_text
from flock3d.scene.vocabulary import vocabulary_of
from tests.app.conftest import SIZE
from tests.helpers import RULES, bits


def test_the_everyday_controls_are_in_view_without_scrolling(user):
    everyday = [
        "flock.count",
        "predators.count",
        *(f"{rule}.{name}" for rule in RULES for name in ("weight", "radius")),
    ]
    assert max(user.places[label][3] for label in everyday) < SIZE[1]


@pytest.mark.parametrize(
    ("title", "rules"), [*((f"{rule.capitalize()} alone", [rule]) for rule in RULES), ("All three", RULES)]
)
def test_a_preset_leaves_just_its_rules_and_brings_back_no_other_pull(user, title, rules):
    user.session.change({"cohesion.weight": 0, "look.selected": 0})
    for each in ("Separation alone", title):
        user.click("presets")
        user.click(each)
    names = {each.name for each in user.session.runner.frame.steering.contributions}
    assert names & {*RULES, "goal", "flee"} == set(rules)


def test_a_goal_is_on_the_first_page_wherever_it_pulls(user):
    assert "goal.weight" in user.places
    user.viewer.file_actions.open("boids")
    user.wait()
    assert "goal.weight" not in user.places


def test_sardines_are_not_called_birds(user):
    user.session.open(flock3d.load_scene("baitball", {"flock.count": 30}), "baitball")
    user.wait()
    assert status_text(user.session.runner.frame) == "30 fish"
    assert {"School##tab", "Fish##tab"} <= set(user.places)
    assert vocabulary_of(user.scene).say("A bird and its flock fly.") == "A fish and its school swim."


def test_a_new_seed_restarts_another_flight_and_restore_undoes_everything(user):
    user.press("p")
    user.press("r")
    opening = user.session.runner.frame
    user.click("cohesion.enabled")
    user.click("Time and seed##section")
    user.click("New seed")
    assert user.session.runner.frame.time == 0
    assert bits(user.session.runner.frame) != bits(opening)
    user.click("Restore scene")
    assert (user.scene, bits(user.session.runner.frame)) == (opening.scene, bits(opening))
