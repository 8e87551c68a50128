"""Moving the camera with the mouse and the keys."""

import math
from dataclasses import replace

import numpy as np
from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.devices import LEFT, MIDDLE, RIGHT, is_dragging, key_axis
from flock3d.app.input.viewport import Viewport
from flock3d.graphics.camera_modes import ORBIT_SPEED, is_operated, is_scripted, subject, wanted_camera
from flock3d.graphics.canvas import Size
from flock3d.scene.camera.controls import FLY_RATE, MIN_FLY_SPEED, ORBIT_DEGREES
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.keys import Changes
from flock3d.sim.frame import Frame

# Zooming changes the logarithm of the distance by these amounts.
ZOOM_PER_NOTCH = 0.14
ZOOM_PER_SECOND = 1.2
MAX_NOTCHES = 20  # in one frame


def control_camera(
    session: Session, frame: Frame, viewport: Viewport, seconds: float, use_mouse: bool, use_keys: bool
) -> None:
    """Apply this frame's input to the scene's camera settings. The operator hands the camera over where it is."""
    speed = frame.scene.camera.speed
    size = viewport.size
    after = before = viewport.camera if is_operated(frame.scene.camera) else wanted_camera(frame, size[0] / size[1])
    if use_mouse:
        after = _moved_by_mouse(after, size, speed)
    if use_keys:
        after = _moved_by_keys(after, seconds, speed)
    if after is not before:
        session.change({"camera": _settings_for_move(frame, before, after)})


def _moved_by_mouse(camera: Camera, size: Size, speed: float) -> Camera:
    io = imgui.get_io()
    if io.mouse_wheel:
        notches = max(min(io.mouse_wheel, MAX_NOTCHES), -MAX_NOTCHES)
        camera = camera.zoomed(math.exp(-ZOOM_PER_NOTCH * speed * notches))
    dx = io.mouse_delta.x / size[1]
    dy = io.mouse_delta.y / size[1]
    if not (dx or dy):
        return camera
    drags_left = is_dragging(LEFT)
    if is_dragging(MIDDLE) or (drags_left and io.key_shift):
        right, up, _ = camera.axes
        return camera.moved(2 * camera.tan_half_fov * camera.distance * (dy * up - dx * right))
    if is_dragging(RIGHT) or (drags_left and io.key_alt):
        return camera.rotated_about_eye(-2 * camera.field_of_view * dx, 2 * camera.field_of_view * dy)
    return camera.orbited(-ORBIT_DEGREES * dx, ORBIT_DEGREES * dy) if drags_left else camera


def _moved_by_keys(camera: Camera, seconds: float, speed: float) -> Camera:
    zoom = key_axis(imgui.Key.o, imgui.Key.i)
    if zoom:
        camera = camera.zoomed(math.exp(zoom * ZOOM_PER_SECOND * speed * seconds))
    right, _, forward = camera.axes
    up_arrow_direction = np.array([0, 1, 0]) if imgui.get_io().key_shift else forward
    direction = key_axis(imgui.Key.right_arrow, imgui.Key.left_arrow) * right
    direction += key_axis(imgui.Key.up_arrow, imgui.Key.down_arrow) * up_arrow_direction
    if not direction.any():
        return camera
    return camera.moved(direction * max(FLY_RATE * camera.distance, MIN_FLY_SPEED) * speed * seconds)


def _settings_for_move(frame: Frame, before: Camera, after: Camera) -> Changes:
    """A following camera keeps following when it is orbited or zoomed. Any other move sets it free."""
    settings = frame.scene.camera
    pose = after.pose
    if is_scripted(settings):
        pose["scripted"] = False
    elif settings.mode == "orbit":
        pose["yaw"] = after.orbited(-ORBIT_SPEED * frame.scene_time, 0).yaw  # the setting is the yaw at time 0
    elif settings.mode == "auto" or not np.array_equal(after.target, before.target):
        pose["mode"] = "free"
    elif subject(frame):
        if settings.mode == "eyes":
            return {}
        rig = replace(after, yaw=settings.chase_yaw, pitch=settings.chase_pitch, distance=settings.chase_distance)
        rig = rig.orbited(after.yaw - before.yaw, after.pitch - before.pitch).zoomed(after.distance / before.distance)
        return {f"chase_{name}": rig.pose[name] for name in ("yaw", "pitch", "distance")}
    elif settings.mode == "track":
        del pose["target"]
    return pose
