"""The desktop's constants that the page's picture reads, so that each is declared once."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

MODULES = {
    "appearance": "graphics.appearance",
    "arrows": "graphics.arrows",
    "baker": "web.picture.baker",
    "birdMesh": "graphics.bird_mesh",
    "box": "graphics.overlays.box",
    "cameraModes": "graphics.camera_modes",
    "colorScales": "graphics.color_scales",
    "controls": "scene.camera.controls",
    "creature": "scene.creatures.creature",
    "debugDraw": "graphics.debug_draw",
    "director": "graphics.director",
    "film": "graphics.film",
    "frameUniforms": "graphics.frame_uniforms",
    "framing": "graphics.framing",
    "ground": "graphics.passes.ground",
    "hill": "graphics.stage.hill",
    "lines": "graphics.lines",
    "lod": "graphics.instancing.lod",
    "operator": "graphics.camera_operator",
    "orbit": "scene.camera.orbit",
    "particles": "graphics.passes.particles",
    "plain": "graphics.plain",
    "plants": "graphics.passes.plants",
    "record": "graphics.instancing.record",
    "reedBeds": "graphics.stage.reed_beds",
    "rng": "behaviors.rng",
    "scaleBar": "graphics.overlays.scale_bar",
    "scrub": "graphics.stage.scrub",
    "scrubPass": "graphics.passes.scrub",
    "splitView": "graphics.split_view",
    "stage": "graphics.stage.stage",
    "steering": "sim.steering_report",
    "textLayout": "graphics.overlays.text_layout",
    "trails": "graphics.overlays.trails",
    "wingbeat": "behaviors.wingbeat",
}
VIEWER = Path(__file__).parents[1] / "viewer" / "picture"
USE = re.compile(r"\bshared\.(\w+)\.([A-Z_0-9]+)\b")


@cache
def shared_constants() -> dict[str, dict[str, Any]]:
    """Each that the viewer names as `shared.module.NAME`. One that no longer exists stops the build."""
    constants: dict[str, dict[str, Any]] = {}
    for path in sorted(VIEWER.rglob("*.js")):
        for module, name in USE.findall(path.read_text("utf-8")):
            value = getattr(import_module(f"flock3d.{MODULES[module]}"), name)
            constants.setdefault(module, {})[name] = value.tolist() if isinstance(value, np.ndarray) else value
    return constants
