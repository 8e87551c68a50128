import os
import tomllib
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from flock3d.io.exports.films import FILM_FORMATS, Film, write_png, write_pngs
from tests.io.exports.helpers import (
    SHOT,
    decode_frames,
    decode_picture,
    read_scene_text,
)

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.usefixtures("gl")
def test_mp4_gif_and_numbered_pngs_show_the_same_moments_as_stills(flock3d):
    for output in ("frames/", "clip.mp4", "clip.gif"):
        assert flock3d(f"render {SHOT} -o {output}") == "", "quiet in a pipe"
    stills = [decode_picture(path) for path in sorted(Path("frames").iterdir())]
    flock3d(f"render {SHOT} --seconds 0.12 -o fourth.png")
    assert np.array_equal(decode_picture("fourth.png"), stills[3])

    with av.open("clip.mp4") as container:
        stream = container.streams.video[0]
        assert (stream.codec.name, stream.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 25)
        assert tomllib.loads(container.metadata["comment"])["flock"]["count"] == 40
    gif = Image.open("clip.gif")
    assert (gif.info["duration"], gif.info["loop"]) == (40, 0)
    for film in map(decode_frames, ("clip.mp4", "clip.gif")):
        differences = np.array([[np.abs(frame - still).mean() for still in stills] for frame in film])
        assert differences.argmin(axis=1).tolist() == list(range(10))
        assert differences.diagonal().max() < 5


@pytest.mark.usefixtures("gl")
def test_a_film_may_be_slower_than_a_frame_a_second_of_an_odd_size_and_show_the_panel(flock3d):
    flock3d("render boids --birds 3 --set dt=0.2 --seconds 10 --fps 0.4 --size 161x91 --panel -o slow.mp4")
    with av.open("slow.mp4") as container:
        assert [(frame.time, frame.width) for frame in container.decode(video=0)] == [
            (t, 162) for t in (0, 2.5, 5, 7.5)
        ]


@pytest.mark.usefixtures("gl")
def test_a_mov_keeps_the_alpha_and_the_colours(flock3d):
    for output in ("frames/", "clip.mov"):
        flock3d(f"render {SHOT} --seconds 0.08 --size 161x91 --transparent -o {output}")
    film, still = decode_frames("clip.mov", "rgba"), decode_picture("frames/frame_00002.png", "rgba")
    assert (len(film), still[..., 3].min(), still[..., 3].max()) == (2, 0, 255)
    assert np.abs(film[1][..., 3] - still[..., 3]).max() <= 1
    assert np.abs(film[1] - still)[still[..., 3] == 255].mean() < 2


def film_with(scene, has_aovs=False):
    picture = {"Z": np.zeros((16, 16), np.float32)} if has_aovs else Image.new("RGB", (16, 16))
    return Film(iter([picture] * 2), 2, (16, 16), 2, scene)


@pytest.mark.parametrize("ending", FILM_FORMATS)
def test_a_film_holds_a_long_take_whole_and_may_have_a_colon_in_its_name(ending):
    take = "# ✓\n" * 20_000
    name = f"1230{ending}" if os.name == "nt" else f"12:30{ending}"
    FILM_FORMATS[ending].write(Path(name), film_with(take, FILM_FORMATS[ending].has_aovs))
    assert read_scene_text(name) == take


def test_a_take_too_long_for_a_png_is_beside_it():
    take = "# ✓\n" * 200_000  # under a million characters, but over a megabyte
    write_png(Path("a.png"), film_with(take))
    write_pngs(Path("frames"), film_with(take))
    for name in ("a.png", "frames/frame_00001.png"):
        with Image.open(name) as picture:
            is_whole = Path(f"{name}.toml").read_text("utf-8").startswith(take)
            assert ("scene" in picture.info, is_whole) == (False, True)
