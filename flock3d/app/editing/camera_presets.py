"""The commands that put the camera in a standard view."""

from flock3d.app.editing.session import Session
from flock3d.app.editing.undo_policy import LOOKING_KEYS
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.view import CameraSettings


def frame_the_box(session: Session) -> None:
    session.change({"camera": {"mode": "free", "scripted": False, "target": None, "distance": None}})


def is_top_view(scene: Scene) -> bool:
    return scene.camera.pitch == 90 and scene.camera.mode in ("free", "auto", "track")


def toggle_top_view(session: Session) -> None:
    """Look straight down, or go back to the scene's own camera."""
    if is_top_view(session.scene):
        original = session.opened_scene.camera
        settings = {name: value for name, value in original if f"camera.{name}" in LOOKING_KEYS}
        if original.pitch == 90:
            settings["pitch"] = CameraSettings().pitch
    else:
        framing: Changes = {"mode": "free", "target": None, "distance": None, "field_of_view": 20}
        if session.scene.world.boundary == "open":  # there is no box to frame
            framing = {"mode": "track"}
        settings = {**framing, "scripted": False, "yaw": 0, "pitch": 90}
    session.change({"camera": settings})


def is_close_up(scene: Scene) -> bool:
    return scene.camera.mode == "chase"


def toggle_close_up(session: Session) -> None:
    """Follow one bird from the side, or set the camera free."""
    close_up = {"mode": "chase", "chase_distance": 2.6, "chase_yaw": 115, "chase_pitch": 15}
    session.change({"camera": {"mode": "free"} if is_close_up(session.scene) else close_up})
