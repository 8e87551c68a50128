"""Regrouping: while a mark lies ahead, stragglers rejoin the flock, so that its centre is where the birds are."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.kin import Kin
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Mask, Vector
from flock3d.engine.vectors import length, normalize

REGROUPING_GAIN = 1.0  # 1/s²
MAX_SHARE = 0.3  # of the acceleration that the guidance to marks may use


def _straggles(bird: Bird) -> Mask:
    marks = bird.context.marks
    is_far = length(bird.center_of(Kin.OWN) - bird.position) > bird.context.envelope.flock_radius
    return is_far & (bird.time < marks.at(marks.count - 1).time)


@behavior(
    priority=45,
    color="#0072b2",
    label="regroup",
    purpose="to rejoin the flock before its next mark",
    on=lambda context: context.marks,
    when=_straggles,
)
def regrouping(bird: Bird) -> Vector:
    envelope = bird.context.envelope
    inward = bird.center_of(Kin.OWN) - bird.position
    pull = REGROUPING_GAIN * (length(inward) - envelope.flock_radius)
    return normalize(inward) * np.minimum(pull, MAX_SHARE * envelope.acceleration)
