"""Which version of the arithmetic flew a file, and what is said of another's."""

import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from flock3d import Flock3DError, Simulation, load_scene
from flock3d.scene.files import arithmetic

NOTICE = "will differ in detail"
SWEEP = "sweep boids --birds 10 --set engine=numpy --seconds 0.5 --seeds 2 --vary alignment.weight=0,1 -o sweep.csv"


@pytest.fixture
def next_version(monkeypatch):
    monkeypatch.setattr(arithmetic, "ARITHMETIC", arithmetic.ARITHMETIC + 1)
    return arithmetic.ARITHMETIC


def version_in(text):
    return tomllib.loads(text)["arithmetic"]


def test_a_released_take_gets_a_notice_only_once_the_arithmetic_has_changed(caplog):
    load_scene("take.toml")
    assert caplog.text.count(NOTICE) == (arithmetic.ARITHMETIC != 1)


@pytest.mark.parametrize("name", ["take.toml", "flight.toml", "view.toml", "letters.toml", "tracks.csv.toml"])
def test_a_file_of_another_version_says_so_once_and_points_to_tracks(next_version, caplog, name):
    sim = Simulation(load_scene(name, {"engine": "numpy"}))
    sim.step()
    sim.reset()
    (notice,) = [message for message in caplog.messages if NOTICE in message]
    for words in (name, "version 1 ", f"version {next_version}", "tracks"):
        assert words in notice


def test_a_take_from_a_later_version_gets_the_notice_too(caplog):
    Path("later.toml").write_text(f"arithmetic = {arithmetic.ARITHMETIC + 1}")
    assert load_scene("later.toml") == load_scene(
        "boids", {"description": "", "camera": {"mode": "free", "height": None}}
    )
    assert caplog.text.count(NOTICE) == 1


@pytest.mark.parametrize("version", ["0", "1.5", "true", "'new'"])
def test_a_version_is_a_whole_number(version):
    Path("odd.toml").write_text(f"arithmetic = {version}")
    with pytest.raises(Flock3DError, match="arithmetic must be a whole number"):
        load_scene("odd.toml")


@pytest.mark.usefixtures("next_version")
def test_a_scene_written_by_hand_and_stored_tracks_get_no_notice(flock3d, caplog):
    Path("mine.toml").write_text("format = 1\nseed = 3\n[flock]\ncount = 9\n[[events]]\ntime = 1\nset.goal.weight = 1")
    for source in ("mine.toml", "meadow", "playback.toml"):
        load_scene(source)
    flock3d("analyze tracks.csv")
    flock3d("analyze tracks.npz")
    assert NOTICE not in caplog.text


def test_what_is_saved_from_an_old_take_names_the_version_that_flew_it_now(next_version, flock3d, caplog):
    Simulation(load_scene("take.toml")).save("again.toml")
    flock3d("run take.toml --seconds 0 -o new.npz --metrics new.csv")
    assert caplog.text.count(NOTICE) == 2
    texts = [Path("again.toml").read_text(), Path("new.csv.toml").read_text(), str(np.load("new.npz")["scene"])]
    assert [version_in(text) for text in texts] == [next_version] * 3
    load_scene("again.toml")
    assert caplog.text.count(NOTICE) == 2


def test_a_sweep_gives_the_notice_once_and_not_once_a_worker(flock3d, caplog):
    Path("later.toml").write_text(f"arithmetic = {arithmetic.ARITHMETIC + 1}\nengine = 'numpy'\nflock.count = 3")
    said = flock3d("sweep later.toml --vary flock.noise=0,1 --seeds 1 --seconds 0.1 --jobs 1 -o new.csv")
    assert (said + caplog.text).count(NOTICE) == 1
    assert version_in(Path("new.csv.toml").read_text()) == arithmetic.ARITHMETIC


@pytest.mark.usefixtures("next_version")
def test_the_window_opens_with_the_notice_and_does_not_repeat_it_on_a_reload(flock3d, monkeypatch, caplog):
    from flock3d.app.editing.file_actions import FileActions
    from flock3d.app.preferences import Preferences

    shown = []
    monkeypatch.setitem(
        sys.modules, "flock3d.app.window.desktop", SimpleNamespace(show=lambda session, **_: shown.append(session))
    )
    flock3d("view take.toml --birds 5 --set flock.count=7")
    (session,) = shown
    assert session.notifications.current.text.count(NOTICE) == 1
    assert "--birds" in session.notifications.current.text, "one warning does not hide another"
    session.notifications.handle(SimpleNamespace(terminal_only=True, getMessage=lambda: "Compiling"))
    assert NOTICE in session.notifications.current.text

    file_actions = FileActions(session, Preferences())
    Path("take.toml").write_text(Path("take.toml").read_text().replace("clouds = 0.5", "clouds = 0.125"))
    file_actions.poll(1)
    file_actions.poll(1)
    assert session.scene.look.clouds == 0.125
    assert caplog.text.count(NOTICE) == 1

    file_actions.open("view.toml")
    assert session.notifications.current.text.count(NOTICE) == 1


@pytest.mark.usefixtures("next_version")
def test_a_sweep_of_another_version_is_kept_and_refused_by_name(flock3d):
    before = [path.read_bytes() for path in sorted(Path().iterdir())]
    said = flock3d(f"{SWEEP} --seeds 3", status=2)
    assert "sweep.csv cannot be resumed: it was flown with version 1 of the arithmetic" in said
    assert [path.read_bytes() for path in sorted(Path().iterdir())] == before
