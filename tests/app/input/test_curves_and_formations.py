"""Curves, formations and cues, as the window has them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image


def test_a_curve_is_drawn_and_its_points_are_dragged_and_deleted(user):
    user.press("p")
    user.click("Curve##section")
    user.click("Draw a curve")
    user.wait(30)
    before, grip = user.scene.curve.points, np.array(user.on_screen(user.scene.curve.points[2]))
    user.drag(grip, grip - (0, 30))
    assert np.array(user.on_screen(user.scene.curve.points[2])) == pytest.approx(grip - (0, 30), abs=1)
    user.look()
    user.press("delete")
    assert (user.scene.curve.weight, user.scene.curve.points) == (1, before[:2] + before[3:])


def test_typing_a_word_gathers_the_birds_and_a_dropped_picture_replaces_it(user):
    user.click("Formation##section")
    user.type_into("formation.text", "hi")
    assert (user.scene.formation.text, user.scene.formation.weight) == ("hi", 1)
    Image.radial_gradient("L").save("logo.png")
    user.viewer.file_actions.open_dropped(["logo.png"])
    user.wait()
    assert user.scene.formation.figure == ("image", str(Path("logo.png").absolute()))
    Path("bad.svg").write_text("junk")
    user.viewer.file_actions.open_dropped(["bad.svg"])
    user.wait()
    assert (user.session.notices.current.is_error, user.scene.curve.file) == (True, "")


def test_a_drag_becomes_one_cue_that_eases_comes_again_after_a_restart_and_can_be_edited(user):
    runner, before = user.session.runner, user.scene.cohesion.weight
    user.click("Cues")
    user.click("changes become cues")
    user.drag(*(user.find("cohesion.weight", across) for across in (0.5, 0.6, 0.9)))
    (cue,) = runner.timeline.all_cues
    user.wait(30)
    assert before < user.scene.cohesion.weight < cue.set["cohesion.weight"]
    user.press("p")
    user.press("r")
    assert (user.scene.cohesion.weight, runner.timeline.cues) == (before, (cue,))
    user.click("smooth##cue 0")
    assert (runner.timeline.cues[0].ease, cue.over) == ("linear", 2)
    for _ in range(3):
        user.press("mod_ctrl", "z")
    assert runner.timeline.all_cues == ()
