"""The heading position: a point that the flock is drawn toward."""

from flock3d.geometry.vectors import Vectors, column, limit
from flock3d.sim.behaviors.situation import Situation

GOAL_PULL = 4.0  # m/s²
FADES_WITHIN = 8.0  # m; so that the flock wheels round the point instead of knotting on it


def head_for_goal(now: Situation) -> Vectors | None:
    goal = now.scene.goal
    if not goal.weight:
        return None
    toward = limit(now.world.box.shortest(column(goal.position) - now.flyers.positions) / FADES_WITHIN, 1)
    return now.turning(goal.weight * GOAL_PULL * toward)
