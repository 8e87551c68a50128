"""The behaviours, one file each, and the interface that they and users' own are written against."""

# Importing one registers it.
from flock3d.behaviors.avoidance import force_field, mesh_avoidance, obstacles, unstick, walls  # noqa: F401
from flock3d.behaviors.flocking import (  # noqa: F401
    alignment,
    cohesion,
    cruise,
    perception,
    pitch_limit,
    separation,
    turn_copying,
    vicsek,
    wander,
    zones,
)
from flock3d.behaviors.guidance import curve, following, formation, giving_way, goal, leading, loop_tracking, roost  # noqa: F401
from flock3d.behaviors.hunting import chase, escape, falcon, hunter_separation, raid_cooldown, scare, waves  # noqa: F401
from flock3d.behaviors.perching import (  # noqa: F401
    flushing,
    landing,
    resting,
    return_to_perch,
    seek_perch,
    taking_off,
)
