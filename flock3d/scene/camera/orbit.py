"""A camera that circles a target, and the ways to move it."""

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

LOWEST_EYE = 0.15  # m above the ground
FRAMING_HEIGHT = 0.3  # of the way up to the middle of the box, at least
PLAIN_PITCH = 38.0  # degrees
DISTANCES = (0.05, 1e6)  # m
FARTHEST_TARGET = 1e5  # m along each axis


@dataclass(frozen=True, eq=False)
class Camera:
    target: Point
    distance: float  # m
    yaw: float  # degrees; at 0 the camera looks along -z
    pitch: float  # degrees; positive looks down
    field_of_view: float  # degrees, from top to bottom
    roll: float = 0.0  # degrees; positive tips its top to the right
    shift: tuple[float, float] = (0.0, 0.0)  # of the lens, to the right and up, in half heights of the picture
    lowest: float = LOWEST_EYE  # m; a camera that would be lower slides along at this height instead

    @classmethod
    def placed(cls, placement: NDArray[Any], distance: float, spread: float, shift: tuple[float, float]) -> "Camera":
        """By a matrix for columns, (4, 4), in whose space it looks along -z. It may be underground."""
        up, back = (axis / np.linalg.norm(axis) for axis in placement[:3, 1:3].T)
        yaw, pitch = math.atan2(back[0], back[2]), math.atan2(back[1], math.hypot(back[0], back[2]))
        angles = map(math.degrees, (yaw, pitch, 2 * math.atan(spread)))
        level = cls(placement[:3, 3] - distance * back, distance, *angles)  # type: ignore[arg-type]
        roll = math.degrees(math.atan2(*(level.axes[:2] @ up)))
        return replace(level, roll=roll, shift=shift, lowest=-math.inf)

    @classmethod
    def of_scene(cls, scene: Scene, aspect: float) -> "Camera":
        """The scene's own camera. What it leaves open is chosen so that the box fills the picture."""
        given = scene.camera
        # With no sky to see the birds against, looking down fills the picture better.
        looks_down = scene.look.stage == "plain" and given.pitch == CameraSettings().pitch and not given.distance
        pitch = PLAIN_PITCH if looks_down else given.pitch
        if given.target and given.distance:
            return cls(np.array(given.target), given.distance, given.yaw, given.pitch, given.field_of_view, given.roll)
        framed = cls(np.zeros(3), 1.0, given.yaw, pitch, given.field_of_view).framing(scene.world.size, aspect)
        target = framed.target if given.target is None else np.array(given.target)
        return replace(
            framed,
            target=target,
            roll=given.roll,
            distance=given.distance or framed.distance,
            pitch=given.pitch if given.distance else framed.pitch,
        )

    @property
    def axes(self) -> NDArray[Any]:
        """Unit vectors to the right, up and ahead, as rows, (3, 3)."""
        return _axes(self.yaw, self.pitch, self.roll)

    @property
    def frame(self) -> NDArray[Any]:
        """Its turn as USD and glTF have it, (3, 3), for columns: it looks along its own -z."""
        frame: NDArray[Any] = self.axes.T * (1, 1, -1)
        return frame

    @property
    def eye(self) -> Point:
        eye: Point = self.target - self.distance * self.axes[2]
        eye[1] = max(eye[1], self.lowest)
        return eye

    @property
    def spread(self) -> float:
        """Half the picture's height, one metre from the eye, m."""
        return math.tan(math.radians(self.field_of_view) / 2)

    @property
    def pose(self) -> dict[str, Any]:
        """As the settings of a scene's camera."""
        return {
            name: np.asarray(value).tolist() for name, value in vars(self).items() if name not in ("shift", "lowest")
        }

    def project(self, points: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
        """Where points, (N, 3), are seen: right and up from the middle in half heights, (N, 2), and their depths."""
        seen = (np.asarray(points) - self.eye) @ self.axes.T
        return seen[:, :2] / (np.maximum(seen[:, 2:], 1e-9) * self.spread) - self.shift, seen[:, 2]

    def ray(self, place: ArrayLike) -> Point:
        """The unit vector from the eye through a place in the picture, given as `project` gives it."""
        ray: Point = np.append(np.add(place, self.shift) * self.spread, 1) @ self.axes
        return ray / float(np.linalg.norm(ray))

    def matrices(self, aspect: float) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The view and the projection, (4, 4), for rows. They take offsets from the eye, which stay precise far out."""
        _, up, ahead = self.axes
        near = min(max(0.005 * self.distance, 0.02), 50.0)
        view = matrix44.create_look_at(np.zeros(3), ahead, up, dtype="f4")
        projection = matrix44.create_perspective_projection(self.field_of_view, aspect, near, 1e5 * near, dtype="f4")
        projection[2, :2] = self.shift[0] / aspect, self.shift[1]
        return view, projection

    def framing(self, box_size: ArrayLike, aspect: float) -> "Camera":
        """From the same side, as close as shows the whole box."""
        half = np.asarray(box_size, float) / 2
        x, y, depth = self.axes @ (np.array(list(itertools.product((-1, 1), repeat=3))) * half).T
        distance = np.max(np.maximum(np.abs(x) / aspect, np.abs(y)) * 1.04 / self.spread - depth)
        framed = replace(self, target=half * (0, 1, 0), distance=float(np.clip(distance, *DISTANCES)))
        # Backing away while looking up would end on the ground, from where the floor is only a line.
        lowest_pitch = -math.degrees(math.asin(min((1 - FRAMING_HEIGHT) * half[1] / framed.distance, 1)))
        return (
            framed if self.pitch > lowest_pitch - 0.5 else replace(self, pitch=lowest_pitch).framing(box_size, aspect)
        )

    def orbited(self, yaw: float, pitch: float) -> "Camera":
        return replace(self, yaw=(self.yaw + yaw + 180) % 360 - 180, pitch=min(max(self.pitch + pitch, -90), 90))

    def looking_round(self, yaw: float, pitch: float) -> "Camera":
        """Turned on the spot."""
        turned = self.orbited(yaw, pitch)
        return turned.moved(self.eye + self.distance * turned.axes[2] - self.target)

    def moved(self, offset: Point) -> "Camera":
        target = self.target + offset
        # Sinking stops at the ground, so that climbing answers at once.
        target[1] = max(target[1], min(self.target[1], LOWEST_EYE + self.distance * self.axes[2, 1]))
        return replace(self, target=target.clip(-FARTHEST_TARGET, FARTHEST_TARGET))

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, distance=min(max(self.distance * factor, DISTANCES[0]), DISTANCES[1]))

    def toward(self, other: "Camera", share: float) -> "Camera":
        """A share of the way to another camera, turning the short way round."""
        turned = self.orbited(share * ((other.yaw - self.yaw + 180) % 360 - 180), share * (other.pitch - self.pitch))
        return replace(
            turned,
            target=self.target + share * (other.target - self.target),
            distance=self.distance + share * (other.distance - self.distance),
            field_of_view=self.field_of_view + share * (other.field_of_view - self.field_of_view),
            roll=self.roll + share * ((other.roll - self.roll + 180) % 360 - 180),
            shift=other.shift,
            lowest=other.lowest,
        )

    def is_close_to(self, other: "Camera") -> bool:
        """Whether the two pictures differ by much less than a pixel."""
        shift = (np.linalg.norm(self.target - other.target) + abs(self.distance - other.distance)) / self.distance
        turn = np.abs(self.axes - other.axes).max() + abs(self.spread - other.spread)
        return bool(shift + turn < 2e-4 * self.spread)


@lru_cache(maxsize=64)  # a frame asks dozens of times
def _axes(yaw: float, pitch: float, roll: float) -> NDArray[Any]:
    yaw, pitch, roll = map(math.radians, (yaw, pitch, roll))
    right = np.array([math.cos(yaw), 0, -math.sin(yaw)])
    ahead = -np.array([math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)])
    up = np.cross(right, ahead)
    axes = np.array([math.cos(roll) * right - math.sin(roll) * up, math.cos(roll) * up + math.sin(roll) * right, ahead])
    axes.flags.writeable = False
    return axes
