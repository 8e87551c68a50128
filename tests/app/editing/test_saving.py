"""The file browser, takes and films."""

import subprocess
import threading
import time
from pathlib import Path

import av
import pytest

import flock3d
from flock3d.app.editing.files.film_export import FilmOptions
from flock3d.app.editing.files.saving import SaveOptions
from flock3d.app.editing.session import Session
from tests.helpers import bits, fly


def test_ctrl_s_asks_once_where_to_save_and_before_replacing(user, in_empty_folder):
    Path("my-scene.toml").write_text("")
    user.click("cohesion.weight", across=0.8)
    user.drag((800, 100), (700, 80))
    user.press("mod_ctrl", "s", frames=3)
    user.press("enter", frames=3)
    assert Path("my-scene.toml").read_text() == ""
    user.click("Replace it")
    assert flock3d.load_scene("my-scene.toml") == user.scene
    user.session.change({"flock.count": 5})
    user.press("mod_ctrl", "s")
    assert flock3d.load_scene("my-scene.toml").flock.count == 5
    assert [path.name for path in in_empty_folder.iterdir()] == ["my-scene.toml"]
    assert not user.scene.perching.stop_mode


def test_ctrl_s_does_not_save_one_runs_take_over_anothers(user):
    user.click("cohesion.weight")
    user.viewer.file_actions.saver.save("take", SaveOptions(as_take=True))
    user.press("r")
    user.press("mod_ctrl", "s", frames=2)
    assert (len(flock3d.load_scene("take").events), "Save##file" in user.places) == (1, True)


def test_the_browser_walks_into_a_folder_and_its_file_becomes_a_recent_one(user):
    Path("class ##1").mkdir()
    Path("class ##1/five %s.toml").write_text("flock.count = 5")
    Path("class ##1/an essay.pdf").write_text("")
    user.press("mod_ctrl", "o", frames=3)
    user.click("entry 0")
    user.wait(30)
    assert "entry 1" not in user.places
    user.click("entry 0")
    user.click("Open##file")
    assert user.scene.flock.count == 5
    user.viewer.file_actions.open("boids")
    user.click("scene")
    user.click("five %s.toml##recent 0")
    assert user.scene.flock.count == 5


def test_a_typed_path_opens_and_typing_it_fires_no_key(user):
    Path("sub").mkdir()
    Path("sub/spin.toml").write_text("flock.count = 5")
    user.press("mod_ctrl", "o", frames=3)
    user.type("sub")
    user.press("enter", frames=3)
    user.type('"spin.toml"')
    assert (user.scene, user.session.runner.paused) == (user.session.opened_scene, False)
    user.press("enter")
    assert user.scene.flock.count == 5


def test_a_take_keeps_the_cameras_moves_unless_asked_not_to_and_flies_the_same(user):
    first, runner = user.scene.camera, user.session.runner
    user.wait(10)
    user.drag((800, 100), (700, 120), (600, 140))
    middle = (runner.frame.time + 0.02, user.scene.camera)
    user.wait(10)
    user.click("From above")
    user.press("p")
    user.viewer.file_actions.saver.save("moves", SaveOptions(as_take=True))
    user.viewer.file_actions.saver.save("still", SaveOptions(as_take=True, with_camera_moves=False))
    sim = flock3d.Simulation(flock3d.load_scene("moves"))
    assert (sim.scene.camera, fly(sim, middle[0]).scene.camera) == (first, middle[1])
    last = fly(sim, runner.frame.time - sim.frame.time)
    assert (last.scene.camera, bits(last)) == (user.scene.camera, bits(runner.frame))
    assert flock3d.load_scene("still").camera == user.scene.camera


def test_a_move_of_the_camera_in_the_past_replaces_the_later_ones(user):
    runner = user.session.runner
    for steps, yaw in ((20, 50), (20, 60)):
        runner.step(steps)
        user.session.change({"camera.yaw": yaw})
    runner.seek(0.5)
    user.session.change({"camera.pitch": 9})
    user.viewer.file_actions.saver.save("take", SaveOptions(as_take=True))
    moves = [event.set for event in flock3d.load_scene("take").events]
    assert moves == [{"camera.yaw": 50}, {"camera.yaw": 60, "camera.pitch": 9}]
    assert flock3d.load_scene("take").events[-1].time == pytest.approx(0.5)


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
    assert user.session.notices.current.text == f"Saved {film}"
    with av.open(film) as container:
        assert (container.streams.video[0].frames, container.streams.video[0].width) == (9, 160)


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
    assert user.session.notices.current.text == "The film was cancelled."
    assert ".mp4" not in removed, "only the process that has the draft open can know when it is closed"


def test_the_flock_flies_on_while_a_model_loads(monkeypatch):
    session, loaded = Session(flock3d.load_scene("boids"), "boids", in_background=True), threading.Event()
    monkeypatch.setattr("flock3d.app.editing.session.check_files", lambda *_, **__: loaded.wait(60))
    session.change({"flock.model.path": "hawk"})
    session.change({"cohesion.weight": 2})
    assert (session.loader.is_busy, session.scene.flock.model.path) == (True, "songbird")
    loaded.set()
    while session.loader.is_busy:
        session.loader.poll()
    assert (session.scene.flock.model.path, session.scene.cohesion.weight) == ("hawk", 2)
