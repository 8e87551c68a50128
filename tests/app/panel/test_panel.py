import numpy as np
import pytest

from flock3d import Scene, load_scene
from flock3d.app.panel.layout import SECTIONS
from flock3d.app.panel.search import find_settings
from flock3d.core.declarations import all_settings
from flock3d.scene.effects import why_idle
from tests.app.conftest import SIZE
from tests.helpers import RULES, bits


def test_the_buttons_pause_step_reset_and_stop(user):
    runner = user.session.runner
    user.click("Step")
    paused_at = runner.frame.time
    user.click("Step")
    assert runner.paused
    assert runner.frame.time == pytest.approx(paused_at + 1 / 60)
    user.click("Restart")
    user.click("Land")
    assert (runner.frame.time, runner.paused, user.scene.perching.stop_mode) == (0, True, True)
    user.click("Play###pause")
    assert runner.frame.time > 0


def test_every_setting_meant_for_the_panel_has_a_widget(user):
    user.session.change(
        {"poles": [{}], "obstacles": [{"shape": "pillar"}], "meshes": [{}], "curve.points": [[0, 9, 0]]}
    )
    labels = set(user.places)
    for tab in SECTIONS.values():
        for title in reversed(tab):
            user.click(f"{title}##section")
        labels |= set(user.places)
    hidden = tuple(
        key for key, declared in all_settings(Scene).items() if not declared.hints.in_panel or declared.kind == "named"
    )
    wanted = {key for key, each in all_settings(Scene).items() if not each.section and not key.startswith(hidden)}
    assert wanted - {label.removesuffix(".0").removeprefix("Now##") for label in labels} == set()
    assert {key for key in wanted if key.removesuffix(".0") not in find_settings(user.scene, key)} == set()


def test_a_search_finds_a_setting_by_its_help_and_it_can_be_changed_there(user):
    user.press("mod_ctrl", "f")
    user.type("Wanders own")
    user.click("flock.noise", across=0.9)
    assert (user.scene.flock.noise > 3, "cohesion.weight" in user.places) == (True, False)


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"cohesion.enabled": False}, "cohesion.radius", "cohesion off"),
        ({"perception.neighbors": "nearest"}, "alignment.radius", "perception.neighbors"),
        ({"predators.count": 0}, "predators.flee_radius", "predators 0"),
        ({"trees": []}, "perching.attraction", "a tree, a pole or a mesh"),
        ({"look.stage": "plain"}, "look.clouds", "plain"),
    ],
)
def test_a_control_with_no_effect_says_why(changes, key, cause):
    assert why_idle(load_scene("meadow"), key) == ""
    assert cause in why_idle(load_scene("meadow", changes), key)
    assert [why_idle(load_scene("meadow", changes), switch) for switch in changes] == [""], "it can be turned on"


def test_the_flock_size_moves_in_round_numbers_a_few_pixels_apart(user):
    (left, y), (right, _), counts = user.find("flock.count", 0), user.find("flock.count", 0.74), []
    with user.dragging((left + 2, y)):
        for x in range(left, right, 6):
            user.point_at((x, y))
            counts.append(user.scene.flock.count)
    assert {10, 20, 50, 100, 200, 500, 1000} <= set(counts)
    assert min(counts[counts.index(100) - 6], 40) == 40, "36 pixels down from 100"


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


def test_a_typed_flock_size_keeps_the_birds_already_there(user):
    before = user.session.runner.frame.birds.ids
    user.type_into("flock.count", "120")
    assert np.array_equal(user.session.runner.frame.birds.ids[:60], before)
    assert user.scene.flock.count == 120


def test_a_typed_value_out_of_range_is_explained_and_changes_nothing(user):
    user.type_into("cohesion.weight", "99")
    assert user.scene.cohesion.weight == 1
    assert "from 0 to 10" in user.session.notices.current.text


def test_a_click_sends_the_falcon_down_once(user):
    user.session.change({"predators": {"count": 1, "style": "falcon", "patience": 1000}})
    user.press("p")
    user.click("Predators##section")
    user.click("Now##predators.attack")
    assert user.scene.predators.attack
    user.press("n")
    assert not user.scene.predators.attack


def test_one_speed_limit_pushes_the_other_along(user):
    user.click("Flight##section")
    user.click("flock.min_speed", across=0.9)
    assert user.scene.flock.max_speed == user.scene.flock.min_speed > 20


def test_typing_and_dragging_in_the_panel_fire_no_key_and_move_no_camera(user):
    before = user.scene
    user.click("search")
    user.type("spinforn")
    user.press("left_arrow", frames=3)
    user.press("enter")
    with user.dragging(user.find("cohesion.weight"), (900, 300)):
        user.press("p")
    assert user.scene == before.model_copy(update={"cohesion": before.cohesion.model_copy(update={"weight": 4})})
    assert not user.session.runner.paused


def test_with_no_perches_s_says_so_and_offers_a_tree(user):
    user.click("scene")
    user.click("boids")
    user.press("s")
    assert "nowhere to perch" in user.session.notices.current.text
    assert not user.scene.perching.stop_mode
    user.wait()
    user.click("Add a tree")
    assert user.scene.perching.stop_mode
    assert len(user.session.runner.frame.world.perches) > 100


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


def test_a_bad_model_or_file_is_explained_and_the_flock_flies_on(user):
    user.click("Models##section")
    user.type_into("flock.model.path", "gone.glb")
    assert "gone.glb" in user.session.notices.current.text
    assert user.scene.flock.model.path == "songbird"
    user.viewer.file_actions.open("gone.toml")
    assert "gone.toml" in user.session.notices.current.text
    assert user.session.name == "meadow"


def test_h_shows_the_keys(user):
    user.press("p")
    before = user.look()[:, 400:]
    user.press("h")
    assert (user.look()[:, 400:] != before).any(axis=2).mean() > 0.05


def test_obstacles_are_added_moved_and_removed(user):
    user.click("Obstacles##section")
    user.click("Add obstacle")
    user.click("Add obstacle")
    first, second = user.scene.obstacles
    assert first.center != second.center
    x, y = user.find("obstacles.1.center", across=0.15)
    user.drag((x, y), (x + 10, y), (x + 40, y))
    user.click("Remove##obstacles0")
    (left,) = user.scene.obstacles
    assert left.center[0] > second.center[0] + 2
    assert left.center[1:] == second.center[1:]


def test_the_keys_steer_a_keyboard_leader_while_they_are_held(user):
    user.session.change({"leader.mode": "keyboard"})
    with user.holding("a", "w"):
        user.wait()
        assert (user.scene.leader.turn, user.scene.leader.climb) == (-1, 1)
    user.wait()
    assert (user.scene.leader.turn, user.scene.leader.climb) == (0, 0)


def test_the_letters_wait_for_space(user):
    user.viewer.file_actions.open("notebook")
    user.wait(10)
    assert user.session.runner.frame.time == 0
    user.press("space", frames=25)
    assert user.session.runner.frame.birds.velocities.any()


@pytest.mark.parametrize("path", ["~nobody-here/x", "x" * 5000], ids=["unknown home", "too long"])
def test_a_path_that_leads_nowhere_is_explained(user, path):
    for act in (
        user.viewer.file_actions.saver.save,
        user.viewer.file_actions.open,
        lambda path: user.session.change({"text.file": path}),
    ):
        user.session.notices.current = None
        act(path)
        assert user.session.notices.current.is_error


def test_a_scene_opens_by_the_name_that_it_was_saved_under(user):
    user.viewer.file_actions.saver.save("mine")
    user.viewer.file_actions.open("mine")
    assert (user.session.name, user.session.notices.current) == ("mine", None)


def test_a_plus_stays_under_the_pointer(user):
    point = user.find("A+")
    for _ in range(5):
        user.drag(point)
    assert user.viewer.preferences.text_size == pytest.approx(1.15**5)


def test_the_timeline_rewinds_and_shift_n_steps_back(user):
    runner = user.session.runner
    user.wait(60)
    user.press("p")
    end = runner.frame
    user.press("mod_shift", "n")
    assert runner.frame.time == pytest.approx(end.time - 1 / 60)
    user.click("timeline", across=0.25)
    assert runner.frame.time == pytest.approx(end.time / 4, abs=0.05)
    user.drag(user.find("timeline"), (900, 60))
    assert bits(runner.frame) == bits(end)


def test_a_cue_is_dragged_to_another_time_and_deleted(user):
    user.viewer.file_actions.open("landing")
    user.press("p")
    user.click("Cues")
    x, y = user.find("cue 0 time")
    user.drag((x, y), (x + 10, y), (x + 60, y))
    assert user.session.runner.timeline.cues[0].time == pytest.approx(4.1, abs=0.15)
    user.click("Delete##cue 0")
    assert user.session.runner.timeline.cues == ()
