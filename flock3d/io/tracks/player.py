"""Playing tracks. A replay answers the same calls as a simulation with a timeline, so the window takes either."""

import math
from dataclasses import replace

import numpy as np

from flock3d.behaviors.columns import Settling, State
from flock3d.behaviors.integrators.wings import BEATS_COUNTED, beats_per_second, effort_for
from flock3d.behaviors.rng import trait
from flock3d.core.errors import Flock3DError
from flock3d.core.setting_types import ANYWHERE
from flock3d.geometry.vectors import Indices, Scalars, cross, left_of, length, normalize, reject, smoothstep
from flock3d.io.tracks.history import History, without_keys
from flock3d.io.tracks.loading import arrays_for, period_of
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene
from flock3d.scene.settings.species import Species, species_of
from flock3d.scene.world.box import Box
from flock3d.scene.world.world import build_world
from flock3d.sim.birds import Birds
from flock3d.sim.frame import Frame
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.timeline import Fork, Timeline

BRIDGED = 1.0  # s on the screen; a bird is drawn flying on through a gap this short, though it is not measured there


class Replay:
    cues: tuple[Event, ...] = ()
    all_cues = cues

    def __init__(self, scene: Scene, tracks: TrackArrays | None = None) -> None:
        self.tracks = tracks or arrays_for(scene)
        if np.abs(self.tracks.positions).max() > ANYWHERE[1]:
            raise Flock3DError(
                f"{scene.tracks.file}: the tracks reach further than {ANYWHERE[1]:,} {self.tracks.units.length} from "
                "their middle, which is too far to draw. They can still be analyzed"
            )
        self._history, self.dt, self.fork = History(scene), scene.dt, Fork(0.0)
        self.length = self.end = self.tracks.duration  # s
        self._world, self._steps = build_world(scene), 0
        self._route = (
            None
            if self.tracks.is_own or not self.tracks.flies
            else np.array([each.mean(axis=1) for each in self.tracks.flocks])
        )
        self._frame: Frame | None = None

    @property
    def scene(self) -> Scene:
        """As its events have left it by now."""
        return self._history.at(min(self._steps * self.dt, self.length))

    @property
    def frame(self) -> Frame:
        self._frame = self._frame or self.frame_at(min(self._steps * self.dt, self.length))
        return self._frame

    @property
    def memory(self) -> dict[int, int]:
        return {id(self.tracks): 4 * self.tracks.positions.nbytes}  # with velocities, headings and ups

    def frame_at(self, time: float) -> Frame:
        scene = self._history.at(time)
        world = self._world = build_world(scene, self._world)
        bridged = BRIDGED * scene.playback.speed
        _, before, after, shares = self.tracks.around(np.array([time]), bridged)
        species = np.array(self.tracks.species)[self.tracks.kinds[self.tracks.owners[before]]]
        birds = {}
        for name, settings in (species_of(self._history.opening) | species_of(scene)).items():
            own = species == name
            birds[name] = self._birds(
                before[own], after[own], shares[own].astype(np.float32), time, settings, world.box
            )
        return Frame(time, birds, scene, world, route=self._route, units=self.tracks.units)

    def name_of(self, id: int) -> str:
        return self.tracks.names[int(np.searchsorted(self.tracks.ids, id))]

    def step(self, count: int = 1) -> None:
        self._steps, self._frame = min(max(self._steps + count, 0), math.ceil(self.length / self.dt - 1e-6)), None

    def step_back(self) -> None:
        self.step(-1)

    def seek(self, time: float) -> None:
        self.step(round(time / self.dt) - self._steps)

    def reset(self) -> None:
        self.seek(0)

    def set(self, changes: Changes) -> None:
        """A change holds from start to end, whatever the events say."""
        before = self._history.opening
        scene = with_changes(without_keys(before, flatten(changes)), changes)
        world = build_world(scene, self._world)
        if scene.tracks.file and period_of(scene.world) != period_of(before.world):
            self.tracks, self._frame = arrays_for(scene), None
        self._history, self._world = History(scene), world
        if self._frame:  # the same birds, which need not be uploaded again
            self._frame = replace(self._frame, scene=self.scene, world=build_world(self.scene, self._frame.world))

    def take(self, with_camera_moves: bool) -> Scene:
        return self._history.opening

    def _birds(
        self, before: Indices, after: Indices, shares: Scalars, time: float, species: Species, box: Box
    ) -> Birds:
        tracks = self.tracks

        def mixed(values: Scalars) -> Scalars:
            mixture: Scalars = values[..., before] + shares * (values[..., after] - values[..., before])
            return mixture

        positions, velocities = (each.T.astype(np.float32) for each in tracks.between(before, after, shares, box))
        ids, headings = tracks.ids[tracks.owners[before]], normalize(mixed(tracks.headings), tracks.headings[:, before])
        if tracks.wings is None:
            sat, sits = (tracks.states[end] == State.PERCHED for end in (before, after))
            is_slow = smoothstep(0.8 * species.usual_speed, 0.3 * species.usual_speed, length(velocities.T))
            rearing = is_slow * (tracks.states[before] != State.FLYING)
            phases = trait(ids, 0) + beats_per_second(species.model.size, ids) * time
            efforts = effort_for(headings[1])
            settling = np.maximum(rearing, Settling.FOLDED.value * (sat * (1 - shares) + sits * shares))
        else:
            first, last = tracks.wings[0, [before, after]]
            phases = first + shares * ((last - first) % BEATS_COUNTED)
            efforts, settling = mixed(tracks.wings[1]), mixed(tracks.wings[2])
        return Birds(
            ids=ids,
            positions=positions,
            velocities=velocities,
            headings=headings.T,
            ups=normalize(reject(mixed(tracks.ups), headings), lambda: cross(headings, left_of(headings))).T,
            states=tracks.states[before],
            wing_phases=(phases % BEATS_COUNTED).astype(np.float32),
            efforts=efforts,
            settling=settling,
        )


Player = Timeline | Replay


def player_of(scene: Scene) -> Player:
    return Replay(scene) if scene.tracks.file else Timeline(scene)
