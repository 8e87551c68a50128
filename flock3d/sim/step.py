"""The two things that happen to a run: a step, and a change of settings."""

from flock3d.scene.settings import Scene
from flock3d.sim.behaviors import BIRD_URGES, PREDATOR_URGES, steer
from flock3d.sim.behaviors.leader import pass_waypoints
from flock3d.sim.behaviors.situation import Situation
from flock3d.sim.behaviors.wander import change_whims
from flock3d.sim.containment import contain, move_to_legal_points
from flock3d.sim.flight import fly
from flock3d.sim.flyers import Limits
from flock3d.sim.hunting import advance_hunting
from flock3d.sim.insight import Insight
from flock3d.sim.perception import adapt_sights, sense_neighbors
from flock3d.sim.perching import advance_perching, follow_perches
from flock3d.sim.population import match_counts
from flock3d.sim.run_state import RunState
from flock3d.sim.wings import beat_wings
from flock3d.world.world import build_world


def advance(run: RunState) -> None:
    """One step. Everyone steers by the old state before anyone moves, so their order never matters."""
    scene, world, dt = run.scene, run.world, run.dt
    run.insight = None if scene.look.selected is None else Insight(scene.look.selected)
    near = sense_neighbors(run)
    groups = [(run.birds, Limits.of_birds(scene.flock), BIRD_URGES)]
    if len(run.predators):
        groups.append((run.predators, Limits.of_predators(scene.predators), PREDATOR_URGES))
    shared = (run.birds, run.predators, near, scene, world, dt, run.time, run.waypoint)
    accelerations = [steer(Situation(flyers, limits, *shared), urges, run.insight) for flyers, limits, urges in groups]
    birds_before = run.birds.positions
    for (flyers, limits, _), acceleration in zip(groups, accelerations, strict=True):
        before = flyers.positions
        fly(flyers, acceleration, limits, world, dt)
        run.rescues += contain(flyers, before, world)
        beat_wings(flyers, acceleration, limits, dt)
        change_whims(flyers, run.random, dt)
    adapt_sights(run, near)
    pass_waypoints(run)
    advance_hunting(run)
    advance_perching(run, birds_before)
    run.steps += 1


def adopt(run: RunState, scene: Scene) -> None:
    """Carry on under new settings. If they are refused, the run is as it was."""
    old_world = run.world
    run.scene, run.world = scene, build_world(scene, old_world)
    if run.world is not old_world:
        follow_perches(run, old_world.perches)
        move_to_legal_points(run.birds, run.world)
        move_to_legal_points(run.predators, run.world)
    match_counts(run)
