"""Makes the README's pictures: `.venv/bin/python -m scripts.gallery`."""

from pathlib import Path
from typing import Any

from flock3d import load_scene
from flock3d.app.snapshot import pictures, pictures_with_panel
from flock3d.sim.sampling import film_times

FOLDER = Path(__file__).parents[1] / "docs" / "gallery"
CLEAN = {"look.guides": False}
STOP = CLEAN | {"perching.stop_mode": True}

# The scene, the seconds of flight, and the changes.
STILLS: dict[str, tuple[str, float, dict[str, Any]]] = {
    "chase": (
        "meadow",
        14,
        CLEAN | {"camera": {"mode": "predator", "chase_distance": 2.4, "chase_yaw": 30, "chase_pitch": 8}},
    ),
    "tree": (
        "meadow",
        12,
        STOP | {"camera": {"target": [-5, 8, 9], "distance": 15, "yaw": -35}, "look.time_of_day": 17.6},
    ),
    "pole": ("pole", 12, STOP | {"camera": {"target": [0, 6.3, 0], "distance": 2.6, "yaw": -55, "pitch": -2}}),
    "obstacles": ("obstacles", 2.9, CLEAN | {"camera": {"distance": 30, "yaw": -80, "pitch": -14}}),
    "trails": (
        "leader",
        14,
        CLEAN
        | {
            "look": {"trails": 3, "color_by": "heading", "time_of_day": 19},
            "camera": {"mode": "track", "distance": 34, "yaw": -70},
        },
    ),
    "notebook": ("notebook", 0.9, {}),
}
WINDOW = ("meadow", 20, {"look.selected": 5, "camera": {"mode": "chase", "chase_distance": 24, "chase_pitch": -14}})
FILM = (72, 10, 20)  # the start and length in seconds, and frames a second


def main() -> None:
    for title, (name, seconds, changes) in STILLS.items():
        (still,) = pictures(load_scene(name, changes), [seconds], (960, 540))
        still.save(FOLDER / f"{title}.jpg", quality=88)
    name, seconds, changes = WINDOW
    (window,) = pictures_with_panel(load_scene(name, changes), name, [seconds], (1280, 720))
    window.save(FOLDER / "window.jpg", quality=92, subsampling=0)
    first, *rest = pictures(load_scene("murmuration"), film_times(*FILM), (880, 440))
    first.save(
        FOLDER / "murmuration.webp", save_all=True, append_images=rest, duration=round(1000 / FILM[2]), quality=75
    )


if __name__ == "__main__":
    main()
