"""The page's picture, against the desktop's."""

import base64
import gzip
import io
import shutil
import subprocess
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import Image

from flock3d.engine.opengl.sources import SHADERS
from flock3d.graphics.color_scales import display_colors
from flock3d.graphics.director import Director
from flock3d.graphics.offscreen import render_frames
from flock3d.scene.keys import with_changes
from flock3d.web.payload import pack
from flock3d.web.picture import picture_content
from flock3d.web.picture.shaders import web_source
from tests.animated_files import swinging_arm
from tests.helpers import start

SIZE = (320, 180)  # of the canvas

LOAD = """async (text) => {
    const { unpack } = await import("flock3d/payload.js");
    const { Picture } = await import("flock3d/picture/picture.js");
    const canvas = (window.canvas = document.createElement("canvas"));
    canvas.style = "width: 320px; height: 180px";
    document.body.replaceChildren(canvas);
    window.content = await unpack(text);
    window.picture = await Picture.create(canvas, content);
    picture.look({ "look.guides": false, "look.mark_predators": false });
    window.sidesOf = async (text) =>
        (await unpack(text)).frames.map((frame) => ({ before: frame, after: frame, share: 1, steering: null }));
}"""
DRAW = """async ([text, look]) => {
    picture.look(look);
    picture.draw(await sidesOf(text), 0);
    return canvas.toDataURL();
}"""


def packed_picture(sim):
    return pack(picture_content(sim.scene, sim.frame))


def packed_frames(*frames):
    def birds_of(birds):
        names = {"wingPhases": "wing_phases"}
        floats = ("positions", "velocities", "headings", "ups", "wingPhases", "efforts", "settling")
        return {
            **{name: getattr(birds, names.get(name, name)).astype(np.float32) for name in floats},
            **{name: getattr(birds, name).astype(np.int32) for name in ("ids", "states")},
            "channels": {},
        }

    return pack({"frames": [{"time": f.time, "species": [birds_of(each) for each, _ in f.groups]} for f in frames]})


def pixels_of(url):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"), float)


def drawn(page, frame, look=None):
    return pixels_of(page.evaluate(DRAW, [packed_frames(frame), look or {}]))


def desktop(frame, quality):
    return np.asarray(next(render_frames([frame], SIZE, quality)), float)


def difference(first, second, block=4):
    """The mean, in levels of 255, between the means of blocks, which leaves out how edges are anti-aliased."""
    height, width, _ = first.shape
    return abs((first - second).reshape(height // block, block, width // block, block, 3).mean(axis=(1, 3))).mean()


@pytest.fixture(scope="module")
def lesson(gl):
    sim = start({"flock.count": 40}, "lesson")
    packed = packed_picture(sim)
    sim.step(30)
    return sim.frame, packed


@pytest.fixture
def lesson_page(bare_page, lesson):
    bare_page.evaluate(LOAD, lesson[1])
    return bare_page


@pytest.fixture(scope="module")
def meadow(gl):
    sim = start({"flock.count": 100}, "meadow")
    packed = packed_picture(sim)
    frames = [sim.frame]
    for _ in range(40):
        sim.step(6)
        frames.append(sim.frame)
    return frames, packed


def test_the_meadow_fits_its_budget_and_looks_and_moves_as_on_the_desktop(bare_page, meadow):
    frames, packed = meadow
    assert len(packed) < 4.2e6
    bare_page.evaluate(LOAD, packed)
    assert difference(drawn(bare_page, frames[-1], {"look.quality": "low"}), desktop(frames[-1], "low")) < 2.5

    director = Director()
    expected = [director.camera(frame, SIZE[0] / SIZE[1], 0.1).eye for frame in frames]
    eyes = bare_page.evaluate(
        """async ([text, size]) => {
            const { Moment } = await import("flock3d/picture/moment.js");
            const moments = (await sidesOf(text)).map((side) => new Moment(content, content.look, side));
            return moments.map((moment, index) => picture.camera.advance([moment], size, index && 0.1)[0].eye);
        }""",
        [packed_frames(*frames), SIZE],
    )
    assert np.linalg.norm(expected[-1] - expected[0]) > 2
    np.testing.assert_allclose(eyes, expected, atol=0.15)


def test_bark_has_the_desktops_hue(bare_page, meadow):
    (frame, *_), packed = meadow
    at_trunk = {"mode": "free", "target": [-5, 2, 9], "distance": 2, "yaw": -120, "pitch": 0, "field_of_view": 8}
    changes = {f"camera.{key}": value for key, value in at_trunk.items()}
    frame = replace(frame, scene=with_changes(frame.scene, changes))
    bare_page.evaluate(LOAD, packed)
    bare_page.evaluate("(changes) => picture.camera.set(changes)", changes)
    in_page = drawn(bare_page, frame, {"look.quality": "high"}).mean(axis=(0, 1))
    on_desktop = desktop(frame, "high").mean(axis=(0, 1))
    np.testing.assert_allclose(in_page / in_page.sum(), on_desktop / on_desktop.sum(), atol=0.01)


def test_a_close_bird_has_the_desktops_shape_pose_and_colour(gl, lesson_page, lesson):
    close = {"camera.mode": "chase", "camera.chase_distance": 4, "camera.chase_pitch": 50}
    sim = start({"flock.count": 40, **close}, "lesson")
    sim.step(30)
    lesson_page.evaluate("(changes) => picture.camera.set(changes)", close)
    in_page, on_desktop = drawn(lesson_page, sim.frame), desktop(sim.frame, "high")
    is_bird = on_desktop.max(axis=2) < 170
    assert is_bird.sum() > 1000
    assert (is_bird ^ (in_page.max(axis=2) < 170)).sum() < 0.04 * is_bird.sum()
    assert np.median(abs(in_page - on_desktop)[is_bird]) <= 2


def test_hidden_and_resized_birds_are_as_on_the_desktop(gl, bare_page):
    sim = start({"flock.count": 40, "flock.model.display_scale": 2.5, "look.hidden": range(0, 40, 2)}, "lesson")
    bare_page.evaluate(LOAD, packed_picture(sim))
    is_bird = desktop(sim.frame, "high").max(axis=2) < 170
    assert is_bird.sum() > 300
    assert (is_bird ^ (drawn(bare_page, sim.frame).max(axis=2) < 170)).sum() < 0.15 * is_bird.sum()
    assert (drawn(bare_page, sim.frame, {"look.hidden": []}).max(axis=2) < 170).sum() > 1.4 * is_bird.sum()


@pytest.mark.parametrize("quantity", ["speed", "heading", "crowding", "group", "state", "species"])
def test_birds_take_the_desktops_colours(lesson_page, lesson, quantity):
    frame = replace(lesson[0], scene=with_changes(lesson[0].scene, {"look.color_by": quantity}))
    colors = lesson_page.evaluate(
        """async ([text, color_by]) => {
            const { Moment } = await import("flock3d/picture/moment.js");
            const { colorAt, scaleOf } = await import("flock3d/picture/color_scales.js");
            const scale = scaleOf(new Moment(content, { ...content.look, color_by }, (await sidesOf(text))[0]));
            const [flock] = scale.groups;
            return Array.from(flock.birds.ids, (_, row) => colorAt(scale, scale.fraction(flock, row)));
        }""",
        [packed_frames(frame), quantity],
    )
    np.testing.assert_allclose(colors, display_colors(frame)["flock"], atol=1e-4)


def test_a_finger_picks_the_nearest_bird_on_either_side(lesson_page, lesson):
    frame, _ = lesson
    lesson_page.evaluate(DRAW, [packed_frames(frame, frame), {}])
    row = frame.birds.positions[:, 2].argmin()  # at the top of the picture
    for side in (0, 1):
        x, y = lesson_page.evaluate(
            "([at, side]) => picture.project(at, side)", [frame.birds.positions[row].tolist(), side]
        )
        assert x // (SIZE[0] / 2) == side
        assert lesson_page.evaluate(f"picture.pick({x}, {y - 3})") == frame.birds.ids[row]
        assert lesson_page.evaluate(f"picture.pick({x}, {y - 30})") is None


def test_a_lost_context_comes_back_with_the_same_picture(lesson_page, lesson):
    before = drawn(lesson_page, lesson[0])
    after = lesson_page.evaluate(
        """async (text) => {
            const next = (name, then) => new Promise((done) => canvas.addEventListener(name, () => done(then())));
            const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
            const lost = next("webglcontextlost", () => {});
            loss.loseContext();
            await lost;
            picture.draw(await sidesOf(text), 0.02);
            loss.restoreContext();
            return next("webglcontextrestored", () => canvas.toDataURL());
        }""",
        packed_frames(lesson[0]),
    )
    assert before.std() > 5
    np.testing.assert_array_equal(pixels_of(after), before)


def test_the_quality_follows_the_cost_of_drawing_and_not_that_of_the_flock(lesson_page):
    settle = """async ([drawSeconds, otherSeconds]) => {
        const { Governor } = await import("flock3d/picture/governor.js");
        const governor = new Governor(content.qualities);
        let quality = governor.quality("auto", 0, 0);
        const seen = Array.from({ length: 3000 }, () => {
            const cost = drawSeconds * quality.resolution ** 2 * (quality.high_effects ? 4 : quality.samples ? 2 : 1);
            quality = governor.quality("auto", Math.ceil(60 * (cost + otherSeconds)) / 60, otherSeconds);
            return [quality.high_effects, quality.resolution];
        });
        return seen.sort()[1500];
    }"""
    assert lesson_page.evaluate(settle, [0.002, 0.002]) == [True, 1]
    assert lesson_page.evaluate(settle, [0.1, 0.002]) == [False, 0.5]
    assert lesson_page.evaluate(settle, [0.002, 0.09]) == [False, 1]


def test_the_lessons_picture_is_small_and_the_same_each_time(gl, lesson):
    assert len(lesson[1]) < 0.45e6
    assert packed_picture(start({"flock.count": 40}, "lesson")) == lesson[1]


def test_a_backdrop_is_drawn_and_its_path_is_left_out(gl, bare_page, tmp_path):
    path = tmp_path / "private.jpg"
    rows, columns = np.mgrid[:128, :256]
    Image.fromarray(np.dstack([columns, 2 * rows, 60 + 120 * (columns // 16 % 2)]).astype(np.uint8)).save(path)
    sim = start({"flock.count": 20, "look.backdrop": str(path)}, "school")
    packed = packed_picture(sim)
    assert b"private" not in gzip.decompress(base64.b64decode(packed))
    bare_page.evaluate(LOAD, packed)
    assert difference(drawn(bare_page, sim.frame), desktop(sim.frame, "medium")) < 3


def test_scenery_moves_with_the_scenes_events(gl, bare_page):
    move = {"time": 0.1, "over": 0.1, "set": {"obstacles.0.center": [-12, 12, 0]}}
    obstacle = {"center": [12, 12, 0], "radius": 10}
    sim = start({"flock.count": 2, "obstacles": [obstacle], "events": [move]}, "blank")
    bare_page.evaluate(LOAD, packed_picture(sim))
    before = sim.frame
    sim.step(20)
    pictures = [desktop(frame, "medium") for frame in (before, sim.frame)]
    assert difference(*pictures) > 3
    for frame, expected in zip((before, sim.frame), pictures, strict=True):
        assert difference(drawn(bare_page, frame), expected) < 0.6


@pytest.mark.parametrize(
    "defines",
    ["MARSH WOOD IMPOSTOR", "MARSH HIGH_EFFECTS STONE", "SEA HIGH_EFFECTS WOOD", "HIGH_EFFECTS LEAVES FARMLAND"],
)
def test_every_shader_is_valid_glsl_es(defines, tmp_path, unavailable):
    if not shutil.which("glslangValidator"):
        unavailable("glslangValidator is needed; Debian has it in glslang-tools")
    header = "".join(f"\n#define {name}" for name in (*defines.split(), "SCENERY_SHADOWS"))
    files = []
    for path in (*SHADERS.rglob("*.vert"), *SHADERS.rglob("*.frag")):
        name = path.relative_to(SHADERS).as_posix()
        files.append(tmp_path / name.replace("/", "_"))
        files[-1].write_text(web_source(name).replace("\n", f"{header}\n", 1), "utf-8")
    done = subprocess.run(["glslangValidator", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_animated_meshes_move_and_deform_as_on_the_desktop(gl, bare_page, tmp_path):
    meshes = [{"path": "car", "avoid": False}, {"path": swinging_arm(tmp_path / "arm.glb")[0], "avoid": False}]
    view = {"look.stage": "plain", "camera": {"target": [0, 2, 0], "distance": 14, "pitch": 40}, "look.guides": False}
    sim = start(view | {"flock.count": 0, "meshes": meshes, "meshes.0.starts_at": -2.8})
    bare_page.evaluate(LOAD, packed_picture(sim))
    first, later = sim.frame, replace(sim.frame, time=0.5)
    in_page, on_desktop = (
        [show(frame) for frame in (first, later)]
        for show in (partial(drawn, bare_page), partial(desktop, quality="high"))
    )
    assert max(map(difference, in_page, on_desktop)) < 0.25 * difference(*on_desktop)
