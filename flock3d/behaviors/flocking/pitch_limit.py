"""The pitch limit: resist steep climbs and dives."""

import math

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Scalar, Vector
from flock3d.engine.vectors import UP, normalize, reject, smoothstep

ONSET = math.radians(15)  # below the limit, where the resistance begins


def _steepness(bird: Bird) -> Scalar:
    """0 at the onset, rising to 1 at the limit."""
    limit = np.radians(90 - bird.settings.realism * (90 - bird.settings.max_pitch))
    return smoothstep(np.sin(np.maximum(limit - ONSET, 0)), np.sin(limit), abs(bird.heading.y))


@behavior(
    priority=70,
    color="#ffffff",
    label="level out",
    purpose="to keep from climbing or diving too steeply",
    on=lambda context: (
        context.settings.realism and context.settings.max_pitch < 90 and not context.settings.is_particle
    ),
    when=lambda bird: _steepness(bird) > 0,
)
def pitch_limit(bird: Bird) -> Vector:
    """At the limit this takes the whole budget, so that only a higher priority can pitch a bird further."""
    toward_level = normalize(reject(-np.sign(bird.heading.y) * UP, bird.heading), bird.up)
    return bird.limits.max_acceleration * _steepness(bird) * toward_level
