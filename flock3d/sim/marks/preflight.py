"""Refusing, before the first step, a mark that the flock cannot make."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from flock3d.core.errors import Flock3DError, MarkError
from flock3d.geometry.vectors import HORIZONTAL, column
from flock3d.scene.events.schedule import due_step
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Event, Scene
from flock3d.scene.settings.mark import Mark
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.world.building import build_world
from flock3d.scene.world.start_region import start_size
from flock3d.scene.world.world import World
from flock3d.sim.frame import frame_of
from flock3d.sim.marks.arrival import mark_step
from flock3d.sim.marks.reach import Departure, Reach
from flock3d.sim.state import RunState

MIN_WALL_GAP = 0.5  # of the flock's room at a wall
TAKE_OFF_SECONDS = 2.0
SEARCHED_SECONDS = 3600.0  # for a time that works
TIME_RESOLUTION = 10  # 1/s, of that search without frames
MAX_SEARCHED = 200_000
SITTING = "with start.perched the birds sit until they are startled, and nothing startles them by then"


def check_marks(run: RunState, events: Sequence[Event]) -> None:
    """`events` are those still to fire, in order. Each mark is judged by the settings at its time."""
    if not (run.scene.marks or any(map(_edits_marks, events))):
        return
    departure = _first_departure(run)
    world = run.world
    before = run.scene
    is_sitting = before.start.perched and not _may_flush(before, world)
    for time, scene, mark in _itinerary(run, events):
        if mark is None:
            if is_sitting and _may_flush(scene, build_world(scene, world)):
                is_sitting = False
                departure = replace(departure, time=time + TAKE_OFF_SECONDS)
            if _conflict_in(before) and not _conflict_in(scene):
                departure = _released(departure, time, before, world)
            before = scene
            continue
        world = build_world(scene, world)
        _refuse_for(SITTING if is_sitting else _conflict_in(scene), mark)
        reach = Reach.of(scene.all_species[FLOCK], world)
        _refuse_for(_misplacement(mark, reach), mark)
        target = np.array(mark.position)
        if not reach.is_on_time(departure, target, mark.radius, np.array([time]))[0]:
            advice = _earliest(mark, scene, reach, departure)
            raise MarkError(f"the mark at {mark.when} cannot be reached in time; {advice}", mark)
        departure = reach.after(departure, target, time)


def _refuse_for(problem: str, mark: Mark) -> None:
    if problem:
        raise MarkError(f"the mark at {mark.when} cannot be made: {problem}", mark)


def _itinerary(run: RunState, events: Sequence[Event]) -> Iterator[tuple[float, Scene, Mark | None]]:
    """Each mark, and with None each event up to the last mark, in order, with its time in s and the settings then."""
    scene = run.scene
    last_edit = max((index for index, event in enumerate(events) if _edits_marks(event)), default=-1)
    reached = 0  # steps
    for index in range(len(events) + 1):
        until = due_step(events[index], scene.shot, run.dt) if index < len(events) else math.inf
        ahead = [mark for mark in scene.marks if mark_step(mark, scene, run.dt) > reached]
        for mark in sorted(ahead, key=scene.shot.time_of):
            if mark_step(mark, scene, run.dt) <= until:
                yield scene.shot.time_of(mark), scene, mark
        if index == len(events) or (not ahead and index > last_edit):
            return
        reached = int(until)
        with suppress(Flock3DError):  # the step that leads to the event reports it
            scene = with_changes(scene, events[index].set)
        yield reached * run.dt, scene, None


def _edits_marks(event: Event) -> bool:
    return any(key.split(".")[0] == "marks" for key in event.set)


def _may_flush(scene: Scene, world: World) -> bool:
    """Whether anything could make birds that started on perches leave them."""
    flock = scene.all_species[FLOCK]
    is_hunted = any(FLOCK in each.hunts and each.count for each in scene.all_species.values())
    return bool(world.threats or is_hunted or flock.scare.active or flock.perching.stop_mode or flock.user_rules)


def _conflict_in(scene: Scene) -> str:
    """Why the flock cannot be guided with these settings, or ""."""
    flock = scene.all_species[FLOCK]
    conflicts = {
        "the flock has no birds": not (flock.count or scene.text.file),
        f'birds with flock.rules = "{flock.rules}" keep to a speed and a course of their own': flock.rules != "boids",
        f'flock.flight = "{flock.flight}" moves particles, which are not steered': flock.is_particle,
        'with world.boundary = "wrap" a flock across a seam has no centre': scene.world.boundary == "wrap",
        "perching.stop_mode is on then, so the birds land": flock.perching.stop_mode,
        "the birds keep to their formation then; set formation.weight to 0 in good time": (
            flock.formation.weight and flock.formation.figure
        ),
        "the birds follow their curve then; set curve.weight to 0 in good time": (
            flock.curve.weight and flock.curve.is_drawn
        ),
        'the birds follow their leader then; set leader.mode to "off" in good time': flock.leader.mode != "off",
    }
    return next((reason for reason, applies in conflicts.items() if applies), "")


def _misplacement(mark: Mark, reach: Reach) -> str:
    box = reach.world.box
    point = column(box.on_plane(mark.position))
    if box.outside_walls(point).any():
        return "it is outside the walls, which span ±X/2, 0 to Y and ±Z/2 of world.size"
    if reach.world.hard_colliders.touch(point, 0).any():
        return "it is inside an obstacle, a trunk or a mesh"
    needs = [
        (point, MIN_WALL_GAP * reach.envelope.wall_room, "does not fit", "the walls, floor and ceiling"),
        (np.where(HORIZONTAL, point, box.center), reach.downwind_turn_radius, "could not turn", "the walls"),
    ]
    for place, room, problem, surfaces in needs:
        gap = math.ceil(10 * (room - mark.radius / 2)) / 10
        if box.outside_walls(place, gap - 1e-3).any():
            return f"the flock {problem} there. Keep it {gap:g} m from {surfaces}, or widen its radius"
    return ""


def _first_departure(run: RunState) -> Departure:
    """From the starting region, so that every seed gets one answer; or from the birds, if they were put elsewhere."""
    species = run.scene.all_species[FLOCK]
    start = species.start
    box = run.world.box
    birds = frame_of(run).birds
    center = np.array(start.center or box.center[:, 0], float)
    velocity = np.array(start.velocity or (0, 0, 0), float)
    if not len(birds):
        return Departure(0.0, center, 0.0, velocity)
    deviations = 3 / math.sqrt(len(birds))  # of one bird, that make three of their mean
    width = float(start_size(species, box).max())
    scatter = width * min(deviations / math.sqrt(12), 0.7)  # no further than a corner
    actual = birds.positions.mean(axis=0, dtype=float)
    if start.perched:
        return Departure(TAKE_OFF_SECONDS, actual, 0.0, np.zeros(3))
    if start.positions or np.linalg.norm(box.in_plane(actual - center)) > 2 * scatter:
        center, scatter = actual, 0.0
    if start.velocities:
        velocity = birds.velocities.mean(axis=0, dtype=float)
    if velocity.any():
        return Departure(0.0, center, scatter, velocity)
    # Random headings leave a mean velocity that may point anywhere.
    return Departure(0.0, center, scatter, np.array([0, 0, min(deviations / 2, 1) * species.usual_speed]), math.pi)


def _released(departure: Departure, time: float, before: Scene, world: World) -> Departure:
    """The departure once nothing else holds the flock. It leaves from what held it, if that has a place."""
    flock = before.all_species[FLOCK]
    velocity = np.array([0, 0, flock.usual_speed])
    released = replace(departure, time=time, velocity=velocity, heading_error=math.pi)
    curve = world.curve_of(flock)
    if flock.perching.stop_mode and len(world.perches):
        center = world.perches.positions.mean(axis=1, dtype=float)
        return Departure(time + TAKE_OFF_SECONDS, center, 0.0, np.zeros(3))
    if flock.formation.weight and flock.formation.figure:
        return replace(released, center=np.array(flock.formation.center))
    if flock.curve.weight and curve:
        return replace(released, center=curve.points.mean(axis=0, dtype=float))
    return released


def _earliest(mark: Mark, scene: Scene, reach: Reach, departure: Departure) -> str:
    """The first frame or time, after the mark's own, that is not refused."""
    shot = scene.shot
    time = shot.time_of(mark)
    if shot.fps:
        frames = shot.first_frame_from(time) + np.arange(min(math.ceil(SEARCHED_SECONDS * shot.fps), MAX_SEARCHED))
        times = shot.start + (frames - 1) / shot.fps
    else:
        times = (math.ceil(time * TIME_RESOLUTION) + np.arange(SEARCHED_SECONDS * TIME_RESOLUTION)) / TIME_RESOLUTION
    works = reach.is_on_time(departure, np.array(mark.position), mark.radius, times)
    if not works.any():
        return "no later time would do either, as the birds are too slow or too weak for the way or the wind"
    first = int(works.argmax())
    if not shot.fps:
        return f"the earliest time that can is {times[first]:.10g} s"
    in_seconds = f", at {math.ceil(times[first] * 1000) / 1000:.10g} s" if mark.frame is None else ""
    return f"the earliest frame that can is {frames[first]}{in_seconds}"
