"""Timing a launch until the birds move, with an empty cache and with a full one. Run as a module, it is that launch."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.markdown import table_header, table_row

ROUNDS = 5
WITHOUT_A_WINDOW = "import flock3d; flock3d.Simulation(flock3d.load_scene('meadow')).step(); import os; os._exit(0)"


def first_and_later_starts() -> Iterator[str]:
    commands = {"a script's first step": [sys.executable, "-c", WITHOUT_A_WINDOW]}
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        commands["the window"] = [sys.executable, "-m", "benchmarks.launch"]
    yield table_header("launch to moving birds, in `meadow`", "first start, s", "later start, s", "first / later")
    for name, command in commands.items():
        pairs = []
        for _ in range(ROUNDS):
            with TemporaryDirectory() as cache:
                pairs.append([_seconds_of(command, cache), _seconds_of(command, cache)])
        first, later = map(statistics.median, zip(*pairs, strict=True))
        yield table_row(name, first, later, first / later)


def _seconds_of(command: list[str], cache: str) -> float:
    began = time.perf_counter()
    subprocess.run(command, env=os.environ | {"FLOCK3D_CACHE_DIR": cache}, capture_output=True, check=True)
    return time.perf_counter() - began


def _open_until_moving() -> None:
    from flock3d.app.window import desktop as window  # first, since it chooses the GLFW library
    from flock3d.app.window.viewer import Viewer
    from flock3d.cli import main

    draw = Viewer.draw

    def watched(viewer: Viewer, target: Any, scale: float = 1.0) -> None:
        draw(viewer, target, scale)
        if viewer.session.runner.frame.time > 0:
            os._exit(0)

    window.show = partial(window.show, remembers=False)
    Viewer.draw = watched  # type: ignore[method-assign, assignment]
    main(["meadow"])


if __name__ == "__main__":
    _open_until_moving()
