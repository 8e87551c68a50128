from pathlib import Path

import numpy as np
import pytest

from flock3d.app.editing import commands

TERNS = {"species.terns": {"count": 5, "joins": ["flock"]}}
NAMED_BY_OTHERS = TERNS | {"predators.hunts": ["terns"], "flock.joins": ["terns"], "measures.species": "terns"}


def counts(frame):
    return {name: len(birds) for name, birds in frame.species.items() if name not in ("flock", "predators")}


def remove_terns(user):
    user.wait()
    user.click("Species##section")
    user.click("terns##species")
    user.click("Remove terns")
    assert user.session.notifications.current is None
    return user.session.runner.latest


def test_a_species_is_added_edited_and_related_while_the_flock_flies(user):
    flock = user.session.runner.latest.birds.ids
    user.click("Species##section")
    user.type_into("species name", "grey terns")
    user.click("Add species")
    user.type_into("species.grey_terns.count", "7")
    for relation, other in (("joins", "flock"), ("hunts", "predators")):
        user.click(f"species.grey_terns.{relation}")
        user.click(other)
        assert user.scene.get(f"species.grey_terns.{relation}") == (other,)
    assert counts(user.session.runner.latest) == {"grey_terns": 7}
    assert np.array_equal(user.session.runner.latest.birds.ids, flock)


@pytest.mark.usefixtures("plain_stage")
def test_a_removed_species_is_let_go_by_all_that_name_it_and_returns_in_a_rewind(user):
    user.session.change(NAMED_BY_OTHERS | {"measures.plots": True, "look.color_by": "species"})
    while_there = user.session.runner.latest.time + 0.03
    assert counts(remove_terns(user)) == {}
    assert (user.scene.predators.hunts, user.scene.flock.joins, user.scene.measures.species) == ((), (), "flock")
    for time, there in ((while_there, {"terns": 5}), (0, {})):
        user.session.runner.paused = True
        user.session.runner.seek(time)
        user.look()
        assert (counts(user.session.runner.latest), user.session.notifications.current) == (there, None)


def test_a_removed_species_leaves_both_flocks_though_they_differ_in_it(user):
    user.session.change(TERNS)
    commands.compare_with(user.session, {"species.terns.count": 9, "flock.joins": ["terns"], "cohesion.weight": 2})
    frame = remove_terns(user)
    assert (counts(frame), counts(frame.second), frame.second.scene.cohesion.weight) == ({}, {}, 2)


def test_a_measured_species_can_be_removed_from_the_second_flock_alone(user):
    user.session.change(NAMED_BY_OTHERS)
    commands.compare_with(user.session, {})
    frame = remove_terns(user)
    assert (counts(frame), counts(frame.second)) == ({"terns": 5}, {})


def test_a_bird_of_a_further_species_is_picked_and_chased(user):
    user.session.change({"flock.count": 0, "predators.count": 0, "species.terns.count": 1})
    user.session.change({"species.terns.start": {"region": "ball", "size": [1, 1, 1]}})
    user.session.runner.reset()
    user.session.runner.paused = True
    user.wait()
    terns = user.session.runner.frame.species["terns"]
    user.drag(user.on_screen(terns.positions[0]))
    assert user.scene.look.selected == terns.ids[0]
    user.click("Follow")
    user.io.delta_time = 0.1
    user.wait(30)
    assert user.viewer.scene_view.cameras[0].target == pytest.approx(terns.positions[0], abs=0.05)


def test_a_saved_scene_file_adds_and_removes_a_species_in_flight(user, saved):
    Path("mine.toml").write_text("flock.count = 20\n")
    user.viewer.file_actions.open("mine.toml")
    runner = user.session.runner
    saved("mine.toml", 'flock = { count = 20, joins = ["terns"] }\n[species.terns]\n')
    assert counts(runner.latest) == {"terns": 20}
    saved("mine.toml", "flock.count = 20\n")
    assert (counts(runner.latest), user.session.runner) == ({}, runner)
