"""Runs the real `flock3d` command, and after each frame writes what it shows to the file named first."""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np

from flock3d.app.window import desktop as window  # first, since its own import order is under test  # isort: skip
from flock3d.app.editing import file_actions  # isort: skip
from flock3d.app.editing.files.film_export import Recording, Shot
from flock3d.cli import main
from flock3d.scene.keys import plain
from tests.app.spy import on_screen, watch_gl_objects, watch_widgets
from tests.helpers import bits

report, places, draw, drawn = Path(sys.argv[1]), watch_widgets(), window.Viewer.draw, []
gl_objects = watch_gl_objects()
file_actions.Recording = lambda take, _, film: Recording(take, Shot(0, 0.1, "64x36"), film)  # to keep it quick


def draw_and_report(viewer, target, scale):
    places.clear()
    draw(viewer, target, scale)
    drawn.append(None)
    runner = viewer.session.runner
    state = {"time": runner.frame.time, "paused": runner.paused, "scene": plain(runner.scene), "places": places}
    positions = runner.latest.birds.positions
    state |= {"finite": bool(np.isfinite(positions).all()), "gl_objects": gl_objects()}
    state["bird"] = on_screen(
        viewer, min(positions[:100], key=lambda at: abs(at - (12, 14, 0)).sum(), default=(0, 0, 0))
    )
    state |= {"undoable": len(viewer.session.history.done), "size": viewer._size, "panel": viewer._panel.width}
    state["bits"] = hashlib.sha1(b"".join(bits(runner.latest))).hexdigest()
    state["goal"] = on_screen(viewer, runner.scene.goal.position)
    report.with_suffix(".new").write_text(json.dumps(state | {"frames": len(drawn), "error": target.ctx.error}))
    report.with_suffix(".new").replace(report)


window.Viewer.draw = draw_and_report
main(sys.argv[2:])
