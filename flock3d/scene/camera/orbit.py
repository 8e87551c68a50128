"""An orbit camera: its projection, and the ways to move it."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyrr import matrix44

from flock3d.scene.settings import Scene
from flock3d.scene.settings.view import CameraSettings

Point = NDArray[Any]  # (3,) m

MIN_EYE_HEIGHT = 0.15  # m above the ground
MIN_FRAMING_HEIGHT = 0.3  # of the eye when it frames the box, as a fraction of the height of the box's centre
FRAMING_MARGIN = 1.04
PLAIN_STAGE_PITCH = 38.0  # degrees
SENSOR_HEIGHT = 0.036 * 9 / 16  # m, of a 16:9 picture on a full-frame sensor
DISTANCES = (0.05, 1e6)  # m
MAX_TARGET_COORDINATE = 1e5  # m


@dataclass(frozen=True, eq=False)
class Camera:
    target: Point
    distance: float  # m
    yaw: float  # degrees; at 0 the camera looks along -z
    pitch: float  # degrees; positive looks down
    field_of_view: float  # degrees, vertical
    roll: float = 0.0  # degrees; positive tips its top to the right
    shift: tuple[float, float] = (0.0, 0.0)  # of the lens, to the right and up, in half heights of the picture
    min_height: float = MIN_EYE_HEIGHT  # m; the eye is clamped to this

    @classmethod
    def placed(
        cls, transform: NDArray[Any], distance: float, tan_half_fov: float, shift: tuple[float, float]
    ) -> "Camera":
        """From a camera-to-world matrix, (4, 4), for column vectors and looking along -z. It may be underground."""
        up, back = (axis / np.linalg.norm(axis) for axis in transform[:3, 1:3].T)
        unrolled = cls(
            target=transform[:3, 3] - distance * back,
            distance=distance,
            yaw=math.degrees(math.atan2(back[0], back[2])),
            pitch=math.degrees(math.atan2(back[1], math.hypot(back[0], back[2]))),
            field_of_view=math.degrees(2 * math.atan(tan_half_fov)),
        )
        roll = math.degrees(math.atan2(*(unrolled.axes[:2] @ up)))
        return replace(unrolled, roll=roll, shift=shift, min_height=-math.inf)

    @classmethod
    def of_scene(cls, scene: Scene, aspect: float) -> "Camera":
        """The scene's own camera. A target or distance that is not set is chosen so that the box fills the picture."""
        given = scene.camera
        if given.target and given.distance:
            return cls(np.array(given.target), given.distance, given.yaw, given.pitch, given.field_of_view, given.roll)
        # With no sky to see the birds against, looking down fills the picture better.
        looks_down = scene.look.stage == "plain" and given.pitch == CameraSettings().pitch and not given.distance
        pitch = PLAIN_STAGE_PITCH if looks_down else given.pitch
        framed = cls(np.zeros(3), 1.0, given.yaw, pitch, given.field_of_view).framing(scene.world.size, aspect)
        return replace(
            framed,
            target=framed.target if given.target is None else np.array(given.target),
            roll=given.roll,
            distance=given.distance or framed.distance,
            pitch=given.pitch if given.distance else framed.pitch,
        )

    @property
    def axes(self) -> NDArray[Any]:
        """Unit vectors to the right, up and ahead, as rows, (3, 3)."""
        return _axes(self.yaw, self.pitch, self.roll)

    @property
    def orientation(self) -> NDArray[Any]:
        """The rotation matrix as USD and glTF define it, (3, 3): for column vectors, and looking along -z."""
        matrix: NDArray[Any] = self.axes.T * (1, 1, -1)
        return matrix

    @property
    def eye(self) -> Point:
        eye: Point = self.target - self.distance * self.axes[2]
        eye[1] = max(eye[1], self.min_height)
        return eye

    @property
    def tan_half_fov(self) -> float:
        """Half the picture's height at a depth of 1."""
        return math.tan(math.radians(self.field_of_view) / 2)

    @property
    def focal_length(self) -> float:
        """Of the lens that gives this field of view, m."""
        return SENSOR_HEIGHT / 2 / self.tan_half_fov

    @property
    def pose(self) -> dict[str, Any]:
        """The values for a scene's `camera` settings. A target too near for those is moved ahead, and the eye stays."""
        shortfall = max(DISTANCES[0] - self.distance, 0)
        allowed = replace(
            self, target=self.target + shortfall * self.axes[2], distance=max(self.distance, DISTANCES[0])
        )
        names = ("target", "distance", "yaw", "pitch", "field_of_view", "roll")
        return {name: np.asarray(getattr(allowed, name)).tolist() for name in names}

    def project(self, points: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
        """The screen positions, (N, 2), and depths of points, (N, 3): right and up from the centre, in half heights."""
        in_view = (np.asarray(points) - self.eye) @ self.axes.T
        return in_view[:, :2] / (np.maximum(in_view[:, 2:], 1e-9) * self.tan_half_fov) - self.shift, in_view[:, 2]

    def ray(self, screen_position: ArrayLike) -> Point:
        """The unit vector from the eye through a screen position, in the units of `project`."""
        ray: Point = np.append(np.add(screen_position, self.shift) * self.tan_half_fov, 1) @ self.axes
        return ray / float(np.linalg.norm(ray))

    def matrices(self, aspect: float) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The view and projection matrices, for row vectors that are relative to the eye, and so precise far out."""
        near = min(max(0.005 * self.distance, 0.02), 50.0)
        view = matrix44.create_from_matrix33(self.orientation, dtype="f4")
        projection = matrix44.create_perspective_projection(self.field_of_view, aspect, near, 1e5 * near, dtype="f4")
        projection[2, :2] = self.shift[0] / aspect, self.shift[1]
        return view, projection

    def framing(self, box_size: ArrayLike, aspect: float) -> "Camera":
        """The closest camera that shows the whole box from the same direction."""
        half = np.asarray(box_size, float) / 2
        corners = np.array(list(itertools.product((-1, 1), repeat=3))) * half
        x, y, depth = self.axes @ corners.T
        distance = np.max(np.maximum(np.abs(x) / aspect, np.abs(y)) * FRAMING_MARGIN / self.tan_half_fov - depth)
        framed = replace(self, target=half * (0, 1, 0), distance=float(np.clip(distance, *DISTANCES)))
        # Backing away while looking up would end on the ground, from where the floor is only a line.
        min_pitch = -math.degrees(math.asin(min((1 - MIN_FRAMING_HEIGHT) * half[1] / framed.distance, 1)))
        if self.pitch > min_pitch - 0.5:
            return framed
        return replace(self, pitch=min_pitch).framing(box_size, aspect)

    def orbited(self, yaw: float, pitch: float) -> "Camera":
        """Rotated about the target by so many degrees."""
        return replace(self, yaw=_wrap_degrees(self.yaw + yaw), pitch=min(max(self.pitch + pitch, -90), 90))

    def rotated_about_eye(self, yaw: float, pitch: float) -> "Camera":
        """Rotated about the eye by so many degrees."""
        orbited = self.orbited(yaw, pitch)
        return orbited.moved(self.eye + self.distance * orbited.axes[2] - self.target)

    def moved(self, offset: Point) -> "Camera":
        target = self.target + offset
        # The target stops sinking once the eye is on the ground, so that climbing responds at once.
        target[1] = max(target[1], min(self.target[1], MIN_EYE_HEIGHT + self.distance * self.axes[2, 1]))
        return replace(self, target=target.clip(-MAX_TARGET_COORDINATE, MAX_TARGET_COORDINATE))

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, distance=min(max(self.distance * factor, DISTANCES[0]), DISTANCES[1]))

    def toward(self, other: "Camera", t: float) -> "Camera":
        """Interpolate linearly from this camera, at 0, to another, at 1. Angles go the short way round."""
        return replace(
            self.orbited(t * _wrap_degrees(other.yaw - self.yaw), t * (other.pitch - self.pitch)),
            target=self.target + t * (other.target - self.target),
            distance=self.distance + t * (other.distance - self.distance),
            field_of_view=self.field_of_view + t * (other.field_of_view - self.field_of_view),
            roll=self.roll + t * _wrap_degrees(other.roll - self.roll),
            shift=other.shift,
            min_height=other.min_height,
        )

    def is_close_to(self, other: "Camera") -> bool:
        """Whether the two pictures differ by much less than a pixel."""
        parallax = (np.linalg.norm(self.target - other.target) + abs(self.distance - other.distance)) / self.distance
        angle = np.abs(self.axes - other.axes).max() + abs(self.tan_half_fov - other.tan_half_fov)
        return bool(parallax + angle < 2e-4 * self.tan_half_fov)


def _wrap_degrees(angle: float) -> float:
    return (angle + 180) % 360 - 180


@lru_cache(maxsize=64)  # drawing one frame asks for them dozens of times
def _axes(yaw: float, pitch: float, roll: float) -> NDArray[Any]:
    yaw, pitch, roll = map(math.radians, (yaw, pitch, roll))
    right = np.array([math.cos(yaw), 0, -math.sin(yaw)])
    ahead = -np.array([math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)])
    up = np.cross(right, ahead)
    axes = np.array([math.cos(roll) * right - math.sin(roll) * up, math.cos(roll) * up + math.sin(roll) * right, ahead])
    axes.flags.writeable = False
    return axes
