import subprocess
import time
from pathlib import Path

import av
import pytest

from flock3d.app.editing.files.film_export import FilmOptions


def test_a_range_is_filmed_at_a_size_while_the_window_carries_on(user, in_empty_folder, monkeypatch):
    monkeypatch.setattr("flock3d.app.panel.film_dialog.SIZES", ("160x90", "1920x1080"))
    Path("random.py").write_text("raise SystemExit('a script of the working folder was run')")
    user.click("record")
    user.type_into("film start", "0.2")
    user.type_into("film end", "0.5")
    user.click("film size")
    user.drag((user.find("film size")[0], user.find("film size")[1] + 27))
    user.click("Film##now")
    process, began = user.viewer.file_actions.exporter.process, user.session.runner.frame.time
    user.wait()
    assert (user.session.runner.frame.time > began, process.progress) == (True, 0)
    process._process.wait(120)
    assert process.progress > 0.8
    user.wait()
    (film,) = in_empty_folder.glob("*.mp4")
    assert user.session.notifications.current.text == f"Saved {film}"
    with av.open(film) as container:
        assert (container.streams.video[0].frames, container.streams.video[0].width) == (9, 160)


@pytest.mark.usefixtures("plain_stage")
def test_a_cancelled_film_leaves_nothing_where_open_files_cannot_be_removed(user, in_empty_folder, monkeypatch):
    """As on Windows, where ending a process gives it no time to close them."""
    monkeypatch.setattr(subprocess.Popen, "terminate", subprocess.Popen.kill)
    removed, unlink = [], Path.unlink
    monkeypatch.setattr(Path, "unlink", lambda path, **options: removed.append(path.suffix) or unlink(path, **options))
    user.viewer.file_actions.exporter.start(FilmOptions(0, 10, "64x36"))
    process = user.viewer.file_actions.exporter.process
    while not process.progress and process._process.poll() is None:
        time.sleep(0.05)
    user.wait()
    user.click("Cancel##film")
    process._process.wait(60)
    user.wait()
    assert (user.viewer.file_actions.exporter.process, list(in_empty_folder.iterdir())) == (None, [])
    assert user.session.notifications.current.text == "The film was cancelled."
    assert ".mp4" not in removed, "only the process that has the draft open can know when it is closed"


def test_the_dialog_offers_exactly_the_scenes_shot(user, in_empty_folder, monkeypatch):
    started = []
    monkeypatch.setattr(user.viewer.file_actions.exporter, "start", started.append)
    Path("shot.toml").write_text("flock.count = 3\nshot = { start = 0.125, fps = 24, frames = 7 }")
    user.viewer.file_actions.open("shot.toml")
    user.click("record")
    user.click("Film##now")
    assert (started[0].start, started[0].end) == (0.125, 0.125 + 7 / 24)
