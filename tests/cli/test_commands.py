import csv
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from flock3d.scene.files.storage import bundled_scenes
from tests.helpers import fly, polarization, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_scenes_prints_a_line_each_with_the_name_first(flock3d):
    assert [line.split()[0] for line in flock3d("scenes").splitlines()] == list(bundled_scenes())


def test_run_writes_exactly_what_the_api_gives(flock3d, in_empty_folder):
    flock3d("run meadow --seconds 1 --fps 10 --birds 7 --seed 3 --set goal.position=1,9,2 -o t.csv --metrics m.csv")
    frame = fly(start({"flock.count": 7, "seed": 3, "goal.position": [1, 9, 2]}, "meadow"), 1)
    rows, measures = rows_of(in_empty_folder / "t.csv"), rows_of(in_empty_folder / "m.csv")
    assert ",".join(rows[0]) == "t,id,kind,state,x,y,z,vx,vy,vz,ux,uy,uz,hx,hy,hz,wing_phase,effort,settling"
    assert [float(row["t"]) for row in rows[::8]] == pytest.approx(np.linspace(0, 1, 11))
    assert [(row["kind"], row["state"]) for row in rows[-2:]] == [("bird", "flying"), ("predator", "flying")]
    written = np.array([list(row.values())[4:13] for row in rows[-8:-1]], np.float32)
    assert np.array_equal(written, np.hstack([frame.birds.positions, frame.birds.velocities, frame.birds.ups]))
    assert float(measures[-1]["polarization"]) == polarization(frame)


@pytest.mark.parametrize(("fps", "samples"), [(24, 49), (0.5, 2), (1000, 121)])
def test_run_samples_at_the_rate_asked_but_at_most_once_a_step(flock3d, in_empty_folder, fps, samples):
    flock3d(f"run boids --birds 1 --seconds 2 --fps {fps} -o t.csv")
    assert len(rows_of(in_empty_folder / "t.csv")) == samples


@pytest.mark.usefixtures("gl")
def test_render_writes_a_picture_with_or_without_the_panel(flock3d):
    flock3d("render meadow --seconds 0.2 --size 641x361 -o plain.png")
    flock3d("render meadow --seconds 0.2 --size 641x361 -o panel.png --panel")
    plain, panel = (np.asarray(Image.open(name)) for name in ("plain.png", "panel.png"))
    assert plain.shape == panel.shape == (361, 641, 3)
    assert panel[:, :100].mean() < 70 < plain[:, :100].mean()
    assert panel[:, :100].max() > 180, "text"
    assert panel[:, 300:].mean() > 100


@pytest.mark.usefixtures("gl")
def test_render_draws_a_curve_from_a_file_where_it_is_the_only_guide(flock3d, in_empty_folder):
    (in_empty_folder / "c.obj").write_text("v -20 10 0\nv 20 10 0\nv 0 25 0\nl 1 2 3 1\n")
    line = "render boids --birds 0 --seconds 0 --size 320x180 --set engine=numpy --set world.boundary=open"
    flock3d(f"{line} -o without.png")
    flock3d(f"{line} --set curve.file=c.obj -o with.png")
    assert (np.asarray(Image.open("with.png")) != np.asarray(Image.open("without.png"))).any(axis=2).sum() > 100


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("medow", "did you mean 'meadow'"),
        ("rendr boids", "render"),
        ("render boids -o t.avi", ".png or .mp4 or .mov or .gif"),
        ("render boids -o t.mp4 --transparent", "--transparent"),
        ("render boids -o t.gif --fps 60", "50"),
        ("render boids -o nowhere/t.mp4 --seconds 99999", "no folder"),
        ("render boids -o t.csv/", "it is a file"),
        ("run boids -o nowhere/t.npz --seconds 99999", "no folder"),
        ("run notebook -o t.usdc", "letters"),
        ("run boids -o t.csv --start -1", "--start"),
        ("run boids", "-o tracks.csv"),
        ("run boids -o t.xlsx", ".csv"),
        ("run boids -o nowhere/t.csv", "no folder nowhere"),
        ("run boids -o t.csv --metrics t.csv", "its own file"),
        ("run boids -o t.csv --seconds -1", "--seconds"),
        ("run boids -o t.csv --seconds nan", "--seconds"),
        ("run boids -o t.csv --fps 0", "--fps"),
        ("run boids -o t.csv --birds many", "--birds"),
        ("run boids -o t.csv --birds 2000000", "1,000,000"),
        ("run boids -o t.csv --set cohesion.weight", "KEY=VALUE"),
        ("run boids -o t.csv --set cohesion.wieght=2", "cohesion.weight"),
        ("run boids -o t.csv --set cohesion.weight=1,5", "a number from 0 to 10"),
        ("render boids -o t.png --size big", "1280x720"),
        ("render boids -o t.png --size 99999x5", "8192"),
        ("boids --set flock.model.path=crow.glb", "crow.glb"),
    ],
)
def test_a_mistake_gives_its_cause_and_status_2_and_harms_no_file(flock3d, in_empty_folder, line, cause):
    (in_empty_folder / "t.csv").write_text("precious")
    assert cause in flock3d(line, status=2)
    assert [path.read_text() for path in in_empty_folder.iterdir()] == ["precious"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize(
    ("arguments", "advice"), [([], "flock3d render"), (["render", "-o", "shot.png"], "apt-get install")]
)
def test_with_no_display_or_no_opengl_the_message_says_what_to_do(arguments, advice):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = "none.json"
    done = subprocess.run(
        [sys.executable, "-m", "flock3d", *arguments], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert advice in done.stderr
    assert "Traceback" not in done.stderr


def test_help_loads_neither_numba_nor_opengl():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "flock3d", "--help"], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "render" in done.stdout
    assert "typer" in loaded
    assert not {"numba", "moderngl", "glfw", "imgui_bundle"} & loaded
