import numpy as np
import pytest
from PIL import Image

import flock3d
from flock3d.graphics.stage.panorama import directions
from flock3d.graphics.stage.stage import stage_of
from flock3d.scene.camera.orbit import Camera
from tests.helpers import degrees_between, start

OpenImageIO = pytest.importorskip("OpenImageIO")
pytestmark = pytest.mark.usefixtures("in_empty_folder")
ROWS = 64
RAYS = directions(
    np.pi * ((np.arange(2 * ROWS) + 0.5) / ROWS - 1), np.pi * (0.5 - (np.arange(ROWS)[:, None] + 0.5) / ROWS)
)
TO_SUN = directions(np.radians(70), np.radians(30))
BALL = {"flock.model": {"path": "sphere", "size": 2}}


def write(name, pixels):
    assert OpenImageIO.ImageBuf(np.ascontiguousarray(pixels, np.float32)).write(name)
    return name


def sunny(scale=1):
    """A blue sky over red ground, with a white sun."""
    pixels = np.where(RAYS[..., 1:2] > 0, (0.2, 0.4, 1), (0.6, 0.1, 0.1)) + 300 * (RAYS @ TO_SUN > 0.997)[..., None]
    return scale * pixels


def picture(name, yaw=0, pitch=0, **changes):
    camera = {"target": [0, 13, 0], "distance": 5, "yaw": yaw, "pitch": pitch}
    frame = start(BALL | {"look.backdrop": name, "camera": camera} | changes, positions=[[0, 13, 0]]).frame
    return np.asarray(flock3d.render(frame, (96, 64)), int)


@pytest.mark.usefixtures("gl")
def test_a_panorama_is_seen_behind_the_birds_in_any_format_and_at_any_exposure():
    first, *others = (
        picture(write(name, sunny(scale))) for name, scale in (("a.exr", 1), ("b.HDR", 1), ("c.exr", 500))
    )
    assert (first[5, 5].argmax(), first[-5, 5].argmax()) == (2, 0)
    assert max(abs(each - first).mean() for each in others) < 1


@pytest.mark.usefixtures("gl")
def test_a_finished_picture_is_shown_in_its_own_colours_with_its_middle_ahead():
    halves = np.where(RAYS[..., :1] > 0, (200, 150, 60), (40, 90, 160)).astype(np.uint8)
    Image.fromarray(halves).save("a.jpg", quality=98)
    shown = picture("a.jpg", **{"look.quality": "medium"})
    assert shown[10, [10, 85]] == pytest.approx(np.array([(40, 90, 160), (200, 150, 60)]), abs=3)


def test_its_sun_and_its_sky_become_the_light():
    frame = start({"look.backdrop": write("a.exr", sunny())}).frame
    light = stage_of(frame, Camera.of_scene(frame.scene, 1)).light
    assert degrees_between(light.to_light, TO_SUN) < 2
    from_above, from_below = (np.array([0, y, 0, 1]) @ light.ambient for y in (1, -1))
    assert from_above / from_above[2] == pytest.approx([0.2, 0.4, 1], abs=0.05)
    assert from_below.argmax() == 0
    # The sun's solid angle is 2 pi (1 - 0.997), and a white surface reflects 1 / pi.
    assert light.sunlight[0] / from_above[2] == pytest.approx(300 * 2 * 0.003, rel=0.15)


@pytest.mark.usefixtures("gl")
def test_the_side_of_a_bird_toward_its_sun_is_lit():
    toward, away = (picture(write("a.exr", sunny()), yaw)[28:36, 44:52, 0].mean() for yaw in (110, -70))
    assert toward > 1.5 * away


def cut_short(name):
    write(name, np.random.default_rng(0).random((ROWS, 2 * ROWS, 3)))
    with open(name, "r+b") as file:  # noqa: PTH123
        file.truncate(len(file.read()) * 2 // 3)
    return name


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: cut_short("a.exr"), "damaged"),
        (lambda: cut_short("a.hdr"), "damaged"),
        (lambda: cut_short("a.jpg"), "damaged"),
        (lambda: write("a.exr", sunny() * np.nan), "not numbers"),
        (lambda: write("a.jpg", np.ones((90, 160, 3))), "not a panorama: it is 160x90"),
        (lambda: Image.new("L", (8200, 4100)).save("a.jpg") or "a.jpg", "the limit for a backdrop is 8192x4096"),
        (lambda: "a.tga", "is not a backdrop"),
        (lambda: "absent.exr", "cannot read"),
    ],
)
def test_a_file_that_is_no_use_is_refused_with_the_cause(flock3d, in_empty_folder, make, cause):
    assert cause in flock3d(f"render boids --birds 1 --set look.backdrop={make()} -o out.png", 2)
    assert not (in_empty_folder / "out.png").exists()
