"""The real window under Xvfb, driven by xdotool."""

import ctypes
import ctypes.util
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab
from platformdirs import user_cache_path

from tests.helpers import running

TIMEOUT_SECONDS = 60
# Quick to load and to draw, for a test that looks at no pixel.
PLAIN = ("look.stage=plain", "flock.model.path=sphere", "predators.model.path=sphere")


class Desktop:
    def __init__(self, environment, report, process):
        self.environment = environment
        self.report = report
        self.process = process
        self.until(lambda state: state["time"] > 0)
        self.window = self.xdotool("search", "--name", "flock3d").split()[0]
        self.opened_at = self.xdotool("getwindowgeometry", self.window)
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window, "mousemove", 800, 400)
        self.settle()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, text=True).stdout

    def until(self, holds):
        """Wait for a reported state that satisfies `holds`, and return it."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        state = None
        while time.monotonic() < deadline and self.process.poll() is None:
            state = json.loads(self.report.read_text()) if self.report.exists() else None
            if state and holds(state):
                assert state["error"] == "GL_NO_ERROR"
                return state
            time.sleep(0.02)
        raise AssertionError(f"the window never got there: {state}\n{self.stderr()}")

    def settle(self, frames=5):
        now = self.until(lambda state: True)["frames"]
        return self.until(lambda state: state["frames"] >= now + frames)

    def do(self, *arguments):
        self.xdotool(*arguments)
        return self.settle()

    def stderr(self):
        return self.report.with_suffix(".log").read_text()

    def screenshot(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.environment["DISPLAY"]), int)


def set_dpi(display, dpi):
    """Set Xft.dpi, as a desktop's scaling setting does."""
    xlib = ctypes.CDLL(ctypes.util.find_library("X11"))
    xlib.XOpenDisplay.restype, xlib.XDefaultRootWindow.restype = ctypes.c_void_p, ctypes.c_ulong
    server = ctypes.c_void_p(xlib.XOpenDisplay(display.encode()))
    text = f"Xft.dpi: {dpi}\n".encode()
    root, resource_manager, string = map(ctypes.c_ulong, (xlib.XDefaultRootWindow(server), 23, 31))
    xlib.XChangeProperty(server, root, resource_manager, string, 8, 0, text, len(text))
    xlib.XCloseDisplay(server)


@contextmanager
def open_screen(size="1600x1000", dpi=None):
    """Start Xvfb, and yield the environment for a program that is to use it."""
    command = ("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24")
    with running(*command, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        if dpi:
            set_dpi(display, dpi)
        yield os.environ | {
            "DISPLAY": display,
            "XDG_SESSION_TYPE": "wayland",  # which makes the order of imports matter
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }


@contextmanager
def open_desktop(tmp_path, settings=(), is_first_start=False):
    """Start the window with `tmp_path` as its home, so that it cannot overwrite any of the user's files."""
    with open_screen() as environment:
        environment |= {
            "HOME": str(tmp_path),
            "XDG_CONFIG_HOME": str(tmp_path),
            "XDG_CACHE_HOME": str(user_cache_path()),
        }
        report = tmp_path / "report.json"
        preferences = tmp_path / "flock3d" / "window.json"
        report.unlink(missing_ok=True)
        if not (is_first_start or preferences.exists()):
            preferences.parent.mkdir()
            preferences.write_text('{"offered_tour": true}')
        options = ["--birds=80", *(f"--set={each}" for each in settings)]
        command = (sys.executable, "-m", "tests.app.watched_window", report, *options)
        with (
            report.with_suffix(".log").open("w") as log,
            running(*command, env=environment, cwd=tmp_path, stderr=log) as process,
        ):
            yield Desktop(environment, report, process)
