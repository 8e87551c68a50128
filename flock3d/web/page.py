"""Making a page: a live one if the scene allows that, and otherwise a recording."""

import hashlib
import html
import math
from dataclasses import dataclass, field, replace
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files.paths import FilePath, user_path
from flock3d.core.files.writing import atomic_write
from flock3d.io.exports.base import DEFAULT_FPS
from flock3d.io.tracks.playback.track_scenes import add_late_species
from flock3d.io.tracks.player import Replay
from flock3d.scene.file_checks import check_files
from flock3d.scene.files.descriptions import recording_description, true_description
from flock3d.scene.files.storage import published_text
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, Span
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.sampling import shot_seconds, shot_start
from flock3d.sim.simulation import Simulation
from flock3d.web import interface, view
from flock3d.web.document import document
from flock3d.web.live import NotLiveError, live_content
from flock3d.web.live.offers import flight_changes
from flock3d.web.picture import picture_content, poster
from flock3d.web.recording import Progress, Recorder, with_page_ids

DEFAULT_SECONDS = (10, 60)  # the least and the most, for a scene's recording
SECONDS_AFTER_EVENTS = 5
LIVE_SUMMARY = "Live: the flock is simulated in the browser, and flies exactly as it does on the desktop."
NOTEBOOK_HEIGHT = 600  # CSS pixels


@dataclass(frozen=True)
class Page:
    """One HTML file that needs nothing else. Jupyter shows it."""

    html: str = field(repr=False)
    live: bool
    summary: str  # which of the two it is, and why

    def save(self, path: FilePath) -> None:
        with atomic_write(user_path(path)) as draft:
            draft.write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        style = f"width: 100%; height: {NOTEBOOK_HEIGHT}px; border: 0"
        return f'<div><iframe title="flock3d" style="{style}" srcdoc="{html.escape(self.html)}"></iframe></div>'


def make_page(
    scene: Scene,
    title: str,
    tracks: TrackArrays | None = None,
    start: float | None = None,
    seconds: float | None = None,
    progress: Progress = lambda _: None,
) -> Page:
    """`start` and `seconds` choose the part that a recording has; by default the shot, or all of the tracks."""
    require("draw", "making a page")
    check_files(scene)
    start = shot_start(scene) if start is None else start
    seconds = shot_seconds(scene, DEFAULT_FPS) if seconds is None else seconds
    if tracks or scene.tracks.file:
        replay = Replay(scene, tracks)
        scene = with_page_ids(scene, replay.tracks)
        return _recorded_page(replay, scene, title, _span_of(replay, start, seconds), "it plays tracks", progress)
    sim = Simulation(scene)
    try:
        live = live_content(scene)
    except NotLiveError as error:
        span = Span(start, _default_seconds(scene, start) if seconds is None else seconds)
        return _recorded_page(sim, scene, title, span, str(error), progress)
    first = sim.frame
    summary = LIVE_SUMMARY + _plate_note(scene)
    content = _shared_content(scene, first, is_live=True) | {
        "live": live,
        "description": true_description(scene),
        "summary": summary,
        "controls": interface.controls(scene, live),
        "lesson": interface.lesson_steps(scene, live["settings"]),
        "digest": hashlib.sha256(published_text(scene).encode()).hexdigest(),
        "compare": flight_changes(scene.compare.set, scene),
        "period": first.world.box.period[:, 0].tolist(),
        "perchCount": len(first.world.perches),
    }
    return Page(document(title, content, poster(first)), True, summary)


def _plate_note(scene: Scene) -> str:
    return " Its look.plate is left out, and it shows the stage." if scene.look.plate else ""


def _default_seconds(scene: Scene, start: float) -> float:
    """Long enough to show what the scene's events do."""
    least, most = DEFAULT_SECONDS
    end = max((scene.shot.time_of(event) + event.over for event in scene.events), default=0) + SECONDS_AFTER_EVENTS
    return min(max(end - start, least), most)


def _span_of(replay: Replay, start: float, seconds: float | None) -> Span:
    if start > replay.length:
        raise Flock3DError(f"a start at {start:g} s is past the end of the tracks, which last {replay.length:g} s")
    return Span(start, min(math.inf if seconds is None else seconds, replay.length - start))


def _recorded_page(
    source: Simulation | Replay, scene: Scene, title: str, span: Span, reason: str, progress: Progress
) -> Page:
    recorder = Recorder(source, span)
    first = _with_late_species(source.frame, scene)
    summary = f"A recording of {span.seconds:.4g} {first.units.time}, since {reason}."
    summary += " Its lesson needs a live flock, and is left out." if scene.lesson else ""
    summary += _plate_note(scene)
    content = _shared_content(scene, first, is_live=False) | {
        "recording": recorder.content(list(first.scene.all_species), progress),
        "description": recording_description(scene),
        "summary": summary,
        "lesson": [],
    }
    return Page(document(title, content, poster(first)), False, summary)


def _with_late_species(frame: Frame, scene: Scene) -> Frame:
    """The picture needs, from the start, the models of the species that the scene's events bring."""
    keys = (key.split(".") for event in scene.events for key in flatten(event.set))
    names = list(dict.fromkeys(parts[1] for parts in keys if parts[0] == "species" and len(parts) > 2))
    declared = add_late_species(frame.scene.model_copy(update={"events": scene.events}), names)
    species = {name: frame.species.get(name) or frame.birds.empty() for name in declared.all_species}
    return replace(frame, scene=declared, species=species)


def _shared_content(scene: Scene, first: Frame, is_live: bool) -> dict[str, Any]:
    return {
        "view": view.view_settings(scene),
        "cues": view.cues(scene),
        "quantities": interface.quantities(first, is_live),
        "picture": picture_content(scene, first),
        **interface.wording(first),
    }
