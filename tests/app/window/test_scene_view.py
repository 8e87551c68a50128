import numpy as np
import pytest
from imgui_bundle import ImVec2
from PIL import Image

from flock3d.graphics.overlays.behavior_colors import color_of


@pytest.fixture
def user(user):
    user.wait(30)
    user.press("p")
    return user


def pixels_of(picture, name):
    return (np.abs(picture[:, 330:] - 255 * np.array(color_of(name)[:3])).max(axis=2) < 45).sum()


@pytest.mark.usefixtures("plain_stage")
def test_a_radius_is_drawn_round_a_bird_while_its_slider_is_held(user):
    with user.dragging(user.find("alignment.radius", across=0.3)):
        held = pixels_of(user.look(), "alignment")
    assert held > pixels_of(user.look(), "alignment") + 100


def test_a_key_saves_screenshots_without_replacing_any(user, in_empty_folder):
    user.io.display_size = ImVec2(520, 160)
    user.looking = True
    user.press("f12")
    user.press("f12")
    shots = [Image.open(path) for path in in_empty_folder.iterdir()]
    assert [shot.height for shot in shots] == [160] * 2
    assert np.asarray(shots[0]).std() > 20


def test_auto_quality_holds_still_while_paused(user, monkeypatch):
    monkeypatch.setattr("flock3d.graphics.quality.MAX_FRAME_SECONDS", 1e-9)
    before = user.viewer.quality
    user.press("left_arrow", frames=20)
    assert user.viewer.quality is before
    user.press("p", frames=10)
    assert user.viewer.quality is not before
