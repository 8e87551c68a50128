"""What an export format declares about itself, and what its writer is given."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import ExtraName, require
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame

DEFAULT_FPS = 30.0


@dataclass(frozen=True)
class ExportRequest:
    path: Path
    scene: Scene
    fps: float
    frame_count: int  # of a film of the same length, so that a writer can check its limits early
    birds_only: bool = False  # leave the scenery and the camera out of a shot


class FrameWriter(Protocol):
    def __call__(self, frame: Frame, /) -> None: ...


class ShotWriter(Protocol):
    def __call__(self, frame: Frame, camera: Camera, /) -> None: ...


Writer = TypeVar("Writer", FrameWriter, ShotWriter, covariant=True)


class Opener(Protocol[Writer]):
    """Yields the function that writes each frame. The file takes its name only if the block ends without error.

    It raises `Flock3DError` as soon as it can tell that the export is beyond the format's limits.
    """

    def __call__(self, request: ExportRequest, /) -> AbstractContextManager[Writer]: ...


@dataclass(frozen=True, kw_only=True)
class ExportFormat(Generic[Writer]):
    name: str
    suffixes: tuple[str, ...]  # lower case; help texts show the first
    opener: Opener[Writer]
    extra: ExtraName | None = None  # the optional dependency that `opener` imports
    default_fps: float = DEFAULT_FPS

    def open(self, request: ExportRequest) -> AbstractContextManager[Writer]:
        if self.extra:
            require(self.extra, self.name)
        return self.opener(request)


@dataclass(frozen=True, kw_only=True)
class TrackFormat(ExportFormat[FrameWriter]):
    """Sampled at whole steps, both ends included, and needs no camera."""


@dataclass(frozen=True, kw_only=True)
class ShotFormat(ExportFormat[ShotWriter]):
    """Sampled at the times of a film's frames, each with its camera. Recorded tracks can be written too."""

    closes_loop: bool = False  # a loop ends with its first frame again, because players interpolate up to the last key

    def open(self, request: ExportRequest) -> AbstractContextManager[ShotWriter]:
        if request.scene.text.file:
            raise Flock3DError("a flock of letters cannot be written as a shot; write its tracks, or a film")
        return super().open(request)
