"""Animating the wings: their beat, and their folding on a perch."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import Settling, State
from flock3d.behaviors.perching.stop_mode import approach_progress
from flock3d.behaviors.wingbeat import WING_PHASE_PERIOD, own_beat_frequency
from flock3d.engine.batch import Batch
from flock3d.engine.vectors import smoothstep, where

FLARE_SECONDS = 0.2  # at the least
FOLD_SECONDS = 0.35
UNFOLD_SECONDS = 0.08


def beat_wings(batch: Batch) -> None:
    bird = Bird(batch)
    rate = (0.7 + 0.5 * bird.effort) * (bird.settling < Settling.FOLDED)
    phase = bird.wing_phase + rate * own_beat_frequency(bird.limits.wingspan, bird.id) * bird.dt
    batch.write(wing_phase=phase - WING_PHASE_PERIOD * np.floor(phase / WING_PHASE_PERIOD))


def fold_wings(batch: Batch) -> None:
    """Move `settling` toward the pose of the bird's state, at a limited rate."""
    if not batch.mask((batch.new("state") != State.FLYING) | (batch.old("settling") > 0)):
        return
    bird = Bird(batch)
    state = batch.new("state")
    settling = batch.new("settling")
    slowness = smoothstep(0.5, 0.1, bird.speed / bird.limits.cruise_speed)
    flare = np.maximum(slowness, approach_progress(bird))
    target = where(state == State.PERCHED, np.maximum(settling, Settling.FOLDED), flare * (state != State.FLYING))
    fold_seconds = where(target > settling, FOLD_SECONDS, UNFOLD_SECONDS)
    max_change = bird.dt / where(settling >= Settling.REARED, fold_seconds, FLARE_SECONDS)
    batch.write(settling=np.clip(target, settling - max_change, settling + max_change))
