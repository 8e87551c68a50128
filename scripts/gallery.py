"""Render the README's pictures, and those of the window's gallery: `.venv/bin/python -m scripts.gallery [PART]`."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from flock3d import load_scene
from flock3d.app.panel.scene_gallery import PICTURE_SIZE
from flock3d.app.window.offscreen import pictures, pictures_with_panel, stacked_pictures
from flock3d.behaviors.plugins import load_plugin
from flock3d.scene.files.catalog import catalog_entries
from flock3d.sim.sampling import film_times

FOLDER = Path(__file__).parents[1] / "docs" / "gallery"
STOP_MODE = {"perching.stop_mode": True}
SETTLED = STOP_MODE | {"predators.count": 0}

CHASE = {"mode": "predator", "chase_distance": 2, "chase_yaw": 20, "chase_pitch": -10}
PORTRAIT = {
    "target": [-7.294, 11.66, 7.592],
    "distance": 1.6,
    "yaw": -131,
    "pitch": -4,
    "field_of_view": 9.5,
    "f_stop": 7,
}
LEDGES = {"target": [0, 15, 0], "distance": 13, "yaw": 20, "pitch": -8}
NIGHT = {"look.sun": [140, -25], "flock.model.path": "gull", "camera": {"mode": "track", "distance": 12, "pitch": -14}}
LOOSE_PARTY = {
    "flock": {"count": 16, "model.size": 0.45, "noise": 0.5},
    "camera": {"mode": "free", "target": [-14, 13, -9], "distance": 26, "pitch": -14, "field_of_view": 40},
    "predators.count": 0,
    "separation.radius": 4.5,
    "roost": {"radius": 8, "weight": 0.6, "position": [0, 18, 0], "height_weight": 0.3},
    "start": {"center": [10, 18, -10], "size": [16, 12, 16]},
}
TRAILS = {"trails": 2.5, "color_by": "speed", "time_of_day": 18.6}


class Still(NamedTuple):
    scene: str
    seconds: float  # of flight before the picture is taken
    changes: dict[str, Any]
    stack: float = 0.0  # s


STILLS = {
    "meadow": Still("meadow", 7, {}),
    "starling": Still("meadow", 21, SETTLED | {"camera": PORTRAIT}),
    "stack": Still("murmuration", 30, LOOSE_PARTY, stack=6),
    "chase": Still("meadow", 8, {"camera": CHASE}),
    "tree": Still("meadow", 24, SETTLED | {"camera": {"target": [-1, 8, 9], "distance": 10, "yaw": 35, "pitch": -9}}),
    "pole": Still(
        "pole", 12, STOP_MODE | {"camera": {"target": [0, 6.3, 0], "distance": 2.6, "yaw": -55, "pitch": -2}}
    ),
    "obstacles": Still("obstacles", 2.9, {"camera": {"target": [0, 13, 0], "distance": 30, "yaw": -80, "pitch": -14}}),
    "trails": Still(
        "leader", 12.5, {"look": TRAILS, "camera": {"mode": "track", "distance": 26, "yaw": 20, "pitch": -19}}
    ),
    "tower": Still("tower", 14, {}),
    "ledges": Still("tower", 45, STOP_MODE | {"look.sun": [75, 7], "camera": LEDGES}),
    "baitball": Still("baitball", 20, {}),
    "ribbon": Still("skywriting", 11.5, {}),
    "word": Still("skywriting", 19.5, {}),
    "night": Still("meadow", 5, NIGHT),
    "notebook": Still("notebook", 0.6, {}),
}
STILLS_WITH_PANEL = {
    "window": Still("meadow", 7, {"look.selected": 5}),
    "compare": Still("boids", 25, {"compare.enabled": True, "measures.plots": True, "look.stage": "plain"}),
}
# A thumbnail is taken after 12 s, unless it is listed here.
THUMBNAILS: dict[str, tuple[float, dict[str, Any]]] = {
    "meadow": (30, {}),
    "murmuration": (22, {}),
    "dusk": (22, {}),
    "baitball": (20, {}),
    "notebook": (0.6, {}),
    "tour": (24, {"look.selected": 5}),
    "lesson": (25, {"compare.enabled": True}),
    "obstacles": STILLS["obstacles"][1:3],
    "pole": (14, STOP_MODE | {"camera": {"target": [0, 6.3, 0], "distance": 6, "yaw": -40, "pitch": -6}}),
    "skywriting": (19.5, {}),
    "landing": (4, {}),
    "leader": STILLS["trails"][1:3],
    "vicsek": (40, {"measures.plots": False}),
}
# These show a pattern, which at this size needs the plain stage, and trails.
DIAGRAMS = ("control", "collapse", "perception", "torus", "parallel", "swarm", "hysteresis", "informed", "blank")
DIAGRAM_LOOK = {"look": {"stage": "plain", "trails": 0.8}, "measures.plots": False}
FILM_START_SECONDS = 19
FILM_SECONDS = 4
FILM_FPS = 20

EXAMPLES = Path(__file__).parents[1] / "examples"
LIBRARY_SECONDS = {
    "cucker_smale": 8,
    "mill": 60,
    "active_brownian": 150,
    "voronoi_vicsek": 20,
    "contagion": 9,
    "selection": 20,
}
LIBRARY_TILE = (440, 360)


def render_thumbnails() -> None:
    for entry in catalog_entries():
        seconds, changes = THUMBNAILS.get(entry.name, (40, DIAGRAM_LOOK) if entry.name in DIAGRAMS else (12, {}))
        (still,) = pictures(load_scene(entry.name, changes), [seconds], (960, 540))
        still.resize(PICTURE_SIZE, Image.Resampling.LANCZOS).save(entry.picture, quality=86)


def render_library() -> None:
    sheet = Image.new("RGB", (3 * LIBRARY_TILE[0], 2 * LIBRARY_TILE[1]))
    for index, (name, seconds) in enumerate(LIBRARY_SECONDS.items()):
        load_plugin(EXAMPLES / f"{name}.py")
        (still,) = pictures(load_scene(EXAMPLES / f"{name}.toml"), [seconds], LIBRARY_TILE)
        sheet.paste(still, (index % 3 * LIBRARY_TILE[0], index // 3 * LIBRARY_TILE[1]))
    sheet.save(FOLDER / "library.jpg", quality=85)


def render_readme() -> None:
    for title, (name, seconds, changes, stack) in STILLS.items():
        (still,) = stacked_pictures(load_scene(name, changes), seconds, stack, (960, 540))
        still.save(FOLDER / f"{title}.jpg", quality=82)
    for title, (name, seconds, changes, _) in STILLS_WITH_PANEL.items():
        (window,) = pictures_with_panel(load_scene(name, changes), name, [seconds], (1280, 720))
        window.save(FOLDER / f"{title}.jpg", quality=92, subsampling=0)


def render_film() -> None:
    times = film_times(FILM_START_SECONDS, FILM_SECONDS, FILM_FPS)
    first, *rest = pictures(load_scene("dusk"), times, (880, 440))
    first.save(FOLDER / "dusk.webp", save_all=True, append_images=rest, duration=round(1000 / FILM_FPS), quality=45)


if __name__ == "__main__":
    parts = {"readme": render_readme, "film": render_film, "thumbnails": render_thumbnails, "library": render_library}
    for part in sys.argv[1:] or parts:
        parts[part]()
