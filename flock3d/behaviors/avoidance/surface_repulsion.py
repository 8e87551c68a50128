"""Surface repulsion: drift away from a mesh, so that a bird which skims it does not hit what juts out."""

import numpy as np

from flock3d.behaviors.avoidance.mesh_avoidance import look_ahead, steers_round_meshes
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import FLOCKING
from flock3d.behaviors.distance_fields import Surface
from flock3d.behaviors.registry import behavior
from flock3d.engine.values import Vector
from flock3d.engine.vectors import dot
from flock3d.engine.views import Neighborhood

RANGE = 1.8  # wingspans
PREDICTION_SECONDS = 0.12


def _surfaces_in_range(bird: Bird) -> tuple[Neighborhood, Surface]:
    """Each surface's distance is the predicted one, as a share of the range."""
    reach = RANGE * bird.limits.wingspan
    travel = PREDICTION_SECONDS * bird.velocity
    meshes = bird.meshes_near(look_ahead(bird))  # the search of `mesh_avoidance`, which the two then share
    here = bird.surface_of(meshes, bird.position)
    predicted = here._replace(distance=(here.distance + np.minimum(dot(travel, here.normal), 0)) / reach)
    return meshes.where(predicted.distance < 1), predicted


@behavior(
    priority=95.5,
    color="#8e44c8",
    label="keep clear",
    purpose="to keep clear of a surface",
    on=steers_round_meshes,
    when=lambda bird: _surfaces_in_range(bird)[0].count > 0,
    states=FLOCKING,
)
def surface_repulsion(bird: Bird) -> Vector:
    meshes, (distance, normal, _) = _surfaces_in_range(bird)
    return 1.5 * bird.limits.max_acceleration * bird.in_plane(meshes.sum((1 - np.maximum(distance, 0)) ** 2 * normal))
