"""Making a page: a live one if the scene allows that, and otherwise a recording."""

import hashlib
import html
import math
import os
from dataclasses import dataclass, field
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import user_path
from flock3d.core.files.writing import atomic_write
from flock3d.io.tracks.player import Replay
from flock3d.scene.file_checks import check_files
from flock3d.scene.files.storage import published_text
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.simulation import Simulation
from flock3d.web import interface, view
from flock3d.web.document import document
from flock3d.web.live import NotLiveError, live_content
from flock3d.web.picture import picture_content, poster
from flock3d.web.recording import Progress, recording_content

DEFAULT_SECONDS = 10  # of a scene's recording
NOTEBOOK_HEIGHT = 600  # CSS pixels


@dataclass(frozen=True)
class Page:
    """One HTML file that needs nothing else. Jupyter shows it."""

    html: str = field(repr=False)
    live: bool
    summary: str  # which of the two it is, and why

    def save(self, path: str | os.PathLike[str]) -> None:
        with atomic_write(user_path(path)) as draft:
            draft.write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        style = f"width: 100%; height: {NOTEBOOK_HEIGHT}px; border: 0"
        return f'<div><iframe title="flock3d" style="{style}" srcdoc="{html.escape(self.html)}"></iframe></div>'


def make_page(
    scene: Scene,
    title: str,
    tracks: TrackArrays | None = None,
    start: float = 0,
    seconds: float | None = None,
    progress: Progress = lambda _: None,
) -> Page:
    """`start` and `seconds` choose the part that a recording has; by default all of the tracks."""
    check_files(scene)
    source = Replay(scene, tracks) if tracks or scene.tracks.file else Simulation(scene)
    first = source.frame
    if isinstance(source, Replay):
        return _recorded_page(source, scene, title, _span_of(source, start, seconds), "these are tracks", progress)
    try:
        live = live_content(scene)
    except NotLiveError as error:
        span = Span(start, DEFAULT_SECONDS if seconds is None else seconds)
        return _recorded_page(source, scene, title, span, str(error), progress)
    content = {
        "live": live,
        "controls": interface.controls(live["settings"]),
        "lesson": interface.lesson_steps(scene),
        "digest": hashlib.sha256(published_text(scene).encode()).hexdigest(),
        "compare": view.carried(scene.compare.set),
        "period": first.world.box.period[:, 0].tolist(),
        "canLand": len(first.world.perches) > 0,
        "cameraPath": view.camera_path(first, None),
    }
    summary = "Live: the flock is simulated in the browser, and flies exactly as it does in flock3d."
    return _page(scene, first, title, summary, content)


def _span_of(replay: Replay, start: float, seconds: float | None) -> Span:
    if start > replay.length:
        raise Flock3DError(f"a start at {start:g} s is past the end of the tracks, which last {replay.length:g} s")
    return Span(start, min(math.inf if seconds is None else seconds, replay.length - start))


def _recorded_page(
    source: Simulation | Replay, scene: Scene, title: str, span: Span, reason: str, progress: Progress
) -> Page:
    first = source.frame
    content = {
        "recording": recording_content(source, span, progress),
        "cameraPath": view.camera_path(first, span.start + span.seconds),
        "lesson": [],
    }
    summary = f"A recording of {span.seconds:.4g} {first.units.time}, since {reason}."
    summary += " Its lesson needs a live flock, and is left out." if scene.lesson else ""
    return _page(scene, first, title, summary, content)


def _page(scene: Scene, first: Frame, title: str, summary: str, content: dict[str, Any]) -> Page:
    is_live = "live" in content
    shared = {
        "description": scene.description,
        "summary": summary,
        "view": view.view_settings(scene),
        "cues": view.cues(scene),
        "quantities": interface.quantities(first, is_live),
        "picture": picture_content(scene, first),
        **interface.wording(first),
    }
    return Page(document(title, shared | content, poster(first)), is_live, summary)
