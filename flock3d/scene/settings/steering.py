"""The scene's tables for the built-in behaviours. Their keys are declared in the behaviours' own files."""

from typing import Any

from pydantic import field_validator

from flock3d.behaviors.avoidance.obstacles import Avoidance
from flock3d.behaviors.flocking import alignment, cohesion, separation, turn_copying, vicsek
from flock3d.behaviors.flocking.perception import NOT_VICSEK, Perception
from flock3d.behaviors.guidance import goal, roost
from flock3d.behaviors.guidance.curve import Curve
from flock3d.behaviors.guidance.formation import KINDS, Formation
from flock3d.behaviors.guidance.leading import Leader
from flock3d.behaviors.hunting import scare, waves
from flock3d.behaviors.integrators.airframe import Aerodynamics
from flock3d.behaviors.perching.stop_mode import Perching
from flock3d.core.declarations import Requirement, setting
from flock3d.scene.settings.user_rules import NamedTables, WithUserRules, user_behaviors, user_integrators
from flock3d.scene.validation import CrossFieldError

Cohesion: Any = cohesion.cohesion.settings
Alignment: Any = alignment.alignment.settings
Separation: Any = separation.separation.settings
TurnCopying: Any = turn_copying.turn_copying.settings
Vicsek: Any = vicsek.vicsek.settings
Waves: Any = waves.waves.settings
Roost: Any = roost.roost.settings
Goal: Any = goal.goal.settings
Scare: Any = scare.scare.settings

SOLIDS = Requirement(
    "an obstacle, a tree, a pole or a mesh",
    lambda scene, _: scene.obstacles or scene.trees or scene.poles or scene.meshes,
)
PERCHES = Requirement(
    "a tree, a pole or a mesh with perches",
    lambda scene, _: scene.trees or scene.poles or scene.text.file or any(each.perches for each in scene.meshes),
)


class Steering(WithUserRules):
    cohesion: Cohesion = setting(
        Cohesion(), "Steer toward the neighbours' mean position.", needs=NOT_VICSEK, enabled_by="enabled"
    )
    alignment: Alignment = setting(Alignment(), "Steer toward the neighbours' mean velocity.", enabled_by="enabled")
    separation: Separation = setting(
        Separation(), "Steer away from neighbours that are too close.", needs=NOT_VICSEK, enabled_by="enabled"
    )
    turn_copying: TurnCopying = setting(TurnCopying(), "Turn as the neighbours turn.", enabled_by="weight")
    vicsek: Vicsek = setting(Vicsek(), "The noise of Vicsek's model.")
    waves: Waves = setting(
        Waves(), "A roll that runs through the flock from an attack or a scare.", enabled_by="enabled"
    )
    aerodynamics: Aerodynamics = setting(Aerodynamics(), "The bird's body and the wind, for aerodynamic flight.")
    perception: Perception = setting(Perception(), "Which flockmates a bird perceives.")
    leader: Leader = setting(Leader(), "A bird that the others follow.", enabled_by="mode")
    roost: Roost = setting(Roost(), "A place that the flock circles over.", enabled_by="weight")
    avoidance: Avoidance = setting(
        Avoidance(), "How birds keep clear of obstacles, trees, posts and meshes.", needs=SOLIDS
    )
    goal: Goal = setting(
        Goal(), "A point, the heading position, or a direction that the flock is drawn toward.", enabled_by="weight"
    )
    curve: Curve = setting(Curve(), "A line that the flock streams along.")
    formation: Formation = setting(Formation(), "A text, an image or a mesh that the birds gather into.")
    scare: Scare = setting(Scare(), "A line that the birds flee.")
    perching: Perching = setting(Perching(), "Landing, resting and taking off.", needs=PERCHES)
    behaviors: NamedTables = user_behaviors()
    integrators: NamedTables = user_integrators()

    @field_validator("formation")
    @classmethod
    def _has_one_figure(cls, formation: Formation) -> Formation:
        given = [kind for kind in KINDS if getattr(formation, kind).strip()]
        if len(given) > 1:
            raise CrossFieldError(
                f'it must have one figure, and not both {given[0]} and {given[1]}; set the other to ""'
            )
        return formation
