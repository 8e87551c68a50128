"""Reading plates: their order, their timing, which way is up, and their colours."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import OpenImageIO
import pytest
from PIL import Image

from flock3d import Flock3DError, load_scene
from flock3d.scene.plates.loading import check_plate_frames, load_plate, plate_frame
from tests.footage import grey, index_of, noise, write_film, write_frames

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def scene_with(plate, **changes):
    return load_scene("boids", {"look.plate": plate, "shot.fps": 24} | changes)


def first_frame(plate):
    return load_plate(scene_with(plate)).read(0)


def shown_at(scene, time):
    plate, index = plate_frame(scene, time)
    return index_of(plate.read(index))


@pytest.mark.parametrize("name", ["{}.png", "take2_{}_v03.PNG", "shot.{:04}.tif", "Bild ({}).bmp"])
def test_frames_play_in_the_order_of_their_numbers(name):
    write_frames("plate", range(8, 12), name, grey)
    for clutter in ("Thumbs.db", "notes.txt", f"._{name.format(8)}"):
        Path("plate", clutter).write_text("other")
    assert [shown_at(scene_with("plate"), n / 24) for n in range(4)] == [0, 1, 2, 3]


def test_a_folder_is_found_beside_its_scene_and_needs_a_rate():
    Path("shot").mkdir()
    write_frames("shot/plate", [1])
    Path("shot/a.toml").write_text('look.plate = "plate"')
    with pytest.raises(Flock3DError, match=r"set shot\.fps"):
        load_plate(load_scene("shot/a.toml"))


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("a9.png a11.png", "lacks frame 10: after a9.png comes a11.png"),
        ("a1.png b2.png", "more than one sequence"),
        ("a1.png a01.png", "more than one sequence"),
        ("v1_1.png v2_2.png", "more than one sequence"),
        ("", "has no frames"),
    ],
)
def test_a_folder_that_is_not_one_whole_sequence_is_refused(names, message):
    write_frames("plate", names.split(), "{}")
    with pytest.raises(Flock3DError, match=message):
        first_frame("plate")


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_film_gives_the_right_frame_in_any_order_and_holds_at_its_ends(name):
    write_film(name, [grey(n) for n in range(20)], Fraction(24000, 1001))
    scene = scene_with(name, **{"shot.start": 3})
    wanted = [*range(20), *range(19, -1, -1), *np.random.default_rng(1).integers(0, 20, 20), -5, 30]
    assert [shown_at(scene, 3 + n * 1.001 / 24) for n in wanted] == list(np.clip(wanted, 0, 19))


def test_a_film_whose_rate_varies_shows_the_frame_that_was_shot_nearest():
    write_film("a.mp4", [grey(n) for n in range(4)], 10, times=[0, 1, 5, 6])
    scene = scene_with("a.mp4", **{"camera.starts_at": -1})
    assert [shown_at(scene, n / 10 - 1) for n in range(7)] == [0, 1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(("degrees", "mirrored"), [(90, False), (-90, False), (180, False), (0, True), (90, True)])
def test_a_film_is_turned_as_its_tag_says(degrees, mirrored):
    stored = grey(0)
    stored[:16, :16] = 240
    write_film("a.mov", [stored], prepare=lambda stream: stream.set_display_rotation(degrees, hflip=mirrored))
    upright = np.rot90(stored, degrees // 90)[:, :: -1 if mirrored else 1]
    assert np.array_equal(first_frame("a.mov") > 128, upright > 128)
    assert load_plate(scene_with("a.mov")).size == upright.shape[1::-1]


def test_an_anamorphic_film_is_as_wide_as_it_is_shown():
    write_film("a.mp4", [grey(0)], sample_aspect_ratio=Fraction(4, 3))
    assert load_plate(scene_with("a.mp4")).size == (64, 32)


@pytest.mark.parametrize(
    ("size", "encoding"),
    [
        ((48, 32), {"matrix": "ITU709", "colorspace": 1}),
        ((48, 32), {"matrix": "ITU709", "colorspace": 1, "full_range": True, "color_range": 2}),
        ((1280, 16), {"matrix": "ITU601", "colorspace": 6}),
        ((48, 32), {"matrix": "ITU601"}),
        ((1280, 16), {"matrix": "ITU709"}),
    ],
)
def test_a_films_colours_follow_its_tags_or_else_its_size(size, encoding):
    write_film("a.mp4", [np.full((size[1], size[0], 3), (30, 200, 60), np.uint8)], **encoding)
    assert abs(first_frame("a.mp4") - np.array([30, 200, 60])).max() <= 2


@pytest.mark.parametrize(("tags", "kind"), [({"color_trc": 18}, "HLG"), ({"color_primaries": 9}, "Rec. 2020")])
def test_a_film_in_another_colour_space_is_refused(tags, kind):
    write_film("a.mp4", [grey(0)], **tags)
    with pytest.raises(Flock3DError, match=kind):
        first_frame("a.mp4")


def test_a_photo_is_turned_as_its_tag_says():
    stored = grey(0)
    stored[:16, :16] = 240
    exif = Image.Exif()
    exif[274] = 6  # a quarter turn clockwise
    Image.fromarray(stored).save("a.jpg", exif=exif)
    assert np.array_equal(first_frame("a.jpg") > 128, np.rot90(stored, -1) > 128)


@pytest.mark.parametrize(
    ("name", "stored", "shown"), [("a.exr", np.float32(0.18), 118), ("a.png", np.uint16(257 * 90), 90)]
)
def test_floats_are_linear_and_whole_numbers_are_srgb(name, stored, shown):
    assert OpenImageIO.ImageBuf(np.full((4, 6, 3), stored)).write(name)
    assert np.array_equal(first_frame(name), np.full((4, 6, 3), shown))


def test_a_grey_exr_whose_data_covers_part_of_its_frame_keeps_its_place():
    image = OpenImageIO.ImageBuf(np.ones((2, 3, 1), np.float32))
    image.set_origin(4, 1)
    image.set_full(0, 8, 0, 6, 0, 1)
    assert image.write("a.exr")
    assert np.array_equal(first_frame("a.exr"), np.pad(np.full((2, 3, 3), 255), ((1, 3), (4, 1), (0, 0))))


def test_a_pictures_colour_profile_is_applied():
    from PIL import ImageCms

    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    renamed = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    Image.new("RGB", (4, 4), (200, 90, 40)).save("a.png", icc_profile=renamed)
    assert first_frame("a.png")[0, 0] == pytest.approx([40, 90, 200], abs=1)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.mp4", "a.mkv"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) * 2 // 3], lambda _: b"#EXTM3U\n"], ids=["cut", "text"]
)
def test_a_damaged_plate_is_refused(name, damage):
    if name.startswith("a.m"):
        write_film(name, [noise(n) for n in range(8)])
    else:
        Image.fromarray(noise(0)).save(name)
    Path(name).write_bytes(damage(Path(name).read_bytes()))
    with pytest.raises(Flock3DError, match=r"damaged|too short"):
        check_plate_frames([(scene_with(name), n / 24) for n in range(8)], may_be_at_end=False)


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.tga"])
def test_alpha_does_not_darken_a_picture(name):
    Image.new("RGBA", (4, 4), (200, 40, 90, 128)).save(name)
    assert (first_frame(name) == (200, 40, 90)).all()


def test_a_picture_in_lab_colour_is_refused():
    Image.new("LAB", (8, 8), (128, 20, 20)).save("lab.tif")
    with pytest.raises(Flock3DError, match="save it as RGB"):
        first_frame("lab.tif")
