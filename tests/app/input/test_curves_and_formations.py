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
    assert (user.session.notifications.current.is_error, user.scene.curve.file) == (True, "")
