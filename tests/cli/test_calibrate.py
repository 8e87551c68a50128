import pytest

from flock3d import load_scene
from tests.analysis.calibration.helpers import circling, set_budget

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.fixture(autouse=True)
def tracks(monkeypatch, in_empty_folder):
    set_budget(monkeypatch)
    table = circling()
    table.assign(frame=(10 * table.pop("t")).round()).to_csv("row.csv", index=False)


def test_the_scene_keeps_what_was_set_and_remembers_how_to_read_its_tracks(flock3d, in_empty_folder):
    options = "--set flock.noise=0.5 --vary perception.nearest=2:5 --jobs 0"
    said = flock3d(f"calibrate row.csv --frame-rate 10 {options} -o like.toml --plot like.svg")
    scene = load_scene("like.toml")
    assert "not the animals' rules" in said
    assert "flock.noise" not in said
    assert (scene.flock.noise, scene.flock.count, scene.compare.tracks.frame_rate) == (0.5, 6, 10)
    assert 2 <= scene.perception.nearest <= 5
    assert "nearest neighbour, recorded" in (in_empty_folder / "like.svg").read_text()
    assert "only the window" in flock3d("run like.toml --compare --metrics m.csv", status=2)
    flock3d("run like.toml --versus flock.count=3 --seconds 0 --metrics m.csv")
    (in_empty_folder / "row.csv").unlink()
    flock3d("run like.toml --seconds 0 -o flown.csv")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o like.toml", "--frame-rate"),
        ("--frame-rate 10 -o like.png", "must end in .toml"),
        ("--frame-rate 10 --vary flock.noise=0:x", "KEY=LOW:HIGH"),
        ("--frame-rate 10 --scene boids --vary seed=1:5 -o like.toml", "cannot be tuned"),
    ],
)
def test_a_refusal_writes_nothing(flock3d, in_empty_folder, options, cause):
    assert cause in flock3d(f"calibrate row.csv {options}", status=2)
    assert [path.name for path in in_empty_folder.iterdir()] == ["row.csv"]
