"""Each format, read back and compared with the simulation. Pillow writes GIF and PNG, so FFmpeg reads them."""

import errno
import os
import re
import sys
import tomllib
import tracemalloc
from pathlib import Path

import av
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pxr import Sdf, Usd, UsdGeom, UsdShade
from pygltflib import GLTF2

from flock3d import State, load_scene
from flock3d.cli.render import WRITERS
from flock3d.core.sidecars import signed
from flock3d.geometry.models.reading import read_model
from flock3d.io.exports.films import Film, write_png, write_pngs
from flock3d.sim.simulation import Simulation
from tests.gltf_files import square
from tests.helpers import degrees_between, fly, perched, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SHOT = "meadow --birds 40 --start 0.5 --seconds 0.4 --fps 25 --size 160x90 --set camera.mode=chase"
STORY = """
flock.count = 4
predators.count = 1
events = [{time = 0.5, set = {"flock.count" = 2}}, {time = 1, set = {"flock.count" = 3}}]
"""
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


def decoded(path, channels="rgb24"):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format=channels).astype(int) for frame in container.decode(video=0)]


def pixels(path, channels="rgb24"):
    return decoded(path, channels)[0]


def test_csv_and_npz_hold_the_same_tracks_with_true_ids_and_the_scene_that_made_them(flock3d):
    Path("story.toml").write_text(STORY)
    for name in ("t.csv", "t.npz"):
        flock3d(f"run story.toml --start 0.25 --seconds 1 --fps 4 -o {name}")
    table, arrays = pd.read_csv("t.csv"), dict(np.load("t.npz"))
    assert table.groupby("t").id.apply(list).tolist() == [
        [0, 1, 2, 3, 4],
        [0, 1, 4],
        [0, 1, 4],
        [0, 1, 5, 4],
        [0, 1, 5, 4],
    ]
    for column in table:
        assert np.array_equal(table[column].to_numpy().astype(arrays[column].dtype), arrays[column])
    assert signed(str(arrays["scene"]), Path("t.csv")) == Path("t.csv.toml").read_text()
    birds = fly(Simulation(load_scene("t.csv.toml")), 1.25).birds
    assert np.array_equal(np.column_stack([arrays[axis][-4:-1] for axis in "xyz"]), birds.positions)


@pytest.mark.parametrize("name", ["t.csv", "t.npz"])
def test_memory_does_not_grow_with_the_length_of_a_run(flock3d, name):
    def peak(seconds):
        tracemalloc.start()
        flock3d(f"run control --birds 200 --set dt=0.2 --seconds {seconds} -o {name}")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(16) < 1.2 * peak(4) + 300_000


@pytest.mark.usefixtures("gl")
def test_mp4_gif_and_numbered_pngs_show_the_same_moments_as_stills(flock3d):
    for output in ("frames/", "clip.mp4", "clip.gif"):
        assert flock3d(f"render {SHOT} -o {output}") == "", "quiet in a pipe"
    stills = [pixels(path) for path in sorted(Path("frames").iterdir())]
    flock3d(f"render {SHOT} --seconds 0.12 -o fourth.png")
    assert np.array_equal(pixels("fourth.png"), stills[3])

    with av.open("clip.mp4") as container:
        stream = container.streams.video[0]
        assert (stream.codec.name, stream.pix_fmt, stream.average_rate) == ("h264", "yuv420p", 25)
        assert tomllib.loads(container.metadata["comment"])["flock"]["count"] == 40
    gif = Image.open("clip.gif")
    assert (gif.info["duration"], gif.info["loop"]) == (40, 0)
    for film in map(decoded, ("clip.mp4", "clip.gif")):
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
def test_transparent_birds_laid_over_the_empty_scene_give_the_whole_picture(flock3d):
    shot = "render boids --seconds 0 --size 320x180 --set look.guides=false"
    shot += " --set camera.distance=30 --set camera.pitch=-20"
    for line in ("--transparent -o birds.png", "--birds 0 -o empty.png", "-o whole.png"):
        flock3d(f"{shot} {line}")
    birds = Image.open("birds.png")
    assert 0.005 < (np.asarray(birds)[..., 3] > 0).mean() < 0.3
    laid_over = np.asarray(Image.alpha_composite(Image.open("empty.png").convert("RGBA"), birds), int)[..., :3]
    assert np.abs(laid_over - pixels("whole.png"))[:150].max() <= 6


@pytest.mark.usefixtures("gl")
def test_a_mov_keeps_the_alpha_and_the_colours(flock3d):
    for output in ("frames/", "clip.mov"):
        flock3d(f"render {SHOT} --seconds 0.08 --size 161x91 --transparent -o {output}")
    film, still = decoded("clip.mov", "rgba"), pixels("frames/frame_00002.png", "rgba")
    assert (len(film), still[..., 3].min(), still[..., 3].max()) == (2, 0, 255)
    assert np.abs(film[1][..., 3] - still[..., 3]).max() <= 1
    assert np.abs(film[1] - still)[still[..., 3] == 255].mean() < 2


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("moving", ["bird", "camera"])
def test_a_shutter_draws_a_ball_out_by_as_far_as_it_moves_and_keeps_its_light(flock3d, moving):
    Path("ball.toml").write_text(BALL + (PANNING if moving == "camera" else "start.velocities = [[8, 0, 0]]"))
    for shutter in (0, 180):
        flock3d(
            f"render ball.toml --seconds 1 --fps 2 --size 200x100 --transparent --shutter {shutter} -o {shutter}.png"
        )
    sharp, blurred = (pixels(f"{shutter}.png", "rgba")[..., 3].sum(axis=0) for shutter in (0, 180))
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
    stills = np.array([pixels(path) for path in sorted(Path("loop").iterdir())])
    changes = np.abs(stills - np.roll(stills, 1, axis=0)).mean(axis=(1, 2, 3))
    assert len(stills) == 60
    assert changes[0] < 1.3 * max(changes[1], changes[-1]) < np.abs(stills[30] - stills[0]).mean()


@pytest.mark.parametrize("output", ["shot.usdc", "shot.glb"])
def test_recorded_tracks_are_exported_as_a_shot(flock3d, output):
    flock3d("run boids --birds 5 --seconds 1 -o tracks.csv")
    flock3d(f"run tracks.csv --alone -o {output}")
    wanted = pd.read_csv("tracks.csv").query("t == 0.5")[["x", "y", "z"]].to_numpy()
    if output.endswith("usdc"):
        stage = Usd.Stage.Open(output)
        assert not {"Ground", "Camera", "Sun"} & {*stage.GetDefaultPrim().GetChildrenNames()}
        positions = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds").GetPositionsAttr().Get(16)
    else:
        rig = read_model(Path(output)).rig
        positions = [rig.placement(node, rig.animations["flight"], np.array([0.5]))[0, :3, 3] for node in range(5)]
    assert np.array(positions) == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run boids --birds 5001 -o a.glb", "up to 5,000 birds"),
        ("run boids --seconds 9999 -o a.glb", "birds times frames"),
        ("run boids --alone -o a.csv", "for a shot"),
        ("run boids --loop --seconds 1 -o a.csv", "at least 2 s"),
        ("render boids --loop -o a.png", "needs a film"),
        ("render boids --shutter 361 -o a.png", "from 0 to 360"),
        ("render boids --transparent -o a.mp4", ".mov"),
    ],
)
def test_what_cannot_be_delivered_is_refused(flock3d, in_empty_folder, line, cause):
    assert cause in flock3d(line, status=2)
    assert not list(in_empty_folder.iterdir())


@pytest.mark.usefixtures("gl")
def test_the_commands_of_both_jobs_run(flock3d):
    page = (Path(__file__).parents[3] / "docs" / "shots.md").read_text("utf-8")
    Path("crows.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    smaller = {"render": "--size 96x54 --set look.quality=low --fps 1", "run": "--fps 4"}
    for line in re.findall(r"^flock3d (.*)", page, re.MULTILINE):
        flock3d(f"{line} {smaller[line.split()[0]]}" + " --birds 40 --set dt=0.1" * ("skywriting" in line))
    assert {path.name for path in Path().glob("*.[gmu]??*")} >= {"crows.mov", "crows.usdc", "hello.mp4", "hello.glb"}
    sim = Simulation(load_scene("crows.toml"))
    assert perched(fly(sim, 14 + 70 / 24)).sum() > 80
    assert not perched(fly(sim, 2 / 24)).any()


def test_landing_is_delivered_as_usd_with_birds_that_flap_point_along_their_flight_and_sit(flock3d):
    flock3d("run landing --start 1 --seconds 11 --fps 5 -o shot.usdc")
    stage, frame = Usd.Stage.Open("shot.usdc"), fly(start(scene="landing"), 3)
    assert (stage.GetStartTimeCode(), stage.GetEndTimeCode(), stage.GetFramesPerSecond()) == (1, 55, 5)
    assert (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) == ("Y", 1)
    birds = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds")
    matrices = np.array(birds.ComputeInstanceTransformsAtTime(11, 11))
    assert matrices[:, 3, :3] == pytest.approx(frame.birds.positions, abs=1e-4)
    assert degrees_between(matrices[:, 2, :3], frame.birds.velocities).max() < 0.2
    assert degrees_between(matrices[:, 1, :3], frame.birds.ups).max() < 0.2
    assert not birds.GetProtoIndicesAttr().GetNumTimeSamples(), "Cycles would lose its motion vectors"
    states = UsdGeom.PrimvarsAPI(stage.GetPrimAtPath("/Shot/Points/BirdsPoints")).GetPrimvar("state")
    assert (set(states.Get(11)), set(states.Get(55))) == ({State.FLYING}, {State.PERCHED})
    texture = UsdShade.Shader.Get(stage, "/Shot/Materials/birds_0/Image").GetInput("file").Get().resolvedPath
    assert Image.open(texture).size == (1024, 1024)
    assert {"Camera", "Ground", "Wood", "Leaves", "Predators"} <= set(stage.GetDefaultPrim().GetChildrenNames())


@pytest.mark.usefixtures("gl")
def test_usd_and_film_match_frame_for_frame(flock3d):
    shot = "landing --birds 1 --set flock.model.path=sphere --start 2.51 --seconds 1 --fps 3"
    flock3d(f"run {shot} -o shot.usda")
    flock3d(f"render {shot} --transparent --size 640x360 -o frames/")
    stage = Usd.Stage.Open("shot.usda")
    for number in (1, 2, 3):
        lens = UsdGeom.Camera.Get(stage, "/Shot/Camera").GetCamera(number).frustum
        (position,) = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds").GetPositionsAttr().Get(number)
        x, y, _ = (lens.ComputeViewMatrix() * lens.ComputeProjectionMatrix()).Transform(position)
        rows, columns = np.nonzero(pixels(f"frames/frame_{number:05}.png", "rgba")[..., 3])
        assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx((320 * (1 + x), 180 * (1 - y)), abs=1)


def scene_in(name):
    if name.endswith((".mp4", ".mov")):
        with av.open(f"file:{name}") as container:
            return container.metadata["comment"]
    if name.endswith(".glb"):
        return GLTF2.load(name).asset.extras["scene"]
    if name.endswith((".usdc", ".usda")):
        return Sdf.Layer.OpenAsAnonymous(name).customLayerData["scene"]
    with Image.open(name) as picture:
        return picture.info["comment"].decode() if name.endswith(".gif") else picture.info["scene"]


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.png", "a.gif", "a.glb", "a.usdc", "a.usda"])
def test_a_file_for_publishing_names_the_users_files_and_none_of_their_folders(flock3d, in_empty_folder, name):
    for folder in ("private", "out/private"):
        Path(folder).mkdir(parents=True)
        Path(folder, "kite.gltf").write_text(square())
    Path("private/take.toml").write_text("""
        flock = { count = 2, model.path = "kite.gltf" }
        species.terns = { count = 1, model.path = "../out/private/kite.gltf" }
        events = [{ time = 9, set.predators.model.path = "kite.gltf" }]
    """)
    command = "run" if name.endswith(("glb", "usdc", "usda")) else "render --size 16x16 --set look.quality=low"
    flock3d(f"{command} private/take.toml --seconds 0 -o {in_empty_folder}/out/{name}")
    text = scene_in(f"out/{name}")
    assert re.findall(r'"([^"]*gltf)"', text) == ["kite.gltf", "kite-2.gltf", "kite.gltf"]
    for folder in ("private", in_empty_folder.name):
        assert folder not in text
        assert folder.encode() not in Path("out", name).read_bytes()


def film_with(scene):
    return Film(iter([Image.new("RGB", (16, 16))] * 2), 2, (16, 16), 2, scene)


@pytest.mark.parametrize("ending", WRITERS)
def test_a_film_holds_a_long_take_whole_and_may_have_a_colon_in_its_name(ending):
    take, name = "# ✓\n" * 20_000, f"12{':' * (os.name != 'nt')}30{ending}"
    WRITERS[ending](Path(name), film_with(take))
    assert scene_in(name) == take


def test_a_take_too_long_for_a_png_is_beside_it():
    take = "# ✓\n" * 200_000  # under a million characters, but over a megabyte
    write_png(Path("a.png"), film_with(take))
    write_pngs(Path("frames"), film_with(take))
    for name in ("a.png", "frames/frame_00001.png"):
        with Image.open(name) as picture:
            is_whole = Path(f"{name}.toml").read_text("utf-8").startswith(take)
            assert ("scene" in picture.info, is_whole) == (False, True)


def test_a_missing_extra_is_reported_before_the_work_starts(flock3d, monkeypatch):
    monkeypatch.setitem(sys.modules, "pxr", None)
    assert ".[usd]" in flock3d("run boids --seconds 99999 -o shot.usdc", status=2)


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize(
    ("trouble", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left"), 2)]
)
@pytest.mark.parametrize(
    "line",
    [
        "run -o a.csv",
        "run -o a.npz",
        "run -o a.usdc",
        "run -o a.glb",
        "render -o a.mov",
        "render -o a.mp4",
        "render -o a.gif",
        "render -o a/",
    ],
)
def test_a_failure_halfway_damages_nothing_and_leaves_nothing(
    flock3d, in_empty_folder, monkeypatch, line, trouble, status
):
    old, step = in_empty_folder / line.split()[-1].replace("/", "/frame_00001.png"), Simulation.step
    old.parent.mkdir(exist_ok=True)
    old.write_text("precious")

    def failing(sim):
        if sim.frame.time > 0.1:
            raise trouble
        step(sim)

    monkeypatch.setattr(Simulation, "step", failing)
    flock3d(f"{line} boids --birds 3 --seconds 1" + " --size 32x32" * line.startswith("render"), status)
    assert [path.read_text() for path in in_empty_folder.rglob("*") if path.is_file()] == ["precious"]
