"""Makes the README's pictures: `.venv/bin/python -m scripts.gallery`."""

from pathlib import Path
from typing import Any

from flock3d import load_scene
from flock3d.app.window.offscreen import pictures, pictures_with_panel
from flock3d.sim.sampling import film_times

FOLDER = Path(__file__).parents[1] / "docs" / "gallery"
CLEAN = {"look.guides": False}
STOP = CLEAN | {"perching.stop_mode": True}

CHASE = {"mode": "predator", "chase_distance": 2.2, "chase_yaw": 25, "chase_pitch": 17}
LEDGES = {"target": [0, 14.6, 2], "distance": 9, "yaw": 20, "pitch": 9}
NIGHT = {"look.sun": [20, -25], "flock.model.path": "gull", "camera": {"mode": "track", "distance": 16, "pitch": -14}}
TRAILS = {"trails": 2.5, "color_by": "speed", "time_of_day": 18.6}

# The scene, the seconds of flight, and the changes.
STILLS: dict[str, tuple[str, float, dict[str, Any]]] = {
    "chase": ("meadow", 67.55, CLEAN | {"camera": CHASE}),
    "tree": ("meadow", 12, STOP | {"camera": {"target": [-6, 7.5, 9], "distance": 15, "yaw": -35}}),
    "pole": ("pole", 12, STOP | {"camera": {"target": [0, 6.3, 0], "distance": 2.6, "yaw": -55, "pitch": -2}}),
    "obstacles": ("obstacles", 2.9, CLEAN | {"camera": {"distance": 30, "yaw": -80, "pitch": -14}}),
    "trails": (
        "leader",
        12.5,
        CLEAN | {"look": TRAILS, "camera": {"mode": "track", "distance": 26, "yaw": 20, "pitch": -19}},
    ),
    "tower": ("tower", 14, {}),
    "ledges": ("tower", 45, STOP | {"look.sun": [150, 9], "camera": LEDGES}),
    "baitball": ("baitball", 20, {}),
    "ribbon": ("skywriting", 11.5, {}),
    "word": ("skywriting", 19.5, {}),
    "night": ("meadow", 9, CLEAN | NIGHT),
    "notebook": ("notebook", 0.6, {}),
}
WINDOWS: dict[str, tuple[str, float, dict[str, Any]]] = {
    "window": ("meadow", 20, {"look.selected": 5, "camera": {"mode": "chase", "chase_distance": 22, "chase_yaw": 70}}),
    "compare": ("boids", 25, {"compare.enabled": True, "measures.plots": True, "look.stage": "plain"}),
}
FILM = (60.5, 6.5, 20)  # the start and length in seconds, and frames a second


def main() -> None:
    for title, (name, seconds, changes) in STILLS.items():
        (still,) = pictures(load_scene(name, changes), [seconds], (960, 540))
        still.save(FOLDER / f"{title}.jpg", quality=82)
    for title, (name, seconds, changes) in WINDOWS.items():
        (window,) = pictures_with_panel(load_scene(name, changes), name, [seconds], (1280, 720))
        window.save(FOLDER / f"{title}.jpg", quality=92, subsampling=0)
    first, *rest = pictures(load_scene("murmuration"), film_times(*FILM), (880, 440))
    first.save(
        FOLDER / "murmuration.webp", save_all=True, append_images=rest, duration=round(1000 / FILM[2]), quality=62
    )


if __name__ == "__main__":
    main()
