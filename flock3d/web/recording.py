"""A flight or tracks as a recording, for a page that cannot be live. `viewer/playing/recording.js` plays it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from flock3d.analysis.curves import Sample, curve
from flock3d.core.declarations import Ids
from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.player import Replay
from flock3d.scene.events.schedule import ON_A_STEP
from flock3d.scene.hidden import KEY, hidden_by, resolve_ids
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.labels import side_names
from flock3d.scene.settings import Event, Scene
from flock3d.sim.frame import Frame, Span
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.sampling import frames_at
from flock3d.sim.simulation import Simulation
from flock3d.web.segments import bird_count, segment, split

MAX_SAMPLES = 30_000_000  # birds times frames
MAX_FRAMES = 100_000
FRAME_RATE = 60  # in a second of playback; shorter steps are not all kept
MEASURING_INTERVAL = 0.25  # s of playback
MAX_MEASUREMENTS = 400

Progress = Callable[[float], object]  # called with the share that is done


class Recorder:
    """Making one refuses a recording that is too large, before any of it is flown."""

    def __init__(self, source: Simulation | Replay, span: Span) -> None:
        scene = self._scene = source.scene
        self._source = source
        self._interval = scene.dt * max(math.floor(scene.playback.speed / FRAME_RATE / scene.dt + ON_A_STEP), 1)
        self._start = round(span.start / scene.dt) * scene.dt
        self._length = math.floor(span.seconds / self._interval + 100 * ON_A_STEP) + 1
        self._samples: list[Sample] = []
        birds = source.tracks.mean_animal_count if isinstance(source, Replay) else bird_count(source.frame)
        self._check_size(birds, self._length)

    def content(self, species: list[str], progress: Progress) -> dict[str, Any]:
        """Advances the source. Every frame gets these species, in this order."""
        tracks = self._source.tracks if isinstance(self._source, Replay) else None
        names = dict(zip(tracks.ids.tolist(), tracks.names, strict=True)) if tracks else {}
        all_ids = None
        if tracks and _needs_renumbering(tracks):
            all_ids = tracks.ids
            names = dict(enumerate(tracks.names))
        frames = (_with_species(frame, species) for frame in self._frames(progress))
        return {
            "start": self._start,
            "interval": self._interval,
            "length": self._length,
            "segments": [segment(run, self._interval, all_ids) for run in split(frames)],
            "names": {id: name for id, name in names.items() if name != str(id)},
            "captions": side_names(self._scene),
            "curves": _curves(self._samples),
        }

    def _frames(self, progress: Progress) -> Iterator[Frame]:
        """Some of them are measured on the way."""
        source = self._source
        times = (self._start + index * self._interval for index in range(self._length))
        if isinstance(source, Replay):
            frames: Iterator[Frame] = (source.frame_at(min(time, source.length)) for time in times)
        else:
            frames = frames_at(source, times)
        usual_stride = round(MEASURING_INTERVAL * self._scene.playback.speed / self._interval)
        stride = max(usual_stride, math.ceil(self._length / MAX_MEASUREMENTS))
        total = 0
        for index, frame in enumerate(frames):
            total += bird_count(frame)
            self._check_size(total / (index + 1), index + 1)  # births and events can add to those that were counted
            if index % stride == 0:
                self._samples.append(Sample.of(frame).checked())
            progress(index / self._length)
            yield frame

    def _check_size(self, birds: float, length: int) -> None:
        most = min(MAX_FRAMES, math.floor(MAX_SAMPLES / max(birds, 1)))
        if length > most:
            raise Flock3DError(
                f"a recording of {birds:,.0f} birds in {length:,} frames is too large for a page, which holds "
                f"{MAX_SAMPLES:,} birds times frames, and {MAX_FRAMES:,} frames. "
                f"Record at most {math.floor(10 * (most - 1) * self._interval) / 10:g} seconds"
            )


def with_page_ids(scene: Scene, tracks: TrackArrays) -> Scene:
    """The scene with the animals that it and its events hide given by the ids that they have in a page."""

    def page_ids(hidden: Ids) -> list[int]:
        is_hidden = np.isin(tracks.ids, list(resolve_ids(hidden, tracks.ids_by_name)))
        ids: list[int] = (np.flatnonzero(is_hidden) if _needs_renumbering(tracks) else tracks.ids[is_hidden]).tolist()
        return ids

    def converted(event: Event) -> Event:
        hidden = hidden_by(event, scene)
        if hidden is None:
            return event
        return event.model_copy(update={"set": flatten(event.set) | {KEY: page_ids(hidden)}})

    events = tuple(map(converted, scene.events))
    return with_changes(scene, {KEY: page_ids(scene.look.hidden)}).model_copy(update={"events": events})


def _needs_renumbering(tracks: TrackArrays) -> bool:
    """A page's ids have 32 bits."""
    return not 0 <= tracks.ids[0] <= tracks.ids[-1] <= np.iinfo(np.int32).max


def _with_species(frame: Frame, names: list[str]) -> Frame:
    species = {name: frame.species[name] if name in frame.species else frame.birds.empty() for name in names}
    return replace(frame, species=species, second=frame.second and _with_species(frame.second, names))


def _curves(samples: list[Sample]) -> dict[str, Any]:
    side_count = max(len(sample.sides) for sample in samples)
    names = dict.fromkeys(name for sample in samples for name in sample.sides[0])
    return {
        "times": np.array([sample.time for sample in samples]),
        "sides": [{name: curve(samples, name, side) for name in names} for side in range(side_count)],
    }
