"""The flight of Vicsek's particles: at a constant speed, along the heading that their rule has set."""

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.integrators.motion import course_after, move
from flock3d.engine.batch import Batch
from flock3d.engine.vectors import angle_of, cross, dot, left_of, length, normalize, reject, where


def fly(batch: Batch) -> None:
    """Whatever else a bird is granted, such as to keep off a wall, bends that heading. It turns within its limit."""
    if not batch.only(batch.new("state") == State.FLYING):
        return
    bird = Bird(batch, "fly")
    bend = course_after(bird, batch.new("acceleration")).heading - bird.heading
    wanted = normalize(bird.in_plane(batch.new("vicsek_course") + bend), bird.heading)
    aside = reject(wanted, bird.heading)
    angle, most = angle_of(length(aside), dot(wanted, bird.heading)), bird.limits.max_turn_rate * bird.dt
    limited = np.cos(most) * bird.heading + np.sin(most) * normalize(aside, left_of(bird.heading))
    heading = normalize(where(angle <= most, wanted, limited), bird.heading)
    move(bird, heading * bird.limits.cruise_speed, heading, cross(heading, left_of(heading)), 0.5)
