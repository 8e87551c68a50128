"""Flying the camera with the mouse and the keys."""

import math
from dataclasses import replace

import numpy as np
from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.graphics.director import ORBIT_SPEED, is_scripted, subject, wanted_camera
from flock3d.graphics.gl import Size
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.scene.settings.view import CameraSettings
from flock3d.sim.frame import Frame

CLICK_SLOP = 3.0  # pixels
ORBIT = 200.0  # degrees for a drag as long as the picture is high
ZOOM_A_NOTCH = 0.14  # of the logarithm of the distance
ZOOM_A_SECOND = 1.2
FLYING = 0.55  # distances to the target a second
SLOWEST_FLYING = 3.0  # m/s


def mouse_moves(camera: Camera, size: Size, speed: float) -> Camera:
    io = imgui.get_io()
    if io.mouse_wheel:
        camera = camera.zoomed(math.exp(-ZOOM_A_NOTCH * speed * max(min(io.mouse_wheel, 20), -20)))
    left, right, middle = map(_is_dragging, range(3))
    dx, dy = io.mouse_delta.x / size[1], io.mouse_delta.y / size[1]
    if not (dx or dy):
        return camera
    if middle or (left and io.key_shift):
        return camera.moved(2 * camera.spread * camera.distance * (dy * camera.axes[1] - dx * camera.axes[0]))
    if right or (left and io.key_alt):
        return camera.looking_round(-2 * camera.field_of_view * dx, 2 * camera.field_of_view * dy)
    return camera.orbited(-ORBIT * dx, ORBIT * dy) if left else camera


def _is_dragging(button: int) -> bool:
    """In the frame of a press the movement is from before it; in that of a release it still counts."""
    held = imgui.is_mouse_down(button) or imgui.is_mouse_released(button)
    return held and not imgui.is_mouse_clicked(button) and has_dragged(button)


def has_dragged(button: int) -> bool:
    """Whether the pointer has left the spot where the button last went down."""
    moved = imgui.get_mouse_drag_delta(button, 0.0)
    return math.hypot(moved.x, moved.y) > CLICK_SLOP


def key_moves(camera: Camera, seconds: float, speed: float) -> Camera:
    if zoom := key_axis(imgui.Key.o, imgui.Key.i):
        camera = camera.zoomed(math.exp(zoom * ZOOM_A_SECOND * speed * seconds))
    right, _, ahead = camera.axes
    onward = np.array([0, 1, 0]) if imgui.get_io().key_shift else ahead
    way = key_axis(imgui.Key.right_arrow, imgui.Key.left_arrow) * right
    way += key_axis(imgui.Key.up_arrow, imgui.Key.down_arrow) * onward
    return camera.moved(way * max(FLYING * camera.distance, SLOWEST_FLYING) * speed * seconds) if way.any() else camera


def key_axis(more: imgui.Key, less: imgui.Key) -> int:
    return imgui.is_key_down(more) - imgui.is_key_down(less)


def fly_camera(session: Session, frame: Frame, size: Size, seconds: float, mouse: bool, keys: bool) -> None:
    """Move the camera by those devices that the panel is not using.

    A camera that follows can be orbited and zoomed. Moving it anywhere else sets it free.
    """
    settings = frame.scene.camera
    after = before = wanted_camera(frame, size[0] / size[1])
    if mouse:
        after = mouse_moves(after, size, settings.speed)
    if keys:
        after = key_moves(after, seconds, settings.speed)
    if after is before:
        return
    pose, stays = after.pose, np.array_equal(after.target, before.target)
    if is_scripted(settings):
        pose["scripted"] = False
    elif settings.mode == "orbit":
        pose["yaw"] = after.orbited(-ORBIT_SPEED * frame.scene_time, 0).yaw
    elif not stays:
        pose["mode"] = "free"
    elif subject(frame):
        rig = replace(after, yaw=settings.chase_yaw, pitch=settings.chase_pitch, distance=settings.chase_distance)
        rig = rig.orbited(after.yaw - before.yaw, after.pitch - before.pitch).zoomed(after.distance / before.distance)
        pose = {f"chase_{name}": rig.pose[name] for name in ("yaw", "pitch", "distance") if settings.mode != "eyes"}
    elif settings.mode == "track":
        del pose["target"]
    session.change({"camera": pose})


def is_from_above(scene: Scene) -> bool:
    return scene.camera.pitch == 90 and scene.camera.mode in ("free", "track")


def toggle_view_from_above(session: Session) -> None:
    """Back is the scene's own camera. In an open world the camera keeps its distance, and tracks the flock."""
    camera, is_open = session.opened.camera, session.scene.world.boundary == "open"
    if is_from_above(session.scene):
        pose = {name: value for name, value in camera if name != "keyframes"}
        session.change({"camera": pose | ({"pitch": CameraSettings().pitch} if camera.pitch == 90 else {})})
        return
    above = {"mode": "track"} if is_open else {"mode": "free", "target": None, "distance": None, "field_of_view": 20}
    session.change({"camera": above | {"scripted": False, "yaw": 0, "pitch": 90}})


def frame_the_scene(session: Session) -> None:
    session.change({"camera": {"mode": "free", "scripted": False, "target": None, "distance": None}})
