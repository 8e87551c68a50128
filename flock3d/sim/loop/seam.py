"""The seam of one run: the birds from the loop's end, flown on until each has faded into its reference."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from flock3d.scene.keys import with_changes
from flock3d.scene.settings.species import Species
from flock3d.sim.advance import advance
from flock3d.sim.changes import move_to_world, out_of_moving_meshes
from flock3d.sim.frame import Frame, frame_of
from flock3d.sim.loop.crossfade import FADE_SECONDS, Crossfade
from flock3d.sim.loop.tracking import SEAM
from flock3d.sim.state import RunState

ClipBeats = Callable[[Species], float]  # the number of wingbeats in which a species' flight clip repeats


class Seam:
    def __init__(self, end: RunState, reference: RunState, loop_steps: int, clip_beats: ClipBeats) -> None:
        # Birds land only in stop mode, and here the reference decides when they do.
        stop_modes = {f"species.{name}.perching.stop_mode": True for name in end.scene.species}
        scene = with_changes(end.scene, {"perching.stop_mode": True} | stop_modes)
        run = replace(end, scene=scene, variant=SEAM, plan=None, animation_lag=end.steps - reference.steps)
        self._run: RunState | None = out_of_moving_meshes(run)  # None once all have faded
        self._deadline = end.time + loop_steps * reference.dt - FADE_SECONDS
        self._clip_beats = clip_beats
        self._fades: dict[str, Crossfade] = {}
        self._set_reference(reference)

    @property
    def slides(self) -> bool:
        return any(fade.slides for fade in self._fades.values())

    def step(self, reference: RunState) -> None:
        if self._run:
            self._run = advance(self._run)
            self._set_reference(reference)

    def blend(self, reference: Frame) -> Frame:
        """The reference's frame, with the seam's birds in place of those that have not yet caught up."""
        run = self._run
        if not run:
            return reference
        tracking = frame_of(run).species
        species = dict(reference.species)
        for birds, settings in reference.groups:
            name = settings.name
            if len(birds) and name in tracking and np.array_equal(birds.ids, tracking[name].ids):
                if name not in self._fades:
                    self._fades[name] = Crossfade(len(birds), settings, self._clip_beats(settings))
                species[name] = self._fades[name].blend(tracking[name], birds, run, self._deadline)
        if all(fade.is_over(run.time) for fade in self._fades.values()):
            self._run = None
        return replace(reference, species=species)

    def _set_reference(self, reference: RunState) -> None:
        assert self._run
        run = self._run if self._run.world is reference.world else move_to_world(self._run, reference.world)
        self._run = replace(run, reference=reference.population)
