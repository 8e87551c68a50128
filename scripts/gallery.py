"""Makes the README's pictures: `.venv/bin/python -m scripts.gallery`."""

from pathlib import Path
from typing import Any

from flock3d import load_scene
from flock3d.app.session import Session
from flock3d.app.snapshot import Photographer
from flock3d.render.gl import Size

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
FILM_STARTS, FILM_FRAMES = 20, 160  # s; one frame a step


def flown(name: str, seconds: float, changes: dict[str, Any], size: Size) -> Photographer:
    session = Session(load_scene(name, changes), name)
    photographer = Photographer(session, size)
    for _ in range(round(seconds / session.scene.dt)):
        photographer.step()
    return photographer


def main() -> None:
    for title, shot in STILLS.items():
        flown(*shot, (960, 540)).picture().save(FOLDER / f"{title}.jpg", quality=88)
    flown(*WINDOW, (1280, 720)).picture_with_panel().save(FOLDER / "window.jpg", quality=92, subsampling=0)
    photographer, film = flown("murmuration", FILM_STARTS, {}, (880, 440)), []
    for _ in range(FILM_FRAMES):
        photographer.step()
        film.append(photographer.picture())
    milliseconds = round(1000 * load_scene("murmuration").dt)
    film[0].save(FOLDER / "murmuration.webp", save_all=True, append_images=film[1:], duration=milliseconds, quality=75)


if __name__ == "__main__":
    main()
