import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import flock3d
from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.preferences import Preferences

ODD = "nr,who,p,q,r\n" + "".join(f"{t},{who},{5 * t},{y},{50 + t % 2}\n" for t in range(5) for who, y in ("a0", "b9"))


def choose(user, column, role):
    user.click(f"role {column}")
    user.click(role)


def test_the_columns_the_rate_and_the_up_axis_are_asked_for_with_a_preview(user):
    user.drop({"odd.csv": ODD})
    opener = user.viewer.file_actions.opener
    reading = opener.question.reading
    assert reading.preview.titles == ["nr", "who", "p", "q", "r"]
    assert reading.preview.rows[1] == ["0", "b", "0", "9", "50"]
    assert "needs x and y" in reading.problem
    assert "--" not in reading.problem
    user.click("Open##tracks")
    assert user.session.name == "meadow"

    for column, role in ((3, "y"), (1, "frame"), (2, "animal"), (3, "x"), (4, "y"), (5, "z")):
        choose(user, column, role)
    assert opener.question.reading.preview.roles == ["frame", "id", "x", "y", "z"]
    assert len(opener.question.doubts) == 2
    user.type_into("tracks.frame_rate", "fast")
    assert "frame_rate" in opener.question.reading.problem
    user.type_into("tracks.frame_rate", "2")
    user.click("tracks.up")
    user.drag(np.add(user.find("tracks.up"), (0, 42)))
    assert opener.question.doubts == []
    user.click("Open##tracks")
    replay = user.session.runner.timeline
    assert (replay.length, opener.question) == (2, None)
    assert np.ptp(replay.frame.birds.positions, axis=0) == pytest.approx([0, 0, 9])

    user.click("How the file is read")
    user.type_into("tracks.frame_rate", "4")
    user.click("Open##tracks")
    assert (user.session.runner.timeline.length, user.scene.tracks.up) == (1, "z")


def test_escape_leaves_the_flock_as_it_was(user):
    user.drop({"odd.csv": ODD})
    user.press("escape", frames=3)
    assert (user.viewer.file_actions.opener.question, "role 1" in user.places) == (None, False)
    assert (user.session.name, user.session.history.undo_stack) == ("meadow", [])


@pytest.mark.usefixtures("in_empty_folder")
def test_the_window_goes_on_and_says_so_while_tracks_are_read(monkeypatch):
    Path("big.txt").write_text("t,id,x,y\n0,a,0,0\n0.5,a,1,0\n")
    may_finish, read_text = threading.Event(), sys.modules["flock3d.io.tracks.discovery"].read_text
    monkeypatch.setattr(
        "flock3d.io.tracks.discovery.read_text", lambda *a, **k: may_finish.wait(60) and read_text(*a, **k)
    )
    session = Session(flock3d.load_scene("boids"), "boids", in_background=True)
    file_actions = FileActions(session, Preferences())
    file_actions.open("big.txt")
    assert (session.loader.activity, session.is_replay) == ("Reading big.txt", False)
    may_finish.set()
    while session.loader.activity:
        file_actions.poll(0)
    assert session.is_replay


@pytest.mark.parametrize(("name", "text"), [("odd.csv", ODD), ("rules.py", "raise SystemExit")])
def test_the_command_opens_the_window_to_ask(user, flock3d, monkeypatch, name, text):
    Path(name).write_text(text)
    window = SimpleNamespace(show=lambda _, on_start: on_start(user.viewer))
    monkeypatch.setitem(sys.modules, "flock3d.app.window.desktop", window)
    flock3d(name)
    user.wait()
    assert ("role 1" if name == "odd.csv" else "Load it") in user.places
