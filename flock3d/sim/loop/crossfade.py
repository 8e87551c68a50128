"""Crossfading one species' birds into their reference trajectories, each once it has caught up."""

from typing import Any

import numpy as np

from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD
from flock3d.engine.vectors import length, normalize, reject, smoothstep
from flock3d.scene.settings.species import Species
from flock3d.sim.birds import Birds
from flock3d.sim.state import RunState

FADE_SECONDS = 1.0
CAUGHT_UP = 0.12  # s of cruising from the reference; a fade over that distance is not noticed
TOO_FAR = 0.6  # s of cruising; a fade over that is seen as a slide
VELOCITY_WEIGHT = 0.3  # s, which turns a difference in velocity into a distance


class Crossfade:
    def __init__(self, count: int, species: Species, clip_beats: float) -> None:
        """`clip_beats` is the number of wingbeats in which the species' flight clip repeats."""
        self.slides = False  # whether any bird was too far behind when its fade had to begin
        self._species = species
        self._clip_beats = clip_beats
        self._start_times = np.full(count, np.inf)  # (N,) s
        self._whole_clips = np.zeros(count)  # (N,) beats of the phase difference that need no fading

    def is_over(self, time: float) -> bool:
        return bool((self._start_times + FADE_SECONDS <= time).all())

    def blend(self, birds: Birds, reference: Birds, run: RunState, deadline: float) -> Birds:
        """`deadline`, s, is when the fades that have not yet begun must."""
        box = run.world.box
        offsets = box.minimum_image((reference.positions - birds.positions).T)
        beats = reference.wing_phases - birds.wing_phases
        velocity_errors = length((reference.velocities - birds.velocities).T)
        lags = (length(offsets) + VELOCITY_WEIGHT * velocity_errors) / self._species.usual_speed  # s

        has_caught_up = (lags < CAUGHT_UP) & (birds.states == reference.states)
        begins = np.isinf(self._start_times) & (has_caught_up | (run.time + run.dt > deadline))
        self.slides |= bool((begins & (lags > TOO_FAR)).any())
        self._start_times[begins] = min(run.time, deadline)
        self._whole_clips[begins] = self._clip_beats * np.rint(beats[begins] / self._clip_beats)

        share = smoothstep(0, FADE_SECONDS, np.maximum(run.time - self._start_times, 0)).astype(np.float32)
        is_fading = share < 1

        def mix(name: str) -> Any:
            own, target = getattr(birds, name).T, getattr(reference, name).T
            return np.where(is_fading, own + share * (target - own), target)

        headings = normalize(mix("headings"), reference.headings.T)
        # The wings keep their own count to the end of the fade, where a whole number of clips is dropped.
        beats = (beats - self._whole_clips + WING_PHASE_PERIOD / 2) % WING_PHASE_PERIOD - WING_PHASE_PERIOD / 2
        phases = np.where(is_fading, (birds.wing_phases + share * beats) % WING_PHASE_PERIOD, reference.wing_phases)
        return Birds(
            ids=reference.ids,
            channels=reference.channels,
            positions=np.where(is_fading, box.wrapped(birds.positions.T + share * offsets), reference.positions.T).T,
            velocities=mix("velocities").T,
            headings=headings.T,
            ups=normalize(reject(mix("ups"), headings), reference.ups.T).T,
            states=np.where(share < 0.5, birds.states, reference.states),
            wing_phases=phases.astype(np.float32),
            efforts=mix("efforts"),
            settling=mix("settling"),
        )
