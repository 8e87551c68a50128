"""--transparent, --shutter and --loop."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.io.exports.helpers import decode_picture

pytestmark = pytest.mark.usefixtures("in_empty_folder")
BALL = """
look.quality = "medium"
flock = { count = 1, noise = 0, realism = 0, min_speed = 0, model = { path = "sphere", size = 1 } }
start.positions = [[-8, 13, 0]]
camera = { target = [0, 13, 0], distance = 100, yaw = 0, pitch = 0, field_of_view = 5.725 }
"""
PANNING = """
start.velocities = [[0, 0, 0]]
events = [{ time = 0, over = 2, ease = "linear", set = { camera.target = [-16, 13, 0] } }]
"""


@pytest.mark.usefixtures("gl")
def test_transparent_birds_laid_over_the_empty_scene_give_the_whole_picture(flock3d):
    shot = "render boids --seconds 0 --size 320x180 --set look.guides=false"
    shot += " --set camera.distance=30 --set camera.pitch=-20"
    for line in ("--transparent -o birds.png", "--birds 0 -o empty.png", "-o whole.png"):
        flock3d(f"{shot} {line}")
    birds = Image.open("birds.png")
    assert 0.005 < (np.asarray(birds)[..., 3] > 0).mean() < 0.3
    laid_over = np.asarray(Image.alpha_composite(Image.open("empty.png").convert("RGBA"), birds), int)[..., :3]
    assert np.abs(laid_over - decode_picture("whole.png"))[:150].max() <= 6


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("moving", ["bird", "camera"])
def test_a_shutter_draws_a_ball_out_by_as_far_as_it_moves_and_keeps_its_light(flock3d, moving):
    Path("ball.toml").write_text(BALL + (PANNING if moving == "camera" else "start.velocities = [[8, 0, 0]]"))
    for shutter in (0, 180):
        flock3d(
            f"render ball.toml --seconds 1 --fps 2 --size 200x100 --transparent --shutter {shutter} -o {shutter}.png"
        )
    sharp, blurred = (decode_picture(f"{shutter}.png", "rgba")[..., 3].sum(axis=0) for shutter in (0, 180))
    (middle, spread), (blurred_middle, blurred_spread) = (
        (np.average(range(200), weights=each), np.cov(range(200), aweights=each, ddof=0)) for each in (sharp, blurred)
    )
    assert (blurred.sum(), blurred_middle) == pytest.approx((sharp.sum(), middle), rel=0.05)
    assert np.sqrt(12 * (blurred_spread - spread)) == pytest.approx(8 * 0.25 * 10, rel=0.05), "10 pixels a metre"


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("mode", ["track", "orbit"])
def test_the_last_picture_of_a_loop_leads_into_the_first_as_any_other_leads_into_the_next(flock3d, mode):
    shot = f"boids --birds 60 --seconds 5 --fps 12 --size 128x72 --set look.quality=low --set camera.mode={mode}"
    flock3d(f"render {shot} --set camera.distance=40 --loop -o loop/")
    stills = np.array([decode_picture(path) for path in sorted(Path("loop").iterdir())])
    changes = np.abs(stills - np.roll(stills, 1, axis=0)).mean(axis=(1, 2, 3))
    assert len(stills) == 60
    assert changes[0] < 1.3 * max(changes[1], changes[-1]) < np.abs(stills[30] - stills[0]).mean()
