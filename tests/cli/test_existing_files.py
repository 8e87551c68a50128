"""What a command does to the files that are already there."""

import errno
import os
import shutil
import signal
import stat
import sys
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from flock3d import Flock3DError, load_scene
from tests.cli.processes import COMMAND, wait_until
from tests.helpers import running, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs links, modes or signals")

QUICK = "--birds 3 --seconds 0.1"
SWEEP = f"{QUICK} --seeds 1 --vary flock.noise=1"
RELEASED = Path(__file__).parents[1] / "released" / "c0f127e"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def lock(monkeypatch):
    """Refuses to replace a file, as Windows does while a spreadsheet has it open."""
    locked, replace = set(), Path.replace

    def guarded(draft, target):
        if Path(target).name in locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(draft, target)

    def lock(name):
        Path(name).write_text("old")
        locked.add(name)

    monkeypatch.setattr(Path, "replace", guarded)
    return lock


@pytest.mark.parametrize(
    "line",
    [
        f"run r.csv.toml {QUICK} -o r.csv",
        f"run r.csv.toml {QUICK} -o new.csv --metrics r.csv",
        f"run notebook {QUICK} --set text.file=words.csv -o words.csv",
        "run later.toml --seconds 0.1 -o words.csv",
        f"sweep r.csv.toml {SWEEP} --afresh -o r.csv",
        f"sweep notebook {QUICK} --vary text.file=words.csv --afresh -o words.csv",
        "analyze r.csv -o r.csv",
        pytest.param("analyze r.csv -o link.csv", marks=on_posix),
        pytest.param("analyze t.npz -o packed.csv", marks=on_posix),
        "render kite.obj --seconds 0.1 -o skin.png",
    ],
)
def test_no_input_is_overwritten(flock3d, line):
    flock3d(f"run boids {QUICK} -o r.csv")
    flock3d(f"run boids {QUICK} -o t.npz")
    Path("words.csv").write_text("a few words")
    Path("later.toml").write_text("events = [{time = 9999, set = {'text.file' = 'words.csv'}}]")
    Path("kite.obj").write_text("mtllib kite.mtl\nusemtl a\nv 0 0 1\nv 1 0 0\nv -1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n")
    Path("kite.mtl").write_text("newmtl a\nmap_Kd skin.png\n")
    Image.new("RGB", (2, 2)).save("skin.png")
    if sys.platform != "win32":
        Path("link.csv").symlink_to("r.csv")
        Path("packed.csv").symlink_to("t.npz")
    before = contents()
    assert "would replace a file that this command reads" in flock3d(line, status=2)
    assert contents() == before


@on_posix
@pytest.mark.parametrize("name", ["t.csv", "t.npz"])
def test_a_link_is_followed_and_a_mode_is_kept(flock3d, name):
    Path("store").mkdir()
    target = Path("store/real")
    target.write_text("old")
    target.chmod(0o640)
    Path(name).symlink_to(target)
    flock3d(f"run boids {QUICK} -o {name}")
    assert Path(name).is_symlink()
    assert target.stat().st_size > 100
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    assert list(Path("store").iterdir()) == [target]


@on_posix
def test_a_link_to_a_pipe_is_refused_and_a_link_to_nothing_makes_its_file(flock3d):
    os.mkfifo("pipe")
    Path("t.csv").symlink_to("pipe")
    assert "not a plain file" in flock3d(f"run boids {QUICK} -o t.csv", status=2)
    Path("pipe").unlink()
    flock3d(f"run boids {QUICK} -o t.csv")
    assert Path("pipe").read_text().startswith("t,id")


def test_a_locked_output_is_kept_under_a_free_name_with_its_scene_and_costs_no_other_output(flock3d, lock):
    flock3d(f"run boids {QUICK} --seed 5 -o t.csv")
    lock("t.csv")
    Path("t-2.csv").write_text("old")
    assert "kept as t-3.csv" in flock3d(f"run boids {QUICK} -o t.csv --metrics m.csv", status=2)
    assert {Path(name).read_text() for name in ("t.csv", "t-2.csv")} == {"old"}
    assert load_scene("t.csv.toml").seed == 5
    assert (len(pd.read_csv("t-3.csv")), len(pd.read_csv("m.csv"))) == (12, 4)
    assert load_scene("t-3.csv.toml").flock.count == 3


def test_a_locked_take_is_kept_too_and_python_is_told(lock):
    lock("take.toml")
    with pytest.raises(Flock3DError, match=r"kept as take-2\.toml"):
        start({"flock.count": 3}).save("take.toml")
    assert load_scene("take-2.toml").flock.count == 3


def test_a_sweep_does_not_add_its_rows_to_a_table_that_it_could_not_replace(flock3d, lock):
    lock("r.csv")
    assert "cannot replace r.csv" in flock3d(f"sweep boids {SWEEP} --afresh -o r.csv", status=2)
    assert Path("r.csv").read_text() == "old"
    assert not Path("r.csv.toml").exists()


@on_posix
@pytest.mark.parametrize(
    ("stop", "line"),
    [
        ("SIGTERM", "run boids -o t.csv --metrics m.csv"),
        ("SIGHUP", "render boids --size 16x16 --set look.quality=low -o frames/"),
    ],
)
@pytest.mark.usefixtures("gl")
def test_a_command_that_is_told_to_stop_leaves_no_draft(stop, line):
    number = getattr(signal, stop)
    listening = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}  # even if the tests run under nohup
    with running(*COMMAND, *f"{line} {QUICK} --seconds 9999".split(), **listening) as process:
        wait_until(lambda: any(path.stat().st_size for path in Path().rglob("*") if path.is_file()))
        process.send_signal(number)
        assert process.wait(60) == 128 + number
    assert list(Path().iterdir()) == []


@on_posix
@pytest.mark.parametrize(("output", "count"), [("t.csv", 1), ("t.usdc", 2)])  # a shot has a folder too
def test_the_next_run_clears_the_drafts_of_one_that_was_killed_but_not_of_one_that_lives(flock3d, output, count):
    with running(*COMMAND, *f"run boids -o {output} {QUICK} --seconds 9999".split()) as process:
        wait_until(lambda: len(list(Path().iterdir())) == count)
        drafts = list(Path().iterdir())
        flock3d(f"run boids {QUICK} -o other.npz")
        assert all(draft.exists() for draft in drafts)
        process.kill()
        process.wait(60)
    flock3d(f"run boids {QUICK} -o other.npz")
    assert [path.name for path in Path().iterdir()] == ["other.npz"]


@pytest.mark.parametrize("kept", ["by hand", "saved", "edited", "of another output", "a sweep", "a released sweep"])
def test_a_scene_that_was_not_written_for_an_output_is_kept(flock3d, kept):
    sidecar = Path("mine.csv.toml")
    flock3d(f"sweep boids {SWEEP} --jobs 1 -o mine.csv" if kept == "a sweep" else f"run boids {QUICK} -o mine.csv")
    if kept == "by hand":
        sidecar.write_text("seed = 3\n")
    elif kept == "saved":
        start().save(sidecar)
    elif kept == "edited":
        sidecar.write_text(sidecar.read_text().replace("seed = 1", "seed = 2"))
    elif kept == "of another output":
        sidecar.write_text(sidecar.read_text().replace("mine.csv", "other.csv"))
    elif kept == "a released sweep":
        shutil.copy(RELEASED / "sweep.csv.toml", sidecar)
    before = contents()
    for option in ("-o", "--metrics"):
        assert "would replace mine.csv.toml" in flock3d(f"run boids {QUICK} {option} mine.csv", status=2)
    if "sweep" not in kept:
        assert "would replace mine.csv.toml" in flock3d(f"sweep boids {SWEEP} --afresh -o mine.csv", status=2)
    assert contents() == before


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_outputs_own_scene_is_replaced_with_it_whichever_release_wrote_that(flock3d, line_end):
    for name in ("tracks.csv", "tracks.csv.toml"):
        Path(name).write_text((RELEASED / name).read_text(), newline=line_end)
    for seed in (7, 8):
        flock3d(f"run boids {QUICK} --seed {seed} -o tracks.csv")
        assert load_scene("tracks.csv.toml").seed == seed
        Path("tracks.csv.toml").write_text(Path("tracks.csv.toml").read_text(), newline=line_end)
