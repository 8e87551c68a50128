"""Where the camera is: the scene says where it should be, and the picture glides after that."""

import math
from dataclasses import replace

import numpy as np

from flock3d.geometry.vectors import smoothstep
from flock3d.scene.camera.files import latest_track
from flock3d.scene.camera.orbit import DISTANCES, Camera, Point
from flock3d.scene.settings import Scene
from flock3d.scene.settings.view import CameraSettings, Keyframe
from flock3d.sim.frame import Frame, Individual, sides

AT_HAND = 14.0  # 1/s, the rate at which the camera closes on where the user has put it
GLIDING = 3.5  # 1/s, after a change of mode or bird, and when following
GLIDE_LASTS = 1.5  # s
GLIDE_GATHERS = 0.4  # s to get up to speed
LONGEST_CARRY = 2.0  # simulated s between pictures over which it keeps pace with a flock; more is a jump
ORBIT_SPEED = 4.0  # degrees a simulated second
BEAK = 0.3  # wingspans ahead of a bird's middle
RETURNING = 0.25  # of a loop, in which a camera goes back to where it began
FOLLOWING = ("chase", "predator", "eyes")


def subject(frame: Frame) -> Individual | None:
    """The one that the camera follows: the selected, or else the first."""
    scene, mode = frame.scene, frame.scene.camera.mode
    if mode not in FOLLOWING:
        return None
    selected = frame.find(scene.look.selected)
    if selected and (mode != "predator" or selected.species.hunts):
        return selected
    hunters = [(birds, species) for birds, species in frame.groups if species.hunts and mode == "predator"]
    return next((Individual(birds, 0, species) for birds, species in hunters + frame.flocks if len(birds)), None)


def is_scripted(settings: CameraSettings) -> bool:
    return settings.mode == "free" and settings.scripted and bool(settings.keyframes or settings.file)


def _on_keyframes(camera: Camera, keyframes: tuple[Keyframe, ...], time: float) -> Camera:
    """A curve that never overshoots a pose, and is at rest at the first and the last."""
    from scipy.interpolate import PchipInterpolator

    pose, poses = camera.pose, {}
    for keyframe in sorted(keyframes, key=lambda each: each.time):
        pose |= keyframe.model_dump(exclude={"time"}, exclude_none=True)
        poses[keyframe.time] = np.hstack(list(pose.values()))
    times, values = list(poses), list(poses.values())
    curve = PchipInterpolator([times[0] - 1, *times, times[-1] + 1], [values[0], *values, values[-1]])
    x, y, z, distance, yaw, pitch, field_of_view, roll = curve(min(max(time, times[0]), times[-1])).tolist()
    return Camera(np.array([x, y, z]), distance, 0, pitch, field_of_view, (roll + 180) % 360 - 180).orbited(yaw, 0)


def _on_its_track(settings: CameraSettings, middle: Point, time: float, aspect: float) -> Camera:
    """In a picture of another shape than it was made for, it sees as much from side to side."""
    take = latest_track(settings.file)(time - settings.starts_at)
    taller = (take.aspect or aspect) / aspect
    distance = float(np.clip(np.linalg.norm(middle - take.placement[:3, 3]), 1, DISTANCES[1]))
    return Camera.placed(
        take.placement, distance, take.spread * taller, (take.shift[0] / taller, take.shift[1] / taller)
    )


def _at_a_time(scene: Scene, time: float, aspect: float) -> Camera:
    """A camera that pays the birds no heed."""
    settings, camera = scene.camera, Camera.of_scene(scene, aspect)
    if is_scripted(settings) and settings.file:
        return _on_its_track(settings, camera.target, time, aspect)
    if is_scripted(settings):
        return _on_keyframes(camera, settings.keyframes, time)
    return camera.orbited(ORBIT_SPEED * time, 0) if settings.mode == "orbit" else camera


def wanted_camera(frame: Frame, aspect: float) -> Camera:
    settings, camera = frame.scene.camera, _at_a_time(frame.scene, frame.scene_time, aspect)
    if frame.loop:
        start, seconds = frame.loop
        time = start + (frame.time - start) % seconds  # the rehearsal has the same moves
        now, round_before = (_at_a_time(frame.scene, each, aspect) for each in (time, time - seconds))
        camera = now.toward(round_before, float(smoothstep(1 - RETURNING, 1, np.array((time - start) / seconds))))
    if settings.mode == "track" and len(frame.flocks[0][0]):
        return replace(camera, target=frame.overview().center)
    if not (found := subject(frame)):
        return camera
    position, span, (x, y, z) = found.position, found.wingspan, found.alone.headings[0].tolist()
    behind = replace(camera, target=position, yaw=math.degrees(math.atan2(-x, -z)), pitch=0)
    if settings.mode == "eyes":
        looking = replace(behind, pitch=-math.degrees(math.asin(min(max(y, -1), 1))), distance=0.1 * span)
        return replace(looking, target=position + (BEAK + 0.1) * span * looking.axes[2])
    return replace(behind, distance=settings.chase_distance * span).orbited(settings.chase_yaw, settings.chase_pitch)


class Director:
    def __init__(self) -> None:
        self._shown: Camera | None = None
        self._shot: tuple[str, int | None] = ("", None)  # the mode, and the id that is followed
        self._anchor: Point = np.zeros(3)  # where that bird was
        self._time = self._glide_left = 0.0  # s
        self._second: Director | None = None

    @property
    def on_its_rails(self) -> bool:
        """Whether the camera is exactly where its keyframes put it."""
        return self._shot[0] == "scripted" and not self._glide_left

    def cameras(self, frame: Frame, aspect: float, seconds: float) -> list[Camera]:
        """One for each side. They are the same, unless each has its own flock or bird to follow."""
        first = self.camera(frame, aspect, seconds)
        if not (frame.second and frame.scene.camera.mode in ("track", *FOLLOWING)):
            self._second = None
            return [first] * len(sides(frame))
        self._second = self._second or Director()
        return [first, self._second.camera(frame.second, aspect, seconds)]

    def camera(self, frame: Frame, aspect: float, seconds: float) -> Camera:
        """The camera for this frame, so many seconds after the last."""
        wanted, found = wanted_camera(frame, aspect), subject(frame)
        shot = (
            "scripted" if is_scripted(frame.scene.camera) else frame.scene.camera.mode,
            int(found.birds.ids[found.row]) if found else None,
        )
        anchor = found.position if found else np.zeros(3)
        shown = self._shown or wanted
        if shot == self._shot:
            # The camera is carried along with its bird, so that easing never leaves it behind.
            shown = replace(shown, target=shown.target + anchor - self._anchor)
        if (
            shot == self._shot == ("track", None)
            and len(frame.flocks[0][0])
            and 0 < frame.time - self._time < LONGEST_CARRY
        ):
            drift = frame.overview().velocity * (frame.time - self._time)
            shown = replace(shown, target=shown.target + drift)
        self._glide_left = max(self._glide_left - seconds, 0) if shot == self._shot else GLIDE_LASTS * bool(self._shown)
        rate = GLIDING if self._glide_left or shot[0] in ("track", "chase", "predator") else AT_HAND
        rate *= min((GLIDE_LASTS - self._glide_left) / GLIDE_GATHERS, 1)
        self._shot, self._anchor, self._time = shot, anchor, frame.time
        # The glide ends exactly, so that a paused picture stands still.
        arrived = self.on_its_rails or shown.is_close_to(wanted)
        self._shown = wanted if arrived else shown.toward(wanted, -math.expm1(-rate * seconds))
        return self._shown
