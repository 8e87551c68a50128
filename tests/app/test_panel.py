import av
import numpy as np
import pytest

import flock3d
from flock3d import Scene
from flock3d.app.panel.sections import SECTIONS
from flock3d.declare import all_settings
from tests.app.conftest import SIZE
from tests.helpers import RULES, bits


def test_the_buttons_pause_step_reset_and_stop(user):
    runner = user.session.runner
    user.click("Step")
    paused_at = runner.frame.time
    user.click("Step")
    assert runner.paused
    assert runner.frame.time == pytest.approx(paused_at + 1 / 60)
    user.click("Reset")
    user.click("Stop")
    assert (runner.frame.time, runner.paused, user.scene.perching.stop_mode) == (0, True, True)
    user.click("Play###pause")
    assert runner.frame.time > 0


def test_every_setting_meant_for_the_panel_has_a_widget(user):
    user.session.change({"poles": [{}], "obstacles": [{"shape": "pillar"}]})
    for title in reversed(SECTIONS):
        user.click(f"{title}##section")
    hidden = tuple(
        key for key, declared in all_settings(Scene).items() if not declared.hints.in_panel or declared.kind == "named"
    )
    wanted = {key for key, each in all_settings(Scene).items() if not each.section and not key.startswith(hidden)}
    assert wanted - {label.removesuffix(".0").removeprefix("Now##") for label in user.places} == set()


def test_the_everyday_controls_are_in_view_without_scrolling(user):
    everyday = [
        "flock.count",
        "predators.count",
        *(f"{rule}.{name}" for rule in RULES for name in ("weight", "radius")),
    ]
    assert max(user.places[label][3] for label in everyday) < SIZE[1]


@pytest.mark.parametrize(
    ("title", "rules", "predators"),
    [*((rule.capitalize(), [rule], 0) for rule in RULES), ("All three", RULES, 0), ("+ Predators", RULES, 1)],
)
def test_a_preset_shows_just_its_rules(user, title, rules, predators):
    user.session.change({"predators.count": 1 - predators, "cohesion.weight": 0})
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
    user.click("Open and save")
    user.click("scene file")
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
    user.click("Restore")
    assert (user.scene, bits(user.session.runner.frame)) == (opening.scene, bits(opening))


def test_saving_keeps_the_settings_and_camera_and_asks_before_replacing(user, in_empty_folder):
    user.click("cohesion.weight", across=0.8)
    user.drag((800, 400), (700, 380))
    user.click("Open and save")
    user.click("Save scene")
    saved = flock3d.load_scene("my-scene.toml")
    assert saved == user.scene
    user.session.change({"flock.count": 5})
    user.click("Save scene")
    assert flock3d.load_scene("my-scene.toml") == saved
    user.click("Replace it")
    assert flock3d.load_scene("my-scene.toml").flock.count == 5
    assert [path.name for path in in_empty_folder.iterdir()] == ["my-scene.toml"]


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
    user.press("space", frames=10)
    assert user.session.runner.frame.birds.velocities.any()


@pytest.mark.parametrize("path", ["~nobody-here/x", "x" * 5000], ids=["unknown home", "too long"])
def test_a_path_that_leads_nowhere_is_explained(user, path):
    for act in (
        user.viewer.file_actions.save,
        user.viewer.file_actions.open,
        lambda path: user.session.change({"text.file": path}),
    ):
        user.session.notices.current = None
        act(path)
        assert user.session.notices.current.is_error


def test_a_scene_opens_by_the_name_that_it_was_saved_under(user):
    user.viewer.file_actions.save("mine")
    user.viewer.file_actions.open("mine")
    assert (user.session.name, user.session.notices.current) == ("mine", None)


def test_a_plus_stays_under_the_pointer(user):
    point = user.find("A+")
    for _ in range(5):
        user.drag(point)
    assert user.viewer.chrome.text_size == pytest.approx(1.15**5)


def test_resetting_a_section_leaves_the_flock_size_alone(user):
    user.session.change({"flock.count": 9, "flock.noise": 3})
    user.click("Flight##section")
    user.click("Reset section##Flight")
    assert (user.scene.flock.count, user.scene.flock.noise) == (9, 1)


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
    x, y = user.find("cue 0")
    user.drag((x, y), (x + 10, y), (x + 60, y))
    assert user.session.runner.timeline.cues[0].time == pytest.approx(4.1, abs=0.15)
    user.click("Delete##cue 0")
    assert user.session.runner.timeline.cues == ()


def test_the_record_button_films_the_take_while_the_window_carries_on(user, in_empty_folder, monkeypatch):
    monkeypatch.setattr("flock3d.app.recorder.SIZE", "160x90")
    user.wait(20)
    user.press("p")
    seconds = user.session.runner.frame.time
    user.click("record")
    user.press("p", frames=3)
    assert user.session.runner.frame.time > seconds
    user.viewer.file_actions.recording._process.wait(60)
    user.wait()
    (film,) = in_empty_folder.glob("*.mp4")
    assert user.session.notices.current.text == f"Saved {film}"
    with av.open(film) as container:
        assert container.streams.video[0].frames == np.ceil(30 * seconds - 1e-6)
