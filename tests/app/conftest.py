import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from imgui_bundle import ImVec2, imgui

import flock3d
from flock3d.app.editing.session import Session
from flock3d.app.ui.context import gui_context
from flock3d.app.window.viewer import MAX_FRAME_SECONDS, Viewer
from flock3d.graphics.canvas import Canvas
from flock3d.graphics.renderer import Renderer
from flock3d.graphics.split_view import headless_renderer
from flock3d.graphics.stage.textures import stage_textures
from tests.app.desktop import open_desktop
from tests.app.spy import GlObjects, on_screen, point_in, watch_widgets

SIZE = (1280, 720)
VIEW = (800, 400)  # a point in the picture
STILL_CAMERA = {"mode": "free", "target": [-1, 11.5, 0], "distance": 56, "yaw": 25, "pitch": -7.5}


class User:
    """Drives the viewer with input events and no window. The picture is drawn only when it is looked at."""

    def __init__(self, gl, monkeypatch):
        self.session = Session(flock3d.load_scene("meadow", {"flock.count": 60, "camera": STILL_CAMERA}), "meadow")
        self.places = watch_widgets(monkeypatch.setattr)
        self.io = imgui.get_io()
        self.io.display_size = ImVec2(*SIZE)
        self.io.delta_time = 1 / 60
        self.canvas = Canvas(gl, SIZE)
        self._unseen = Canvas(gl, (1, 1))  # clearing the whole canvas would be much of a frame's time
        self.viewer = Viewer(gl, self.session)
        self.looking = False

        def when_looking(method):
            return lambda *arguments, **options: self.looking and method(*arguments, **options)

        for name in ("draw", "present"):
            monkeypatch.setattr(Renderer, name, when_looking(getattr(Renderer, name)))
        monkeypatch.setattr(
            imgui.backends, "opengl3_render_draw_data", when_looking(imgui.backends.opengl3_render_draw_data)
        )
        self.wait()

    @property
    def scene(self):
        return self.session.scene

    def wait(self, frames=3):
        for _ in range(frames):
            self.places.clear()
            self.session.runner.tick(self.io.delta_time)
            self.viewer.draw((self.canvas if self.looking else self._unseen).framebuffer)

    def let_pass(self, seconds):
        """Wait in few frames, each as long as the viewer allows."""
        usual, self.io.delta_time = self.io.delta_time, MAX_FRAME_SECONDS
        self.wait(round(seconds / MAX_FRAME_SECONDS))
        self.io.delta_time = usual

    def look(self):
        """Render a frame, and return its pixels, (height, width, 3)."""
        self.looking = True
        self.viewer.scene_view.invalidate()
        self.wait(1)
        self.looking = False
        return np.asarray(self.canvas.read(), int)

    @contextmanager
    def holding(self, *keys):
        for key in keys:
            self.io.add_key_event(getattr(imgui.Key, key), True)
        self.wait(1)
        yield
        for key in keys:
            self.io.add_key_event(getattr(imgui.Key, key), False)
        self.wait(1)

    def press(self, *keys, frames=0):
        with self.holding(*keys):
            self.wait(frames)

    def on_screen(self, point):
        return on_screen(self.viewer, point)

    def point_at(self, point):
        self.io.add_mouse_pos_event(*point)
        self.wait(2)

    @contextmanager
    def dragging(self, *points, button=0):
        self.point_at(points[0])
        self.io.add_mouse_button_event(button, True)
        self.wait(1)
        for point in points[1:]:
            self.point_at(point)
        yield
        self.io.add_mouse_button_event(button, False)
        self.wait()

    def drag(self, *points, button=0):
        with self.dragging(*points, button=button):
            pass

    def find(self, label, across=0.5):
        """A point in a widget, `across` of the way along it. Switches tabs and scrolls to bring it into view."""
        for tab in ("Flock##tab", "Birds##tab", "World##tab", "View##tab"):
            if label not in self.places and tab in self.places:
                self.click(tab)
        for _ in range(60):
            point = point_in(self.places[label], across)
            left, top, _, bottom = self.places.get("settings", (0, 0, 0, SIZE[1]))
            if top + 8 < point[1] < bottom - 8 or label not in self.places.scrolling:
                return point
            self.point_at((left + 15, 400))
            self.io.add_mouse_wheel_event(0, -1 if point[1] > 400 else 1)
            self.wait()
        raise AssertionError(f"{label} never came into view")

    def click(self, label, across=0.5):
        self.drag(self.find(label, across))

    def drop(self, texts_by_name):
        """Write these files, and drop them on the window together."""
        for name, text in texts_by_name.items():
            Path(name).write_text(text)
        self.viewer.file_actions.open_dropped([str(Path(name).absolute()) for name in texts_by_name])
        self.wait()

    def type(self, text):
        for letter in text:
            self.io.add_input_character(ord(letter))
            if letter.isalpha():
                self.press(letter.lower())
            else:
                self.wait(1)

    def type_into(self, label, text):
        point = self.find(label)
        with self.holding("mod_ctrl"):
            self.drag(point)
        self.press("mod_ctrl", "a")
        self.type(text)
        self.press("enter")


@pytest.fixture
def user(gl, monkeypatch, in_empty_folder):
    spare = gl.simple_framebuffer((1, 1))
    gl_objects = GlObjects(monkeypatch.setattr)
    with gui_context():
        yield User(gl, monkeypatch)
    spare.use()  # moderngl rebinds the last framebuffer used, even if it has been released
    headless_renderer.cache_clear()
    gl_objects.release(shared=stage_textures(gl).resident)


@pytest.fixture
def plain_stage(user):
    """It is drawn in a fraction of the meadow's time, for a test that looks only at what is over it."""
    user.session.change({"look.stage": "plain"})


@pytest.fixture
def saved(user):
    """A function that overwrites a file as an editor would, and returns the notification that follows."""

    def saved(name, text):
        Path("draft").write_text(text)
        os.utime("draft", ns=(0, Path(name).stat().st_mtime_ns + 10**9))
        Path("draft").replace(name)
        user.let_pass(0.5)
        return user.session.notifications.current

    return saved


@pytest.fixture
def x_tools(unavailable):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        unavailable("Xvfb and xdotool are needed")


@pytest.fixture
def desktop(x_tools, tmp_path):
    with open_desktop(tmp_path) as desktop:
        yield desktop
