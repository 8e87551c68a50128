from pathlib import Path

import pytest

import flock3d
from flock3d.app.preferences import Preferences
from flock3d.scene.events.lessons import settings_at
from tests.helpers import RULES

STEPS = """
flock.count = 9
[[lesson]]
text = "Look."
[[lesson]]
text = "Pull."
control = "flock.noise"
restart = true
set = { cohesion.weight = 3, playback.paused = true, species.terns.count = 2 }
"""


def test_a_step_sets_its_keys_and_back_takes_them_away_but_not_the_pupils_own(user):
    Path("mine.toml").write_text(STEPS)
    user.viewer.file_actions.open("mine.toml")
    user.wait()
    place = user.find("Next")
    user.click("Next")
    assert (user.scene.cohesion.weight, user.session.runner.paused, user.session.runner.frame.time) == (3, True, 0)
    assert user.find("Next") == place
    user.click("flock.noise", across=0.9)  # in the strip, though its section is folded
    user.press("page_up")
    assert (user.scene.cohesion.weight, user.scene.species, user.session.runner.paused) == (1, {}, False)
    assert user.scene.flock.noise > 3
    user.press("mod_ctrl", "z")
    assert (user.session.lesson_step, user.scene.cohesion.weight) == (1, 3)
    user.click("Restore scene")
    assert (user.scene.flock.noise, user.scene.cohesion.weight) == (1, 3)
    user.click("Next")
    assert (user.viewer.scene_view.size[1], user.scene.cohesion.weight) == (720, 3)


def test_settings_saved_in_the_middle_of_a_lesson_hold_it_from_its_start(user):
    Path("mine.toml").write_text(STEPS)
    user.viewer.file_actions.open("mine.toml")
    user.press("page_down")
    user.session.change({"flock.noise": 2})
    user.viewer.file_actions.saver.save("during")
    user.click("Next")
    user.viewer.file_actions.saver.save("after")
    assert flock3d.load_scene("during") == flock3d.load_scene("mine", {"flock.noise": 2})
    assert (flock3d.load_scene("after").lesson, flock3d.load_scene("after").cohesion.weight) == ((), 3)


def test_the_tours_undo_takes_back_what_its_step_before_asked_for(user):
    user.viewer.file_actions.open("tour")
    user.press("page_down")
    user.click("alignment.weight", across=0.01)
    user.press("page_down")
    user.press("mod_ctrl", "z")
    assert (user.session.lesson_control, user.scene.alignment.weight) == ("undo", 1)


def test_a_saved_scene_keeps_its_lesson_and_the_files_that_it_names(in_empty_folder):
    Path("class").mkdir()
    Path("class/a.toml").write_text('[[lesson]]\nset = { flock.model.path = "kite.obj", look.selected = [] }')
    scene = flock3d.load_scene("class/a.toml")
    assert settings_at(scene, 0)["flock.model.path"] == str(in_empty_folder / "class" / "kite.obj")
    flock3d.Simulation(scene).save("b.toml")
    assert flock3d.load_scene("b.toml").lesson == scene.lesson


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set = { cohesion.wieght = 2 }", "cohesion.weight"),
        ("set = { cohesion.weight = 99 }", "from 0 to 10"),
        ("set = { events = [] }", "cannot be changed"),
        ('control = "paws"', "pause, step"),
        ('control = "cohesion"', "no control of its own"),
        ('control = "trees.0.height"', "no item 0"),
    ],
)
@pytest.mark.usefixtures("in_empty_folder")
def test_a_wrong_step_is_refused_by_its_number_when_the_scene_opens(line, cause):
    Path("a.toml").write_text(f"[[lesson]]\n[[lesson]]\n{line}")
    with pytest.raises(flock3d.Flock3DError, match=f"step 2 of the lesson.*{cause}"):
        flock3d.load_scene("a.toml")


def test_the_bundled_lesson_flies_the_flock_of_the_teachers_table_under_each_single_rule():
    lesson, boids, shown = flock3d.load_scene("lesson"), flock3d.load_scene("boids"), set()
    for index in range(2, len(lesson.lesson)):
        scene = flock3d.load_scene("lesson", settings_at(lesson, index))
        assert (scene.flock, scene.world, scene.compare.enabled) == (boids.flock, boids.world, True)
        shown.add(tuple(rule for rule in RULES if scene.get(rule).enabled))
    assert shown == {tuple(RULES), *((rule,) for rule in RULES)}


def test_the_tour_is_offered_once_and_can_be_walked_to_its_end(user):
    user.viewer.preferences.offered_tour = False
    user.wait()
    user.click("Take the tour")
    for _ in user.scene.lesson:
        user.click("Next")
    assert (user.session.name, user.session.notices.current, "Next" in user.places) == ("tour", None, False)


def test_a_scenes_description_shows_until_the_first_click(user):
    def dark_pixels():
        return (user.look()[600:, 330:].sum(axis=2) < 130).sum()

    assert dark_pixels() > 10_000
    user.drag((1270, 20))
    assert dark_pixels() < 1000


@pytest.mark.parametrize("text", ["", "{", '{"text_size": 90}', "\udcff"])
def test_damaged_preferences_are_as_none(text, tmp_path, monkeypatch):
    monkeypatch.setattr("flock3d.app.preferences._path", lambda: tmp_path / "window.json")
    preferences = Preferences.load()
    preferences.text_size = 2
    preferences.save()
    assert Preferences.load().text_size == 2
    (tmp_path / "window.json").write_text(text, errors="surrogateescape")
    assert Preferences.load().model_dump() == Preferences().model_dump()
