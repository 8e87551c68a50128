"""A flight or tracks as a recording, for a page that cannot be live. `viewer/recording.js` plays it."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from flock3d.analysis.curves import Sample, curve
from flock3d.core.errors import Flock3DError
from flock3d.io.tracks.player import Replay
from flock3d.scene.labels import side_names
from flock3d.sim.frame import Frame, Span
from flock3d.sim.sampling import ON_A_STEP, frames_at
from flock3d.sim.simulation import Simulation
from flock3d.web.segments import bird_count, segment, split

MAX_SAMPLES = 30_000_000  # birds times frames
MAX_FRAMES = 100_000
FRAME_RATE = 60  # in a second of playback; shorter steps are not all kept
MEASURING_INTERVAL = 0.25  # s of playback
MAX_MEASUREMENTS = 400

Progress = Callable[[float], object]  # called with the share that is done


def recording_content(source: Simulation | Replay, span: Span, progress: Progress) -> dict[str, Any]:
    """Advances `source`."""
    scene = source.scene
    interval = scene.dt * max(math.floor(scene.playback.speed / FRAME_RATE / scene.dt + ON_A_STEP), 1)
    start = round(span.start / scene.dt) * scene.dt
    length = math.floor(span.seconds / interval + 100 * ON_A_STEP) + 1
    birds = source.tracks.mean_animal_count if isinstance(source, Replay) else bird_count(source.frame)
    _check_size(birds, length, interval)

    stride = max(round(MEASURING_INTERVAL * scene.playback.speed / interval), math.ceil(length / MAX_MEASUREMENTS))
    samples: list[Sample] = []

    def frames() -> Iterator[Frame]:
        times = (start + index * interval for index in range(length))
        total = 0
        for index, frame in enumerate(_frames(source, times)):
            total += bird_count(frame)
            if total > MAX_SAMPLES:  # births and events can add to the birds that were counted
                _check_size(total / (index + 1), index + 1, interval)
            if index % stride == 0:
                samples.append(Sample.of(frame).checked())
            progress(index / length)
            yield frame

    tracks = source.tracks if isinstance(source, Replay) else None
    are_renumbered = tracks is not None and not 0 <= tracks.ids[0] <= tracks.ids[-1] <= np.iinfo(np.int32).max
    all_ids = tracks.ids if tracks and are_renumbered else None
    segments = [segment(run, interval, all_ids) for run in split(frames())]
    ids = [] if tracks is None else range(len(tracks.ids)) if are_renumbered else tracks.ids.tolist()
    names = zip(ids, tracks.names if tracks else [], strict=True)
    return {
        "start": start,
        "interval": interval,
        "length": length,
        "segments": segments,
        "names": {id: name for id, name in names if name != str(id)},
        "captions": side_names(scene),
        "curves": _curves(samples),
    }


def _frames(source: Simulation | Replay, times: Iterator[float]) -> Iterator[Frame]:
    if isinstance(source, Replay):
        return (source.frame_at(min(time, source.length)) for time in times)
    return frames_at(source, times)


def _check_size(birds: float, length: int, interval: float) -> None:
    most = min(MAX_FRAMES, math.floor(MAX_SAMPLES / max(birds, 1)))
    if length > most:
        raise Flock3DError(
            f"a recording of {birds:,.0f} birds in {length:,} frames is too large for a page, which holds "
            f"{MAX_SAMPLES:,} birds times frames, and {MAX_FRAMES:,} frames. "
            f"Record at most {math.floor(10 * (most - 1) * interval) / 10:g} seconds"
        )


def _curves(samples: list[Sample]) -> dict[str, Any]:
    side_count = max(len(sample.sides) for sample in samples)
    names = dict.fromkeys(name for sample in samples for name in sample.sides[0])
    return {
        "times": np.array([sample.time for sample in samples]),
        "sides": [{name: curve(samples, name, side) for name in names} for side in range(side_count)],
    }
