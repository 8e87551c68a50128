"""How the commands report a mistake."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.usefixtures("in_empty_folder")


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
