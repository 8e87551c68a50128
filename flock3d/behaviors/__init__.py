"""The built-in behaviours and integrators, and the interface that they share with users' rules."""

# Importing a module registers what it defines.
from flock3d.behaviors.avoidance import (  # noqa: F401
    force_field,
    mesh_avoidance,
    obstacles,
    surface_repulsion,
    unstick,
    walls,
)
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
from flock3d.behaviors.guidance import curve, following, formation, giving_way, goal, leading, marks, regrouping, roost  # noqa: F401
from flock3d.behaviors.hunting import chase, escape, falcon, hunter_separation, raid_cooldown, scare, waves  # noqa: F401
from flock3d.behaviors.integrators import aerodynamic, kinematic, particles, self_propelled  # noqa: F401
from flock3d.behaviors.perching import flushing, landing, resting, return_to_perch, seek_perch, startle, taking_off  # noqa: F401
