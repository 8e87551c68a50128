"""Tracks as the analyses read them: a stream of snapshots."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flock3d.analysis.snapshots import Snapshots
from flock3d.core.errors import Flock3DError
from flock3d.geometry.vectors import Scalars
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.view import Measures
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Frame
from flock3d.sim.recording.arrays import TrackArrays


@dataclass(frozen=True, eq=False)
class Dataset:
    arrays: TrackArrays
    scene: Scene  # before any of its events
    # The sample times, (T,) s, split wherever an event changes the world or the table `measures`, with the scene then.
    spans: Sequence[tuple[Scene, Scalars]]
    frame_at: Callable[[float], Frame]  # what was recorded at one of those times, for observables
    progress: Callable[[float], object] = lambda _: None  # is told the fraction of the tracks that has been read

    def chunks(self, species: str | None) -> Iterator[Snapshots]:
        """The snapshots of one species, in time order. None means the species that the scene measures."""
        return (snapshots for snapshots, _ in self.chunks_with_settings(species))

    def chunks_with_settings(self, species: str | None) -> Iterator[tuple[Snapshots, Measures]]:
        """The same chunks, each with the settings that held at its times."""
        arrays = self.arrays
        self._check_species(species)
        for scene, times in self.spans:
            box = Box.of(scene.world)
            for snapshots in Snapshots.from_tracks(arrays, species or scene.measures.species, box, times):
                yield snapshots, scene.measures
                self.progress(snapshots.times[-1] / (arrays.duration or 1))

    def species_to_measure(self, species: str | None) -> str:
        """For an analysis that follows animals through time, and so keeps to the scene's first choice."""
        self._check_species(species)
        return species or self.spans[0][0].measures.species

    def every(self, stride: int) -> "Dataset":
        """The same tracks, read only at every so many of their times."""
        kept = self.arrays.sample_times[::stride]
        spans = [(scene, times[np.isin(times, kept)]) for scene, times in self.spans]
        return replace(self, spans=[(scene, times) for scene, times in spans if len(times)])

    def _check_species(self, species: str | None) -> None:
        if species not in (None, ALL, *self.arrays.species):
            raise Flock3DError(f"there is no species {species!r}; these tracks have {', '.join(self.arrays.species)}")


def animal_ids(arrays: TrackArrays) -> NDArray[Any]:
    """(B,): the ids that tables show. They are integers if the file's are, and otherwise its names."""
    is_numbered = arrays.names == [str(number) for number in arrays.ids.tolist()]
    return arrays.ids if is_numbered else np.array(arrays.names, object)


def duration_text(arrays: TrackArrays) -> str:
    """Such as "12.5 s", or "300 frames" if the frame rate is unknown."""
    return f"{arrays.duration:g} {'s' if arrays.units.time == 's' else 'frames'}"
