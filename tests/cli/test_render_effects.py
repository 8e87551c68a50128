"""--transparent, --shutter, --stack, --loop, depth of field and guides."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from flock3d.graphics.film import to_radiance
from tests.helpers import to_display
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
def test_transparent_birds_laid_over_the_empty_scene_in_linear_light_give_the_whole_picture(flock3d):
    shot = "render boids --seconds 0 --size 320x180 --set look.guides=false"
    shot += " --set camera.mode=free --set camera.distance=30 --set camera.pitch=-20"
    for line in ("--transparent -o birds.png", "--birds 0 -o empty.png", "-o whole.png"):
        flock3d(f"{shot} {line}")
    birds = Image.open("birds.png")
    assert 0.005 < (np.asarray(birds)[..., 3] > 0).mean() < 0.3
    alpha = np.asarray(birds)[..., 3:] / 255
    front, back = (to_radiance(decode_picture(name) / 255) for name in ("birds.png", "empty.png"))
    errors = np.abs(255 * to_display(back + alpha * (front - back)) - decode_picture("whole.png"))[:150]
    assert errors[alpha[:150, :, 0] > 0].mean() < 4
    assert errors.max() < 30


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
@pytest.mark.parametrize("mode", ["auto", "track", "orbit"])
def test_the_last_picture_of_a_loop_leads_into_the_first_as_any_other_leads_into_the_next(flock3d, mode):
    shot = f"boids --birds 60 --seconds 5 --fps 12 --size 128x72 --set look.quality=low --set camera.mode={mode}"
    flock3d(f"render {shot} --set camera.distance=40 --loop -o loop/")
    stills = np.array([decode_picture(path) for path in sorted(Path("loop").iterdir())])
    changes = np.abs(stills - np.roll(stills, 1, axis=0)).mean(axis=(1, 2, 3))
    assert len(stills) == 60
    assert changes[0] < 1.4 * max(changes[1], changes[-1]) < np.abs(stills[30] - stills[0]).mean()


def columns_covered(name):
    return np.flatnonzero(decode_picture(name, "rgba")[..., 3].max(axis=0) > 127)


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("source", ["ball.toml", "ball.csv"])
@pytest.mark.parametrize(("stack", "metres"), [(0.5, 4), (60, 8)])
def test_a_stack_keeps_the_ball_wherever_it_was_in_the_last_seconds(flock3d, source, stack, metres):
    Path("ball.toml").write_text(BALL + "start.velocities = [[8, 0, 0]]")
    flock3d("run ball.toml --seconds 1 -o ball.csv")
    flock3d(f"render {source} --seconds 1 --size 200x100 --transparent --stack {stack} -o stack.png")
    covered = columns_covered("stack.png")
    assert (covered[0], covered[-1]) == pytest.approx((100 - 10 * metres - 5, 104), abs=1), "10 pixels a metre"
    assert (np.diff(covered) == 1).all()


@pytest.mark.usefixtures("gl")
def test_a_camera_that_follows_frames_the_whole_stack(flock3d):
    Path("ball.toml").write_text(BALL + "start.velocities = [[8, 0, 0]]")
    flock3d("render ball.toml --seconds 3 --size 200x100 --transparent --stack 3 --set camera.mode=track -o a.png")
    assert 0 < columns_covered("a.png")[0] < 30 < 170 < columns_covered("a.png")[-1] < 199


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("0 -o a.png", "seconds"),
        ("nan -o a.png", "seconds"),
        ("2 -o a.mp4", ".png"),
        ("2 --shutter 90 -o a.png", "combined"),
    ],
)
def test_a_stack_that_makes_no_sense_is_refused(flock3d, options, cause):
    assert cause in flock3d(f"render boids --stack {options}", 2)


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("shutter", [0, 1])
def test_a_lens_blurs_what_is_out_of_focus_by_its_circle_of_confusion(flock3d, shutter):
    Path("ball.toml").write_text(BALL.replace("-8, 13", "0, 13") + "start.velocities = [[0, 0, 0]]")

    def variance(settings):
        flock3d(f"render ball.toml --seconds 0 --size 100x100 --transparent --shutter {shutter} {settings} -o a.png")
        cover = decode_picture("a.png", "rgba")[..., 3].sum(axis=0)
        assert np.average(range(100), weights=cover) == pytest.approx(49.5, abs=0.6)
        return np.cov(range(100), aweights=cover, ddof=0)

    sharp = variance("")
    assert variance("--set camera.f_stop=0.1") == pytest.approx(sharp, abs=0.4)
    # A lens of 202 mm at f/0.1 is 2.02 m wide. Focused at half the distance, it blurs the ball by as much: 20 pixels.
    assert 4 * np.sqrt(variance("--set camera.f_stop=0.1 --set camera.focus=50") - sharp) == pytest.approx(
        20.2, rel=0.1
    )


@pytest.mark.usefixtures("gl")
def test_a_picture_has_guides_only_if_they_are_asked_for(flock3d):
    for name, option in (("unset", ""), ("off", "--set look.guides=false"), ("on", "--set look.guides=true")):
        flock3d(f"render boids --birds 9 --seconds 0 --size 160x90 --set look.quality=low {option} -o {name}.png")
    unset, off, on = (decode_picture(f"{name}.png") for name in ("unset", "off", "on"))
    assert np.array_equal(unset, off)
    assert not np.array_equal(on, off)
