"""The user's camera moves during a run, which a take can keep as events."""

from dataclasses import dataclass
from typing import Any

from flock3d.scene.keys import flatten
from flock3d.scene.settings import Event, Scene

MIN_INTERVAL = 0.05  # s; the camera eases between moves, so closer ones add nothing


def moves_the_camera(key: str) -> bool:
    """The selected bird counts, since a chase camera follows it."""
    return key.startswith("camera.") or key == "look.selected"


@dataclass(frozen=True, eq=False)
class CameraMoves:
    _poses: tuple[tuple[float, dict[str, Any]], ...] = ()  # each pose's time in s, and its settings by key

    def with_pose(self, time: float, scene: Scene) -> "CameraMoves":
        """A move made in the past replaces those that came after it."""
        pose = flatten({"camera": dict(scene.camera), "look.selected": scene.look.selected})
        earlier = self._poses
        while earlier and earlier[-1][0] > time:
            earlier = earlier[:-1]
        if earlier and time < earlier[-1][0] + MIN_INTERVAL:
            time, earlier = earlier[-1][0], earlier[:-1]
        return CameraMoves((*earlier, (time, pose)))

    @property
    def first_pose(self) -> dict[str, Any]:
        return self._poses[0][1]

    @property
    def events(self) -> list[Event]:
        changes = (
            (time, {key: value for key, value in pose.items() if value != before[key]})
            for (_, before), (time, pose) in zip(self._poses, self._poses[1:], strict=False)
        )
        return [Event(time=time, set=changed) for time, changed in changes if changed]
