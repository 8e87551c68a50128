"""The two things that happen to a run: a step, and a change of settings."""

import numpy as np

from flock3d.geometry.vectors import Vectors
from flock3d.scene.settings import Scene, second_scene, with_view
from flock3d.sim.behaviors import BIRD_URGES, PREDATOR_URGES, Urge, steer
from flock3d.sim.behaviors.leader import pass_waypoints
from flock3d.sim.behaviors.situation import Overview, Situation
from flock3d.sim.behaviors.wander import change_whims
from flock3d.sim.containment import contain, move_to_legal_points
from flock3d.sim.flight import fly
from flock3d.sim.flyers import Flyers, Limits
from flock3d.sim.hunting import advance_hunting
from flock3d.sim.insight import Insight
from flock3d.sim.neighbors.query import Neighborhood, Sums
from flock3d.sim.perception import adapt_sights, sense_neighbors
from flock3d.sim.perching import advance_perching, follow_perches, touch_down
from flock3d.sim.population import match_counts
from flock3d.sim.run_state import RunState
from flock3d.sim.threads import ranges
from flock3d.sim.wings import beat_wings
from flock3d.world.world import build_world

# Flyers at a time, so that their arrays stay in the cache from one numpy call to the next. Threads gain nothing on
# calls this short: they only wait for Python's lock.
BATCH = 100_000


def advance(run: RunState) -> None:
    """One step. Everyone steers by the old state before anyone moves, so their order never matters."""
    scene = run.scene
    run.insight = None if scene.look.selected is None else Insight(scene.look.selected)
    bird_limits, predator_limits = Limits.of_birds(scene.flock), Limits.of_predators(scene.predators)
    sums = sense_neighbors(run)
    whole = Overview(run.birds, run.predators, run.time, run.waypoint, run.world)
    bird_accelerations = _steer(run, whole, run.birds, bird_limits, BIRD_URGES, sums)
    predator_accelerations = _steer(run, whole, run.predators, predator_limits, PREDATOR_URGES, sums[:, :0])
    _move(run, run.birds, bird_accelerations, bird_limits)
    _move(run, run.predators, predator_accelerations, predator_limits)
    adapt_sights(run, sums)
    pass_waypoints(run)
    advance_hunting(run)
    advance_perching(run)
    run.steps += 1
    while (second := run.second) and second.steps < round(run.time / second.dt):
        second.scene = with_view(second.scene, scene)
        advance(second)


def adopt(run: RunState, scene: Scene) -> None:
    """Carry on under new settings. If they are refused, the run is as it was.

    A second flock that joins in the middle of a run starts as a copy of the first.
    """
    old_world, world = run.world, build_world(scene, run.world)
    if other := second_scene(scene):
        adopt(second := run.second or run.copy(), other)
    run.scene, run.world, run.second = scene, world, second if other else None
    if run.world is not old_world:
        follow_perches(run, old_world.perches)
        move_to_legal_points(run.birds, run.world)
        move_to_legal_points(run.predators, run.world)
    match_counts(run)


def _steer(
    run: RunState, whole: Overview, flyers: Flyers, limits: Limits, urges: tuple[Urge, ...], sums: Sums
) -> Vectors:
    accelerations = np.zeros_like(flyers.positions)
    for batch in ranges(len(flyers), BATCH):
        some = flyers.view(batch)
        now = Situation(
            some, limits, Neighborhood(sums[:, batch], some.velocities), whole, run.scene, run.world, run.dt
        )
        steer(now, urges, accelerations[:, batch], run.insight)
    return accelerations


def _move(run: RunState, flyers: Flyers, accelerations: Vectors, limits: Limits) -> None:
    for batch in ranges(len(flyers), BATCH):
        some = flyers.view(batch)
        before = some.positions.copy()
        fly(some, accelerations[:, batch], limits, run.world, run.dt)
        run.rescues += contain(some, before, run.world)
        touch_down(some, before, limits, run)
        beat_wings(some, accelerations[:, batch], limits, run.dt)
        change_whims(some, run.random, run.dt, afresh=run.scene.flock.is_zonal and flyers is run.birds)
