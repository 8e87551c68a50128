"""Birds over footage."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from flock3d import load_scene
from tests.footage import grey, index_of, noise, write_film, write_frames
from tests.io.exports.helpers import decode_frames

pytestmark = pytest.mark.usefixtures("in_empty_folder", "gl")

SHOT = """
shot = { start = 0.1, fps = 24, frames = 3 }
flock = { count = 6, model.display_scale = 3 }
world.size = [12, 8, 12]
look = { plate = "plate", quality = "low" }
"""
WALL = "v -30 0 7\nv 0 0 7\nv 0 30 7\nv -30 30 7\nf 1 2 3 4\n"


@pytest.fixture(autouse=True)
def shot(in_empty_folder):
    write_frames("plate", range(1001, 1004))
    Path("a.toml").write_text(SHOT)


def pictures(folder):
    return [np.asarray(Image.open(path), int) for path in sorted(Path(folder).iterdir())]


@pytest.mark.parametrize("flags", ["--set look.quality=high", "--shutter 360 --set camera.starts_at=0.09"])
def test_each_frame_of_the_plate_comes_through_exactly_and_the_birds_lie_over_it(flock3d, flags):
    flock3d(f"render a.toml {flags} -o over/")
    flock3d(f"render a.toml {flags} --transparent -o alone/")
    for index, (over, alone) in enumerate(zip(pictures("over"), pictures("alone"), strict=True)):
        alpha = alone[..., 3:] / 255
        is_clear = alpha[..., 0] == 0
        assert 0.5 < is_clear.mean() < 0.99
        assert np.array_equal(over[is_clear], noise(index)[is_clear])
        expected = np.sqrt(alpha * alone[..., :3] ** 2 + (1 - alpha) * noise(index).astype(int) ** 2)
        assert abs(over - expected).max() < 5
    assert Image.open("over/frame_00001.png").info["srgb"] == 0


def test_a_holdout_shows_the_plate_and_hides_the_birds(flock3d):
    Path("wall.obj").write_text(WALL)
    camera = "--set camera.yaw=0 --set camera.target=0,4,0 --set camera.distance=14"
    flock3d(f"render a.toml {camera} -o open.png")
    Path("a.toml").write_text(f'{SHOT}[[meshes]]\npath = "wall.obj"\ndraw = "holdout"\navoid = false')
    flock3d(f"render a.toml {camera} -o held.png")
    unheld, held = ((np.asarray(Image.open(name)) != noise(2)).any(axis=2) for name in ("open.png", "held.png"))
    assert unheld[:, :24].any()
    assert not held[:, :24].any()
    assert held[:, 24:].sum() == unheld[:, 24:].sum() > 0


def test_a_plate_keeps_its_shape_and_fills_the_side_that_the_camera_keeps(flock3d):
    flock3d("run boids --birds 1 --seconds 0.1 -o camera.glb")
    flock3d("render a.toml --birds 0 --size 96x32 -o height.png")
    flock3d("render a.toml --birds 0 --size 48x48 --set camera.file=camera.glb -o width.png")
    assert np.array_equal(Image.open("height.png"), np.pad(noise(2), ((0, 0), (24, 24), (0, 0))))
    assert np.array_equal(Image.open("width.png"), np.pad(noise(2), ((8, 8), (0, 0), (0, 0))))


def test_a_film_gives_its_size_and_its_rate_and_a_still_may_be_of_its_end(flock3d):
    write_film("a.mp4", [grey(n) for n in range(5)], rate=25)
    line = "render boids --birds 0 --set look.plate=a.mp4 --seconds 0.2"
    flock3d(f"{line} -o b.mp4")
    flock3d(f"{line} -o b.png")
    assert [(each.shape, index_of(each)) for each in decode_frames("b.mp4")] == [((32, 48, 3), n) for n in range(5)]
    assert index_of(np.asarray(Image.open("b.png"))) == 4


@pytest.mark.parametrize(
    ("spoil", "flags", "message"),
    [
        (None, "--set shot.frames=4 -o out/", "its 3 frames last from 0.1 s to 0.225 s"),
        (None, "--start 0 -o out.mp4", "the picture at 0 s has none"),
        (None, "-o plate/shot.1001.png", "would replace a file that this command reads"),
        (Path.unlink, "-o out/", "lacks frame 1002"),
        (lambda path: path.write_bytes(path.read_bytes()[:900]), "-o out/", "shot.1002.png: it is damaged"),
        (Image.new("RGB", (8, 8)).save, "-o out/", "shot.1002.png is 8x8"),
    ],
)
def test_a_bad_plate_is_refused_before_any_drawing(flock3d, monkeypatch, spoil, flags, message):
    monkeypatch.delattr("flock3d.graphics.renderer.Renderer.draw")
    if spoil:
        spoil(Path("plate/shot.1002.png"))
    assert message in " ".join(flock3d(f"render a.toml {flags}", status=2).split())
    assert {path.name for path in Path().iterdir()} == {"a.toml", "plate"}


def test_a_pages_poster_has_no_footage():
    from flock3d.sim.simulation import Simulation
    from flock3d.web.picture import poster

    frames = (
        Simulation(load_scene("a.toml", {"look": {"stage": "plain", "plate": name}})).frame for name in ("plate", "")
    )
    assert len(set(map(poster, frames))) == 1
