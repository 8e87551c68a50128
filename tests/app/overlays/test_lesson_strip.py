from pathlib import Path

import flock3d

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
    user.drag((800, 100), (700, 120))
    user.press("page_down")
    assert user.scene.camera == user.session.opened_scene.camera
    user.drag((800, 100), (700, 120))
    user.press("mod_ctrl", "z")
    assert (user.session.lesson_control, user.scene.alignment.weight) == ("undo", 2)


def test_the_tour_is_offered_once_and_can_be_walked_to_its_end(user):
    user.viewer.preferences.offered_tour = False
    user.wait()
    user.click("Take the tour")
    for _ in user.scene.lesson:
        user.click("Next")
    assert (user.session.name, user.session.notifications.current, "Next" in user.places) == ("tour", None, False)
