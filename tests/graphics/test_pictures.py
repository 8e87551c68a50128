"""Each bundled scene against its stored picture. `scripts/test --update-pictures tests/graphics` stores new ones."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import flock3d
from flock3d.app.window.offscreen import pictures
from flock3d.scene.files.storage import bundled_scenes

STORED = Path(__file__).with_name("pictures")
SIZE = (400, 225)
SECONDS = 0.25  # short, since a flock magnifies the last bits in which two machines differ
MAX_BIRDS = 15_000
NOTICEABLE = 14  # of 255
TOLERANCE = 0.001  # the share of pixels that may differ noticeably


@pytest.fixture
def software_gl(gl, unavailable):
    if "llvmpipe" not in gl.info["GL_RENDERER"]:
        unavailable("the stored pictures are llvmpipe's; set LIBGL_ALWAYS_SOFTWARE=1")


def render_scene(name, changes=None):
    count = min(flock3d.load_scene(name).flock.count, MAX_BIRDS)
    (picture,) = pictures(flock3d.load_scene(name, {"flock.count": count} | (changes or {})), [SECONDS], SIZE)
    return picture


def differences(picture, name):
    return np.abs(np.asarray(picture, int) - np.asarray(Image.open(STORED / f"{name}.png"))).max(axis=2) > NOTICEABLE


@pytest.mark.usefixtures("software_gl")
@pytest.mark.parametrize("name", bundled_scenes())
def test_a_scene_looks_as_it_did(name, request, tmp_path):
    picture = render_scene(name)
    if request.config.getoption("--update-pictures"):
        picture.save(STORED / f"{name}.png", optimize=True)
    changed = differences(picture, name)
    if changed.mean() > TOLERANCE:
        marked = np.where(changed[..., None], (255, 0, 255), np.asarray(picture) // 3)
        side_by_side = np.hstack([Image.open(STORED / f"{name}.png"), picture, marked]).astype(np.uint8)
        Image.fromarray(side_by_side).save(tmp_path / "diff.png")
        pytest.fail(f"{changed.mean():.2%} of the pixels differ; see {tmp_path / 'diff.png'}")


@pytest.mark.usefixtures("software_gl")
@pytest.mark.parametrize("name", ["boids", "meadow", "murmuration"])
def test_the_tolerance_is_small_enough_to_notice_another_flock(name):
    assert differences(render_scene(name, {"seed": 2}), name).mean() > 2 * TOLERANCE
