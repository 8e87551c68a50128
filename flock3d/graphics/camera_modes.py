"""Where the scene's camera mode puts the camera for a frame, before any smoothing."""

import math
from dataclasses import replace

import numpy as np

from flock3d.engine.vectors import smoothstep
from flock3d.graphics.framing import flock_framing, framed_camera
from flock3d.scene.camera.files import latest_track
from flock3d.scene.camera.orbit import DISTANCES, Camera, Point
from flock3d.scene.settings import Scene
from flock3d.scene.settings.view import CameraSettings
from flock3d.sim.frame import Frame, Individual, Span

FOLLOWING = ("chase", "predator", "eyes")  # those that follow one bird
ORBIT_SPEED = 4.0  # degrees a simulated second
BEAK_OFFSET = 0.3  # wingspans ahead of a bird's centre
LOOP_BLEND = 0.25  # the final fraction of a loop, in which the camera returns to its starting pose


def wanted_camera(frame: Frame, aspect: float) -> Camera:
    settings = frame.scene.camera
    if frame.loop:
        camera = _looping_camera(frame.scene, frame.time, frame.loop, aspect)
    else:
        camera = _camera_at(frame.scene, frame.scene_time, aspect)
    flock, _ = frame.flocks[0]
    if settings.mode == "track" and len(flock):
        return replace(camera, target=frame.overview().center)
    framing = flock_framing(frame, aspect) if is_operated(settings) else None
    if framing:
        return framed_camera(settings, framing)
    bird = subject(frame)
    return _following_camera(camera, bird, settings) if bird else camera


def subject(frame: Frame) -> Individual | None:
    """The selected bird if it suits the mode, or else the first that does. None if the mode follows no bird."""
    mode = frame.scene.camera.mode
    if mode not in FOLLOWING:
        return None
    selected = frame.find(frame.scene.look.selected)
    if selected and (mode != "predator" or selected.species.hunts):
        return selected
    candidates = frame.flocks
    if mode == "predator":
        candidates = [(birds, species) for birds, species in frame.groups if species.hunts] + candidates
    return next((Individual(birds, 0, species) for birds, species in candidates if len(birds)), None)


def is_scripted(settings: CameraSettings) -> bool:
    """Whether keyframes or a camera file control the camera."""
    return settings.mode in ("free", "auto") and settings.scripted and bool(settings.keyframes or settings.file)


def is_operated(settings: CameraSettings) -> bool:
    """Whether the operator has the camera, and something left to choose."""
    return settings.mode == "auto" and not is_scripted(settings) and not (settings.target and settings.distance)


def _following_camera(camera: Camera, bird: Individual, settings: CameraSettings) -> Camera:
    position = bird.position
    span = bird.wingspan
    x, y, z = bird.alone.headings[0].tolist()
    behind = replace(camera, target=position, yaw=math.degrees(math.atan2(-x, -z)), pitch=0)
    if settings.mode != "eyes":
        chasing = replace(behind, distance=settings.chase_distance * span)
        return chasing.orbited(settings.chase_yaw, settings.chase_pitch)
    climb = math.degrees(math.asin(min(max(y, -1), 1)))
    first_person = replace(behind, pitch=-climb, distance=0.1 * span)
    return replace(first_person, target=position + (BEAK_OFFSET + 0.1) * span * first_person.axes[2])


def _looping_camera(scene: Scene, time: float, loop: Span, aspect: float) -> Camera:
    start, seconds = loop
    time = start + (time - start) % seconds  # times before the loop repeat its moves too
    current = _camera_at(scene, time, aspect)
    one_loop_earlier = _camera_at(scene, time - seconds, aspect)
    blend = smoothstep(1 - LOOP_BLEND, 1, np.array((time - start) / seconds))
    return current.toward(one_loop_earlier, float(blend))


def _camera_at(scene: Scene, time: float, aspect: float) -> Camera:
    """The part of the camera's motion that does not depend on the birds."""
    settings = scene.camera
    camera = Camera.of_scene(scene, aspect)
    if is_scripted(settings) and settings.file:
        return _camera_from_file(settings.file, camera.target, time - scene.camera_starts_at, aspect)
    if is_scripted(settings):
        return _camera_from_keyframes(camera, scene, time)
    return camera.orbited(ORBIT_SPEED * time, 0) if settings.mode == "orbit" else camera


def _camera_from_keyframes(camera: Camera, scene: Scene, time: float) -> Camera:
    """Monotone cubic interpolation, which never overshoots a pose. A keyframe inherits what it leaves unset."""
    from scipy.interpolate import PchipInterpolator

    pose = camera.pose
    poses = {}
    for keyframe in sorted(scene.camera.keyframes, key=scene.shot.time_of):
        pose |= keyframe.model_dump(exclude={"time", "frame"}, exclude_none=True)
        poses[scene.shot.time_of(keyframe)] = np.hstack(list(pose.values()))
    times = list(poses)
    values = list(poses.values())
    # Repeating the first and the last pose brings the camera to rest at both.
    curve = PchipInterpolator([times[0] - 1, *times, times[-1] + 1], [values[0], *values, values[-1]])
    x, y, z, distance, yaw, pitch, field_of_view, roll = curve(min(max(time, times[0]), times[-1])).tolist()
    return Camera(np.array([x, y, z]), distance, 0, pitch, field_of_view, (roll + 180) % 360 - 180).orbited(yaw, 0)


def _camera_from_file(file: str, scene_center: Point, time: float, aspect: float) -> Camera:
    """`time` is from the file's first frame. At another aspect ratio, the horizontal field of view is kept."""
    sample = latest_track(file)(time)
    height_scale = (sample.aspect or aspect) / aspect
    distance = float(np.clip(np.linalg.norm(scene_center - sample.placement[:3, 3]), 1, DISTANCES[1]))
    shift = (sample.shift[0] / height_scale, sample.shift[1] / height_scale)
    return Camera.placed(sample.placement, distance, sample.tan_half_fov * height_scale, shift)
