"""Timing a page's step in headless Chromium, beside the desktop's on one thread."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

import flock3d
from benchmarks import flocks
from benchmarks.markdown import table_header, table_row
from benchmarks.timing import time_interleaved
from flock3d.engine.threads import SINGLE_THREADED

BIRD_STEPS = 240_000  # in one timing, which is then long beside the call into the browser
FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"]
# With no animation frames, the software renderer leaves the cores to the step.
NO_DRAWING = "window.requestAnimationFrame = () => 0"


def against_one_thread(counts: list[int]) -> Iterator[str]:
    yield table_header("birds", "flock", "a step in Chromium", "on one native thread", "Chromium / native")
    token = SINGLE_THREADED.set(True)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for count in counts:
            scenes = {
                "spread": flocks.boids(count).scene,
                "meadow": flock3d.load_scene("meadow", {"flock.count": count}),
            }
            for name, scene in scenes.items():
                path = Path(folder) / "flock.html"
                flock3d.page(scene).save(path)
                page = browser.new_page()
                page.add_init_script(NO_DRAWING)
                page.goto(path.as_uri())
                page.evaluate("flock3d.ready.then(() => { flock3d.pause(); flock3d.reset(); })")
                steps = BIRD_STEPS // count
                contenders = {
                    "page": partial(_step_page, page, steps),
                    "native": partial(_step, flock3d.Simulation(scene), steps),
                }
                in_page, native = time_interleaved(dict(contenders)).values()
                page.close()
                yield table_row(count, name, in_page, native, in_page / native)
    SINGLE_THREADED.reset(token)


def _step_page(page: Any, steps: int) -> int:
    page.evaluate(f"flock3d.step({steps})")
    return steps


def _step(sim: flock3d.Simulation, steps: int) -> int:
    sim.step(steps)
    return steps
