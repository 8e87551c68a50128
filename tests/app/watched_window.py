"""Runs the real `flock3d` command, and after each frame writes the window's state as JSON to the file named first."""

from flock3d.app.window import desktop  # isort: skip - first, since its own import order is under test

import hashlib
import itertools
import json
import sys
from pathlib import Path

import numpy as np

from flock3d.app.editing.files import film_export
from flock3d.app.editing.files.film_export import FilmOptions, RenderProcess
from flock3d.cli import main
from flock3d.graphics.stage.textures import stage_textures
from flock3d.scene.keys import plain
from tests.app.spy import GlObjects, on_screen, watch_widgets
from tests.helpers import bits

report = Path(sys.argv[1])
places = watch_widgets()
gl_objects = GlObjects()
frame_numbers = itertools.count(1)
draw = desktop.Viewer.draw


def state_of(viewer, gl):
    runner = viewer.session.runner
    positions = runner.latest.birds.positions
    central_bird = min(positions[:100], key=lambda position: abs(position - (12, 14, 0)).sum(), default=(0, 0, 0))
    return {
        "time": runner.frame.time,
        "paused": runner.paused,
        "scene": plain(runner.scene),
        "finite": bool(np.isfinite(positions).all()),
        "bits": hashlib.sha1(b"".join(bits(runner.latest))).hexdigest(),
        "undoable": len(viewer.session.history.undo_stack),
        "places": places,
        "panel": viewer.panel.width,
        "bird": on_screen(viewer, central_bird),
        "goal": on_screen(viewer, runner.scene.goal.position),
        "gl_objects": gl_objects.count() - len(stage_textures(gl).resident),  # which have a limit of their own
    }


def draw_and_report(viewer, target, scale):
    places.clear()
    draw(viewer, target, scale)
    state = state_of(viewer, target.ctx) | {"frames": next(frame_numbers), "error": target.ctx.error}
    report.with_suffix(".new").write_text(json.dumps(state))
    report.with_suffix(".new").replace(report)


def render_a_tiny_film(take, _options, film):
    return RenderProcess(take, FilmOptions(0, 0.1, "64x36"), film)


film_export.RenderProcess = render_a_tiny_film
desktop.Viewer.draw = draw_and_report
main(sys.argv[2:])
