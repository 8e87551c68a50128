"""The real window under Xvfb, driven by xdotool."""

import hashlib
import subprocess
import sys

import numpy as np
import pytest

import flock3d
from tests.app.desktop import PLAIN, open_desktop, open_screen
from tests.app.spy import point_in
from tests.helpers import bits, fly


def run_on_a_screen(program, **screen):
    with open_screen(**screen) as environment:
        return subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)


def test_the_keys_the_camera_and_a_slider_work_in_the_real_window(desktop, tmp_path):
    desktop.do("key", "Escape")
    paused = desktop.do("key", "p")
    assert paused["paused"]
    still = desktop.screenshot()[:720, 330:1280]
    assert desktop.settle()["time"] == paused["time"]
    assert np.array_equal(desktop.screenshot()[:720, 330:1280], still)
    assert still[20, 600, 2] > still[20, 600, 0], "a blue sky"
    assert still[700, 600, 1] > still[700, 600, 2], "green ground"

    assert desktop.do("key", "n")["time"] == pytest.approx(paused["time"] + 1 / 60)
    assert desktop.do("key", "s")["scene"]["perching"]["stop_mode"]

    left, right = (point_in(paused["places"]["cohesion.weight"], across) for across in (0.3, 0.75))
    desktop.do("mousemove", *left, "mousedown", 1)
    desktop.do("mousemove", *right)
    slid = desktop.do("mouseup", 1)["scene"]
    assert slid["cohesion"]["weight"] == pytest.approx(3, abs=0.2)
    assert slid["camera"] == paused["scene"]["camera"]

    reset = desktop.do("key", "r")
    assert (reset["time"], reset["paused"], reset["scene"]) == (0, True, slid)

    before = desktop.screenshot()
    flick = ("mousemove", 800, 400, "mousedown", 1, "mousemove", 900, 430, "mouseup", 1)  # all within one frame
    camera = desktop.do(*flick, "click", 4)["scene"]["camera"]
    assert camera["yaw"] < slid["camera"]["yaw"] - 15
    assert (slid["camera"]["mode"], camera["mode"]) == ("auto", "free")
    assert desktop.do("click", 4)["scene"]["camera"]["distance"] < camera["distance"]
    assert (desktop.screenshot() != before).any(axis=2)[:720, 330:1280].mean() > 0.5
    assert desktop.do("key", "Up")["scene"]["camera"]["target"] != camera["target"]

    assert not desktop.do("key", "space")["paused"]
    desktop.until(lambda state: state["time"] > 0)
    desktop.do("windowsize", desktop.window, 40, 2)
    desktop.do("windowsize", desktop.window, 1500, 950)
    corner = desktop.screenshot()[945, 1495]
    assert corner[1] > corner[2] + 20, "ground in the new corner"
    assert not list(tmp_path.glob("*.ini"))


def test_picking_dragging_and_fullscreen_work_in_the_real_window(desktop):
    state = desktop.do("key", "p")
    assert desktop.do("mousemove", *state["bird"], "click", 1)["scene"]["look"]["selected"] is not None
    # A selected bird, or its card, may cover the goal, depending on when the pause fell.
    assert "selected" not in desktop.do("key", "Escape")["scene"]["look"]

    x, y = state["goal"]
    for action in (("mousemove", x, y), ("mousedown", 1), ("mousemove", x + 80, y + 40), ("mouseup", 1)):
        dragged = desktop.do(*action)
    assert dragged["goal"] == pytest.approx([x + 80, y + 40], abs=2)
    assert dragged["scene"]["camera"] == state["scene"]["camera"]

    desktop.do("key", "F11")
    desktop.settle()
    assert desktop.screenshot()[990, 1590, 1] > 60


def test_a_take_saved_in_the_real_window_replays_bit_for_bit_without_one(desktop, tmp_path):
    def click(label, across=0.5):
        desktop.do("mousemove", *point_in(desktop.settle(1)["places"][label], across))
        return desktop.do("click", 1)

    click("alignment.weight", 0.6)
    assert click("flock.count", 0.45)["scene"]["flock"]["count"] != 80
    desktop.do("key", "s")
    desktop.do("mousemove", 800, 300, "keydown", "c")
    desktop.do("keyup", "c")
    click("separation.radius", 0.2)
    final = desktop.do("key", "p")
    desktop.do("key", "ctrl+s")
    click("an exact replay")
    click("Save##file")

    replay = flock3d.Simulation(flock3d.load_scene(tmp_path / "my-scene.toml"))
    assert len(replay.scene.events) >= 6
    assert hashlib.sha1(b"".join(bits(fly(replay, final["time"])))).hexdigest() == final["bits"]


@pytest.mark.usefixtures("x_tools")
def test_the_next_start_has_the_same_place_and_text_size_and_no_second_offer_of_the_tour(tmp_path):
    with open_desktop(tmp_path, PLAIN, is_first_start=True) as desktop:
        first = desktop.settle()
        larger = desktop.do("mousemove", *point_in(first["places"]["A+"]), "sleep", 0.1, "click", 1)
        desktop.do("windowmove", desktop.window, 70, 40, "windowsize", desktop.window, 900, 600)
        desktop.settle(35)
    with open_desktop(tmp_path, PLAIN) as desktop:
        second = desktop.settle()
    assert ["Take the tour" in state["places"] for state in (first, second)] == [True, False]
    assert second["panel"] == larger["panel"] > first["panel"]
    assert ("70,40" in desktop.opened_at, "900x600" in desktop.opened_at) == (True, True)


@pytest.mark.usefixtures("x_tools")
def test_at_150_percent_scaling_the_window_fits_a_1080p_screen_as_the_doctor_reports():
    program = """
from flock3d.app.doctor import checks, window_check
window_check.WARMUP_SECONDS = window_check.TIMED_SECONDS = 0
checks.report(checks.check_window)
"""
    done = run_on_a_screen(program, size="1920x1080", dpi=144)
    assert done.returncode == 0, done.stderr
    assert "1728x972 pixels at 150% scaling, on a screen of 1920x1080" in done.stdout
    assert "auto chose low at 60%" in done.stdout


@pytest.mark.usefixtures("x_tools")
def test_a_resize_between_two_queries_of_the_size_does_not_scale_the_text():
    program = """
from flock3d.app.window import desktop
import itertools
import flock3d
from flock3d.app.editing.session import Session

glfw, imgui, seen = desktop.glfw, desktop.imgui, set()
sizes, asked = itertools.cycle([(900, 500), (1, 1)]), itertools.count()

def then_resize(ask):
    def answer(handle):
        size = ask(handle)
        if next(asked) % 7 == 0:  # a prime, so that it comes after each of a frame's queries in turn
            glfw.set_window_size(handle, *next(sizes))
        return size
    return answer

def should_close(viewer, gl):
    seen.add((imgui.get_style().font_scale_main, imgui.get_io().display_size.x == gl.screen.scissor[2]))
    return imgui.get_frame_count() > 20

glfw.get_framebuffer_size, glfw.get_window_size = map(then_resize, (glfw.get_framebuffer_size, glfw.get_window_size))
scene = flock3d.load_scene("boids", {"flock.count": 5, "flock.model.path": "sphere", "look.stage": "plain"})
desktop.show(Session(scene, ""), should_close, False)
print(seen)
"""
    done = run_on_a_screen(program)
    assert (done.returncode, done.stdout) == (0, "{(1.0, True)}\n"), done.stderr


@pytest.mark.usefixtures("x_tools")
def test_a_mac_is_asked_only_for_opengl_3_3_glfw_is_never_restarted_and_the_gil_switches_in_whole_ms():
    program = """
from flock3d.app.window import desktop
import sys, types
import flock3d
from flock3d.app.editing.session import Session
from flock3d.engine.opengl import context

glfw, calls = desktop.glfw, []
hint = glfw.window_hint
glfw.window_hint = lambda *given: (given[0] == glfw.CONTEXT_VERSION_MAJOR and calls.append(given[1]), hint(*given))
glfw.terminate = lambda: calls.append("terminate")
desktop.open_window(None)
print(calls)
calls.clear()
context.sys = types.SimpleNamespace(platform="darwin")
desktop._run_loop = lambda *_: print(calls, int(1000 * sys.getswitchinterval()), "whole ms")
desktop.show(Session(flock3d.load_scene("boids", {"flock.model.path": "sphere"}), ""), remembers=False)
"""
    done = run_on_a_screen(program)
    assert done.stdout.splitlines() == ["[4, 3]", "[3] 1 whole ms"], done.stderr


@pytest.mark.gpu
def test_the_window_draws_the_gpu_engines_birds_without_fetching_them_and_closes_cleanly(x_tools):
    program = """
from flock3d.app.window import desktop
import flock3d
from flock3d.app.editing.session import Session
from flock3d.engine.opengl.device import current_device

scene = flock3d.load_scene("murmuration", {"engine": "gpu", "flock.count": 4000, "look.trails": 0})
session, fetched = Session(scene, "", in_background=True), []

def should_close(viewer, gl):
    assert gl.error == "GL_NO_ERROR"
    if session.runner.frame.time > 0.3:
        fetched.append((session.runner.latest.time, current_device().traffic["fetched"]))
    if session.runner.frame.time < 1.2:
        return False
    (began, before), (ended, after) = fetched[0], fetched[-1]
    birds = viewer.scene_view._split_view._renderers(0)._creatures[0]
    print(type(birds._instances).__name__, round((after - before) / (ended - began) * scene.dt))
    return True

desktop.show(session, should_close, remembers=False)
"""
    done = run_on_a_screen(program)
    assert (done.returncode, done.stderr) == (0, "")
    drawn_from, bytes_a_step = done.stdout.split()
    assert drawn_from == "GpuInstances"
    assert int(bytes_a_step) < 30_000, "sums, and the operator's sample; their positions alone would be 48,000"
